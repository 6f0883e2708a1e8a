"""Which pages are the chapter's, and how it keeps out of the way in another book."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

FIRST = "1-neuron.ipynb"


def own_book(app: Sphinx) -> bool:
    return bool(app.config.html_theme == "nnchap")


def in_chapter(app: Sphinx, docname: str) -> bool:
    """Every page of our own book. In another, the pages in the folder of the first section."""
    if own_book(app):
        return True
    folder = Path(app.env.doc2path(docname)).parent
    return docname in app.env.found_docs and (folder / FIRST).exists()


def chapter(app: Sphinx) -> list[str]:
    return sorted(name for name in app.env.found_docs if in_chapter(app, name))


def notebooks(app: Sphinx) -> dict[str, Path]:
    """The pages of the chapter that are notebooks, with their files."""
    paths = {name: Path(app.env.doc2path(name)) for name in chapter(app)}
    return {name: path for name, path in paths.items() if path.suffix == ".ipynb"}


def prefixed(app: Sphinx, name: str) -> str:
    """The name of a label or a file of ours, which must not take the place of a host's."""
    return name if own_book(app) else f"nnchap-{name}"


def writes_pages(app: Sphinx) -> bool:
    """Whether this build makes a web page of each source, as LaTeX and singlehtml do not."""
    return app.builder.name in ("html", "dirhtml")


def raw(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")
