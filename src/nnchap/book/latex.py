"""What the chapter needs in a LaTeX build.

All builders share the pages as they were read, so every change is made here, to the joined copy.
"""

from collections.abc import Iterator

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .front import HERO
from .numbering import Figure
from .pages import chapter


def adapt(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    pages = set(chapter(app))
    ours = [(page, node) for page, node in _walk(doctree, docname) if page in pages]
    labs = [node for page, node in ours if page.endswith(HERO) and _is_lab(node)]
    stills = [image for lab in labs for image in lab.findall(nodes.image)]
    for _, node in ours:
        _anchor(node)
        if "formula" in node:
            _formula(node)
        elif "tagged-equation" in node["classes"]:  # as another book has it
            equation, number = node.children
            tex = rf"{equation.astext()}\tag*{{{number.astext()}}}"
            tex = f"\\begin{{equation*}}{tex}\\end{{equation*}}"
            node.parent.replace(node, nodes.math_block(tex, tex, nowrap=True))
        elif isinstance(node, Figure):
            picture, caption = node.children
            node.parent.replace(node, _unfloated(picture, list(caption.children), node["ids"]))
        elif _is_lab(node):
            node.parent.replace(node, _still(node.children[1]))
        elif isinstance(node, nodes.raw) and node["format"] == "html":
            _from_html(node, stills[:1])


def _is_lab(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and "lab-mount" in node["classes"]


def _walk(node: nodes.Element, page: str) -> Iterator[tuple[str, nodes.Element]]:
    """Each element below this one, with the name of the page that it came from."""
    for child in node.children:
        if isinstance(child, addnodes.start_of_file):
            yield from _walk(child, child["docname"])
        elif isinstance(child, nodes.Element):
            yield page, child
            yield from _walk(child, page)


def _raw(tex: str) -> nodes.raw:
    return nodes.raw("", tex, format="latex")


def _anchor(node: nodes.Element) -> None:
    """Sphinx writes no label for these, unless a target before them asks for one."""
    if not isinstance(node, nodes.paragraph | nodes.container) or not node["ids"]:
        return
    written = {target.get("refid") for target in node.parent.findall(nodes.target)}
    ids = [name for name in node["ids"] if name not in written]
    # An empty link, since Sphinx skips a target whose name starts "equation-".
    node.parent.insert(node.parent.index(node), nodes.reference(ids=ids))


def _formula(node: nodes.Element) -> None:
    """Put back the TeX that maths.py turned into MathML."""
    tex = node["formula"]
    if isinstance(node, nodes.container):
        node.parent.replace(node, nodes.math_block(tex, tex, nowrap=True))
    else:
        opening, closing = map(nodes.Text, node["marks"])
        node.parent.replace(node, [opening, nodes.math(tex, tex), closing])


def _still(picture: nodes.Node) -> nodes.container:
    words = nodes.emphasis("", "A still picture. In the web edition, this is live.")
    return _unfloated(picture, [words], ids=[])


def _unfloated(picture: nodes.Node, words: list[nodes.Node], ids: list[str]) -> nodes.container:
    """LaTeX numbers every figure itself, so ours are a picture and a paragraph, on one page."""
    return nodes.container(
        "",
        _raw(r"\par\medskip\noindent\begin{minipage}{\linewidth}"),
        nodes.target(ids=ids),
        _raw(r"\begin{center}"),
        picture,
        _raw(r"\end{center}\small"),
        nodes.paragraph("", "", *words),
        _raw(r"\end{minipage}\par\bigskip"),
    )


def _from_html(node: nodes.raw, hero: list[nodes.image]) -> None:
    """LaTeX would drop it. Keep its words, such as those that name a hint."""
    markup = BeautifulSoup(node.astext(), "html.parser")
    for unseen in markup.select("noscript, script, style"):
        unseen.decompose()
    kept: list[nodes.Node] = []
    if markup.select(".hero"):
        kept += [_still(image.deepcopy()) for image in hero]
    if markup.summary:
        title = nodes.emphasis("", markup.summary.extract().text)
        kept.append(nodes.paragraph("", "", title, _raw(r"\nopagebreak")))
    if words := " ".join(markup.text.split()):
        kept.append(nodes.paragraph("", words))
    elif markup.br and isinstance(node.parent, nodes.TextElement):
        kept.append(_raw(r"\newline{}"))
    node.parent.replace(node, kept)
