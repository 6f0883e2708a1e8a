"""Run notebooks and store their outputs, with nothing in them that varies from run to run."""

import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from nnchap.labs._saved import MARK

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ADDRESS = r" at 0x[0-9a-fA-F]+>"  # where an object is in memory, as in what `plt.plot` returns
_HIDDEN = {"hide-input", "remove-input", "hide-cell", "remove-cell"}
_SLIDERS = Path(__file__).with_name("sliders.py").read_text(encoding="utf-8")
STILL_SLIDERS = f"exec({_SLIDERS!r}, {{'__name__': '__main__'}})"  # adds no name to the notebook's


def _stop_at_error(cell: nbformat.NotebookNode, **_: object) -> None:
    """`interact` shows its function's exception, and lets the cell succeed."""
    expected = "raises-exception" in cell.metadata.get("tags", [])
    for output in cell.outputs:
        if output.output_type == "error" and not expected:
            raise CellExecutionError.from_cell_and_msg(cell, output)


def execute(notebook: nbformat.NotebookNode) -> None:
    """Run it in this interpreter's environment. Any error stops the run."""
    client = NotebookClient(
        notebook, kernel_name="python3", timeout=600, record_timing=False, coalesce_streams=True
    )
    client.on_notebook_start = lambda **_: (
        client.kc and client.kc.execute(STILL_SLIDERS, silent=True)
    )
    client.on_cell_executed = _stop_at_error
    client.execute()


def fold(notebook: nbformat.NotebookNode) -> None:
    """Have JupyterLab and Colab fold what the pages fold or leave out."""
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


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    # Without a kernel behind it, a stored widget shows as "model not found".
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for key in [key for key in cell.metadata if key.startswith("nnchap-")]:
            del cell.metadata[key]  # the author's own work in a lab
        if cell.cell_type == "code":
            # A finished progress bar leaves an empty output, and a lab's stand-in needs a widget.
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("data") != {} and MARK not in output.get("metadata", {})
            ]
            for output in cell.outputs:
                data = output.get("data", {})
                if "nnchap" in output.get("metadata", {}):  # the build refuses any other widget
                    data.pop(WIDGET_VIEW, None)
                if "text/plain" in data:
                    data["text/plain"] = re.sub(ADDRESS, ">", data["text/plain"])
    fold(notebook)
    nbformat.write(notebook, path)
    print("refreshed", path)


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the notebooks run side by side instead
    with ProcessPoolExecutor() as pool:
        # The last notebooks take longest, so they start first.
        list(pool.map(refresh, sorted(map(Path, sys.argv[1:]), reverse=True)))
