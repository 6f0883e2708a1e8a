"""Have JupyterLab and Colab fold what the pages fold or leave out."""

import re

import nbformat

_HIDDEN = {"hide-input", "remove-input", "hide-cell", "remove-cell"}


def fold(notebook: nbformat.NotebookNode) -> None:
    sections: list[str] = []
    for cell in notebook.cells:
        if cell.cell_type == "code" and _HIDDEN & set(cell.metadata.get("tags", [])):
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
            cell.metadata["cellView"] = "form"
        if cell.cell_type == "markdown" and re.match("#+ Going deeper", cell.source):
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
            # Colab knows a cell by the id in its metadata.
            sections.append(cell.metadata.setdefault("id", cell.get("id", f"fold-{len(sections)}")))
    if sections:
        notebook.metadata.setdefault("colab", {})["collapsed_sections"] = sections
