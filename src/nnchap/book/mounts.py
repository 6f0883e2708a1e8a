"""Mark the cells that a page brings to life: each lab's still, and the code for an editor."""

import html
import json
import re
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from ..labs.table import stored_answers
from .numbering import slug
from .pages import notebooks, raw

MARK = "data-lab-state"
NO_SCRIPT = "<noscript><p>This picture is still because JavaScript is off.</p></noscript>"
_HOW = (
    '<p class="how">To do this exercise, <a href="#run-this-section">download the notebook</a> '
    "and run its cell, which checks your answer.</p>"
)
_EXERCISE = re.compile(r'^(def .*)^check\("(\w+)"', re.MULTILINE | re.DOTALL)


def mark(app: Sphinx, doctree: nodes.document) -> None:
    """An exercise ends in a call of `check`. A cell tagged "run" follows the one tagged "setup"."""
    containers = doctree.findall(nodes.container)
    found = [node for node in containers if node.get("nb_element") == "cell_code"]
    if not found:
        return
    # myst-nb's copy, which has the outputs whether they were stored or the build ran the notebook.
    folder = app.env.mystnb_config.output_folder  # type: ignore[attr-defined]
    cells = nbformat.read(Path(folder, f"{app.env.docname}.ipynb"), as_version=4).cells
    setup = "".join(cell.source for cell in cells if "setup" in cell.metadata.get("tags", []))
    offered = app.env.docname in notebooks(app)  # a Markdown page has no download
    for node in found:
        cell = cells[node["cell_index"]]
        if labs := [each for each in cell.outputs if "nnchap" in each.get("metadata", {})]:
            _mount(node, labs[-1].metadata.nnchap)
        elif offered and (match := _EXERCISE.search(cell.source)):
            node[-1] = raw(_HOW)  # in place of "Nothing to check yet"
            _for_editor(
                node, runnable=match[2], exercise=match[2], stub=f"{match[1].rstrip()}\n    "
            )
        elif offered and "run" in cell.metadata.get("tags", []):
            _for_editor(node, runnable="run", stub=cell.source, setup=setup)


def _for_editor(cell: nodes.container, **data: str) -> None:
    attributes = " ".join(f'data-{name}="{html.escape(value)}"' for name, value in data.items())
    cell[:] = [raw(f"<div {attributes}>"), *cell.children, raw("</div>")]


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
