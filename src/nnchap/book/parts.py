"""An extension for our own book: each optional folder's part.md ends the teaching notes."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

NOTES = "chapters/teaching"


def _include(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == NOTES:
        for path in sorted(Path(app.srcdir).glob("*/part.md")):
            source[0] += f"\n\n```{{include}} ../{path.parent.name}/part.md\n```\n"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("source-read", _include)
    return {"parallel_read_safe": True}
