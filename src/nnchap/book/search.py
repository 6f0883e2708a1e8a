"""The search index: every passage's plain text, with the anchor that leads to it."""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from sphinx.application import Sphinx

_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
# A piece of text belongs to the nearest of these around it.
_BLOCKS = {"h1", *_HEADINGS, "p", "pre", "dt", "dd", "li", "div", "caption", "figcaption"}
_WHOLE = "tr, [data-runnable]"  # one passage each, whatever they hold
_LEFT_OUT = ".take-away, noscript, script, style, .field-list > dt, .headerlink"
_ANSWERS = ".solution, details.folded, details.sd-dropdown, details.hide"
_JOINS = {
    "msub": "_",
    "msup": "^",
    "msubsup": "_^",
    "mfrac": "/",
    "munder": "_",
    "munderover": "_^",
}


def _blocks(root: Tag) -> list[tuple[Tag, str]]:
    """Each element that is a passage, with its own text, in reading order."""
    left_out = {id(node) for node in root.select(_LEFT_OUT)}
    whole = {id(node) for node in root.select(_WHOLE)}
    blocks: list[tuple[Tag, list[str]]] = []

    def read(node: Tag, pieces: list[str], within_whole: bool) -> None:
        if id(node) in left_out:
            return
        if not within_whole and (node.name in _BLOCKS or id(node) in whole):
            pieces.append(" ")
            pieces = []
            blocks.append((node, pieces))
        if node.name in ("td", "th", "br"):
            pieces.append(" ")
        for child in node.children:
            if isinstance(child, Tag):
                read(child, pieces, within_whole or id(node) in whole)
            elif type(child) is NavigableString:  # and not a comment
                pieces.append(child)

    read(root, [], within_whole=False)
    texts = [(node, str(node.get("data-stub", "".join(pieces)))) for node, pieces in blocks]
    return [(node, " ".join(text.split())) for node, text in texts if text.strip()]


def anchor(page: BeautifulSoup) -> None:
    for k, (passage, _) in enumerate(_blocks(page)):
        passage.attrs.setdefault("id", f"p{k}")


def edition(app: Sphinx) -> str:
    """Changes with the book's text, so that a browser does not keep a stale index."""
    sources = (Path(app.env.doc2path(name)).read_bytes() for name in sorted(app.env.found_docs))
    return f"{zlib.crc32(b''.join(sources)):x}"


def _spoken(node: Tag) -> str:
    """A formula on one line, as in x_1 + a/b."""
    parts = [_spoken(child) for child in node.find_all(True, recursive=False)]
    if not parts:
        text = unicodedata.normalize("NFKC", node.text).replace("\u2061", "")
        return f" {text} " if text in list("=+<>≤≥≈") else text.replace(",", ", ")
    if node.name not in _JOINS:
        return f"√({''.join(parts)})" if node.name == "msqrt" else "".join(parts)
    grouped = [part if re.fullmatch(r"\w+|.|\(.*\)", part) else f"({part})" for part in parts]
    joins = zip(_JOINS[node.name], grouped[1:], strict=True)
    return grouped[0] + "".join(sign + part for sign, part in joins)


def _weight(passage: Tag) -> int:
    """Headings come first, then text, and then code and the API reference."""
    if passage.name == "h1":
        return 3
    if passage.name in _HEADINGS:
        return 2
    return 0 if passage.css.closest("pre, [data-runnable], dl.py") else 1


def _terms(passage: Tag, text: str) -> list[str]:
    """What a passage defines: a signature's name, words in bold, and their names in brackets."""
    if passage.css.closest("dl.py"):
        return [name.text for name in passage.select(".sig-name")]
    if passage.name == "dt":
        return [text]
    terms = [" ".join(bold.text.split()).rstrip(".") for bold in passage.select("strong")]
    if terms and (others := re.match(rf"{re.escape(terms[0])} \((.*?)\)", text)):
        terms += others[1].split(", ")
    return terms


def _anchor_of(passage: Tag) -> str:
    """A caption leads to its figure. The site replaces its stand-ins, so those lead further up."""
    place = passage.css.closest("figure[id]") or passage.css.closest("[id]:not(.site-only)")
    return str(place["id"]) if place else ""


def _passages(name: str, page: BeautifulSoup) -> Iterator[dict[str, object]]:
    for formula in page.select("math"):
        formula.replace_with(_spoken(formula))
    assert page.article
    title = heading = ""
    for passage, text in _blocks(page.article):
        if passage.name == "h1":
            title = text
        elif passage.name in _HEADINGS:
            heading = f" → {text}"
        entry: dict[str, object] = {
            "address": f"{name}.html#{_anchor_of(passage)}",
            "place": title + heading,
            "text": text,
            "weight": _weight(passage),
            "terms": _terms(passage, text),
        }
        if fold := passage.css.closest(_ANSWERS):
            entry["hidden"] = "solution" if fold.css.match(".solution") else "fold"
        yield entry


def write(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    passages = [
        passage
        for name in app.env.collect_relations()  # in reading order
        for passage in _passages(
            name, BeautifulSoup(Path(app.outdir, f"{name}.html").read_bytes(), "html.parser")
        )
    ]
    # A script, since a page opened from a folder may not fetch a file.
    script = f"window.PASSAGES = {json.dumps(passages)};\n"
    Path(app.outdir, "passages.js").write_text(script)
