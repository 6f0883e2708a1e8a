"""Mark each lab's still picture with its settings, so that the page can start the live lab."""

import html
import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from ..labs.table import stored_answers
from .folds import raw
from .numbering import slug

MARK = "data-lab-state"
NO_SCRIPT = "<noscript><p>This picture is still because JavaScript is off.</p></noscript>"


def mark_labs(app: Sphinx, doctree: nodes.document) -> None:
    found = [
        node for node in doctree.findall(nodes.container) if node.get("nb_element") == "cell_code"
    ]
    if not found:
        return
    # myst-nb's copy, which has the outputs whether they were stored or the build ran the notebook.
    folder = app.env.mystnb_config.output_folder  # type: ignore[attr-defined]
    cells = json.loads(Path(folder, f"{app.env.docname}.ipynb").read_bytes())["cells"]
    for cell in found:
        for output in cells[cell["cell_index"]]["outputs"]:
            if state := output.get("metadata", {}).get("nnchap"):
                _mount(cell, state)


def packed(state: object) -> str:
    return json.dumps(state, separators=(",", ":"))


def _mount(cell: nodes.container, state: dict[str, object]) -> None:
    """The cell's code and its widget need a kernel, so the page keeps only the still."""
    for form in list(cell.findall(nodes.container)):
        if form.get("mime_type") == "application/vnd.jupyter.widget-view+json":
            form.parent.remove(form)
    if state["_kind"] == "table":
        state = state | {"_answers": stored_answers()}
    opening = raw(f'<div {MARK}="{html.escape(packed(state))}">')
    closing = raw(f"{NO_SCRIPT}</div>")
    mount = nodes.container("", opening, cell.pop(), closing, classes=["lab-mount"])
    mount["ids"].append(slug(f"{state['_kind']} lab"))
    cell.replace_self(mount)
