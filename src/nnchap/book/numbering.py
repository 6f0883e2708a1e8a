"""Captions, equation numbers and cross-references, from the plain text of the notebooks.

The chapter's numbers are fixed, so they are written out where they apply. A mention of one
that does not exist, or a number used twice, is a warning and so fails the build. The mention
stays plain text if it is of another book's chapter, or if we are a guest in a book, which may
take only some of the sections.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from . import scenes
from .mistakes import Place, note, place, place_of
from .pages import own_book, prefixed
from .patterns import EQUATION, FIGURE, NUMBER, SECTION, SECTIONS, TAG

_MENTION = re.compile(
    rf"(?P<figure>{FIGURE})"
    rf"|(?P<section>{SECTION}(?:,\s[\"“][A-Z][^\"”]+[\"”])?)"
    rf"|(?P<sections>{SECTIONS})"
    rf"|(?P<equation>{EQUATION})"
    r"|(?P<exercises>Exercises?\s\d+(?:(?:,\s|\sand\s)\d+)*)"
    r'|(?<=scene\s)["“](?P<scene>[^"”]+)["”]'
    r"|(?<=the\s)(?P<lab>\w+\slab)\b"
    r"|(?P<author>[A-Z][a-z]+)(?:(?:,\s|\sand\s)[A-Z][a-z]+)*\s\((?P<year>(?:19|20)\d\d)\)"
)


class Figure(nodes.figure):
    """Sphinx numbers only its own class, so this one takes no number from a host's figures."""


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower()))


def _label(app: Sphinx, node: nodes.Element, name: str, at: Place) -> None:
    """Give the node an anchor that any page can refer to."""
    domain = app.env.domains["std"]
    label = prefixed(app, slug(name))
    if label in domain.anonlabels:
        other = domain.anonlabels[label][0]
        message = f"{name} is defined twice, here and in {other}. Take a free number or letter"
        note(app, at, message, about=name)
    node["ids"].append(slug(name))
    domain.note_hyperlink_target(label, app.env.docname, slug(name), name)


def _label_parts(app: Sphinx, section: nodes.section, name: str) -> None:
    """So that a mention can lead to a heading, as in: section 9.1.4, "The theorem"."""
    domain = app.env.domains["std"]
    for part in section.findall(nodes.section, include_self=False):
        title = part[0].astext().removeprefix("Going deeper")
        label = prefixed(app, slug(f"{name} {title}"))
        domain.note_hyperlink_target(label, app.env.docname, part["ids"][0], title)


def number(app: Sphinx, doctree: nodes.document) -> None:
    for section in doctree.findall(nodes.section):
        title = section[0]
        assert isinstance(title, nodes.Element)
        if match := re.match(NUMBER, title.astext()):
            _label(app, section, f"section {match[0]}", place(title))
            _label_parts(app, section, f"section {match[0]}")

    for equation in doctree.findall(nodes.math_block):
        match = re.search(TAG, equation.astext())
        if match and equation.astext().count(r"\tag") == 1:
            at = place(equation)
            equation[:] = [nodes.Text(equation.astext().replace(match[0], "").strip())]
            _label(app, _tagged(app, equation, match[1]), f"equation {match[1]}", at)

    for strong in list(doctree.findall(nodes.strong)):
        if re.fullmatch(rf"(?:{FIGURE}|Figure)\.", strong.astext()):
            _caption(app, strong)
        elif re.fullmatch(r"Exercise \d+", strong.astext()):
            _label(app, strong.parent, strong.astext(), place(strong.parent))


def _tagged(app: Sphinx, equation: nodes.math_block, tag: str) -> nodes.Element:
    """Show the number, and return the node that takes the anchor."""
    if own_book(app):
        equation["number"] = tag
        return equation
    # With numfig on, Sphinx would count an equation that has an anchor among the host's.
    row = nodes.container(classes=["tagged-equation"])
    equation.parent.replace(equation, row)
    row += [equation, nodes.paragraph("", f"({tag})", classes=["equation-tag"])]
    return row


