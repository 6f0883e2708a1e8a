"""What the chapter needs in a LaTeX build."""

from docutils import nodes
from sphinx.application import Sphinx

from .numbering import Figure


def unfloat(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """LaTeX numbers every figure itself, so there ours are a picture and a paragraph."""
    if app.builder.format != "latex":
        return
    for figure in list(doctree.findall(Figure)):
        picture, caption = figure.children
        target = nodes.target(ids=figure["ids"])
        words = nodes.paragraph("", "", *caption.children)
        figure.parent.replace(figure, [target, picture, words])
