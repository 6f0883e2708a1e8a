"""The Sphinx extension that turns plain notebooks into the book.

The notebooks hold no directives or roles, so that they read cleanly in JupyterLab. This
extension recognises plain conventions instead, which docs/writing-pages.md lists.
"""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import assets, downloads, guest, latex, mounts, numbering, pages, scenes
from .mistakes import name_cells, report


def _read(app: Sphinx, doctree: nodes.document) -> None:
    if pages.in_chapter(app, app.env.docname):
        numbering.number(app, doctree)
        mounts.mark(app, doctree)
        scenes.check_written_links(app, doctree)
        numbering.link(app, doctree)


def setup(app: Sphinx) -> ExtensionMetadata:
    name_cells(app)
    app.add_html_theme("nnchap", str(Path(__file__).parent / "theme"))
    app.connect("builder-inited", assets.generate)
    # Before Sphinx's own collectors, at 500, so that they see the new figures and labels.
    app.connect("doctree-read", _read, priority=400)
    app.connect("env-check-consistency", report)
    app.connect("doctree-resolved", scenes.resolve)
    app.connect("doctree-resolved", latex.adapt)
    app.connect("html-page-context", assets.finish_page, priority=900)
    app.connect("build-finished", downloads.write)
    if pages.own_book(app):
        from . import own_theme  # only here, since a host need not have the packages it uses

        own_theme.setup(app)
    else:
        guest.setup(app)
    return {"parallel_read_safe": True}