def _caption(app: Sphinx, strong: nodes.strong) -> None:
    """Join a paragraph that starts "Figure 9.3.", "Figure 9.3a." or "Figure." to its picture."""
    paragraph, name = strong.parent, strong.astext()[:-1]
    at = place(paragraph)
    cell = paragraph.previous_sibling()
    if not isinstance(cell, nodes.container) or not list(cell[-1].findall(nodes.image)):
        note(app, at, f"{name} does not follow a picture", about=name)
        return
    numbered = name != "Figure"
    strong.replace_self([nodes.inline("", f"{name}.", classes=["caption-number"])] * numbered)
    caption = nodes.caption("", "", *paragraph.children)
    caption.source, caption.line = paragraph.source, paragraph.line
    figure = Figure("", cell.pop(), caption)
    paragraph.replace_self(figure)
    if numbered:
        _label(app, figure, name, at)
    # A lone call of a drawing function tells a reader of the page nothing.
    if re.fullmatch(r"figures\.\w+\(.*\)", cell.astext().strip()) or not cell.children:
        cell.parent.remove(cell)


def _reference(app: Sphinx, words: str, name: str, at: Place) -> nodes.Element:
    options = {"refdomain": "std", "reftype": "ref", "refexplicit": True}
    text = nodes.inline("", words)
    label = prefixed(app, slug(name))
    if own_book(app):
        note(app, at, f"This book has no {' '.join(name.split())}", about=name, unless=label)
    return addnodes.pending_xref("", text, reftarget=label, refdoc=app.env.docname, **options)


def _linked(app: Sphinx, match: re.Match[str], at: Place, anchors: set[str]) -> list[nodes.Node]:
    words = match[0]
    if match["exercises"] or match["sections"]:
        kind = "Exercise" if match["exercises"] else "section"
        parts = re.split(r"((?:^Exercise\s)?[\d.]+)", words)
        return [
            _reference(app, part, f"{kind} {part.split()[-1]}", at) if k % 2 else nodes.Text(part)
            for k, part in enumerate(parts)
        ]
    if match["scene"]:
        return [scenes.mention(app, words, " ".join(match["scene"].split()), at)]
    if match["lab"]:  # two pages have a neuron lab, so a lab is linked only from its own page
        here = slug(words) in anchors
        return [nodes.reference("", words, refid=slug(words)) if here else nodes.Text(words)]
    name = f"{match['author']} ({match['year']})" if match["year"] else words
    return [_reference(app, words, name, at)]


def _join_lines(doctree: nodes.document) -> None:
    """Each line of the source is a text of its own, and a mention may run over two."""
    for paragraph in doctree.findall(nodes.paragraph):
        joined: list[nodes.Node] = []
        for child in paragraph.children:
            if joined and isinstance(child, nodes.Text) and isinstance(joined[-1], nodes.Text):
                joined.append(nodes.Text(f"{joined.pop()}{child}"))
            else:
                joined.append(child)
        paragraph[:] = joined


def link(app: Sphinx, doctree: nodes.document) -> None:
    """Make a link of each mention in a paragraph or a caption, but not in their code or links."""
    _join_lines(doctree)
    anchors = {anchor for node in doctree.findall(nodes.Element) for anchor in node["ids"]}
    for text in list(doctree.findall(nodes.Text)):
        if not isinstance(text.parent, nodes.paragraph | nodes.caption):
            continue
        parts: list[nodes.Node] = []
        done = 0
        for match in _MENTION.finditer(text):
            at = place_of(text, match.start())
            parts += [nodes.Text(text[done : match.start()]), *_linked(app, match, at, anchors)]
            done = match.end()
        if parts:
            text.parent.replace(text, [*parts, nodes.Text(text[done:])])
