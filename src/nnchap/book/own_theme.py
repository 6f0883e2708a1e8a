"""What runs only in a book that has our theme: its mathematics, search, pictures and files."""

import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

from . import blocks, maths, pictures, search, unsupported

# Sphinx and Jupyter Book add these files and inline scripts, whose jobs our theme does.
_REPLACED = re.compile(
    r"_static/(pygments|basic|mystnb|documentation_options|doctools|sphinx_highlight|clipboard"
    r"|copybutton|togglebutton|sphinx-thebe|scripts/sphinx-book-theme)\."
    r"|/mathjax@|window\.MathJax|(let|var) toggle|THEBE_JS_URL|DOCUMENTATION_OPTIONS"
)
# Files that a page gets only if it has something that matches.
_ON_DEMAND = {
    "sphinx-design": "[class*='sd-']",
    "design-tabs": "[data-sync-id]",
    "extras.css": (
        "[class*='sd-'], .admonition, .folded, .sidebar, .topic, .epigraph, .rubric, .citation,"
        " .footnote, .task-list-item, .code-block-caption, .linenos, .hll, .dataframe, .stderr,"
        " .traceback, .line-block, .versionmodified, caption, kbd, iframe, video,"
        " img:not(.plot), .text-center, .text-right"
    ),
}


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", start, priority=100)
    # For every builder, since they share the pages as read. After the equations are numbered.
    app.connect("doctree-read", maths.typeset, priority=410)


def start(app: Sphinx) -> None:
    if app.builder.name in ("latex", "linkcheck"):
        return
    if app.builder.name != "html":  # Jupyter Book would show any other exception's traceback
        raise SystemExit(
            "This builder is not supported. Use html, latex, pdflatex or linkcheck, "
            "or `make pdf` to print the web pages."
        )
    Path(app.outdir, ".nojekyll").touch()  # or GitHub Pages would hide _static
    unsupported.check_settings(app)
    app.connect("env-updated", maths.write_font)
    app.connect("html-page-context", add_files, priority=800)  # before the chapter adds its own
    app.connect("html-page-context", finish_page, priority=950)
    app.connect("build-finished", pictures.shrink)
    app.connect("build-finished", search.write)


def add_files(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    for sheet in ["page.css", "article.css", "maths.css", "extras.css"]:
        app.add_css_file(sheet)
    for script in ["book.js", "search.js"]:
        app.add_js_file(script, loading_method="defer")


def drop_unused_files(context: dict[str, Any], page: BeautifulSoup) -> None:
    """An author's own files stay, and so do those of any extension that they add."""
    unused = [name for name, selector in _ON_DEMAND.items() if not page.select_one(selector)]
    for files in (context["css_files"], context["script_files"]):
        for file in list(files):
            text = str(file.filename or file.attributes.get("body"))
            if _REPLACED.search(text) or text.removeprefix("_static/").startswith(tuple(unused)):
                files.remove(file)


def finish_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    page = BeautifulSoup(context.get("body", ""), "html.parser")
    unsupported.check_page(name, page)
    blocks.fold(page)
    blocks.mend_roles(page)
    blocks.box_tables(page)
    blocks.keep_columns(page)
    search.anchor(page)
    pictures.size(app, name, page)
    drop_unused_files(context, page)
    context["body"] = str(page)
    if name == "search":
        context["edition"] = search.edition(app)
