"""The slides' Markdown, as a deck of reveal.js sections for each class. See README.md."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token
from math_core import LatexError
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.substitution import substitution_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from nnchap.book.maths import displayed, mathml
from tools.parts import PartError

from .excerpts import Book

PAUSE = ". . ."
NOTES = re.compile(r"Notes(?: \((\d+) min\))?:\s*")


class Deck(NamedTuple):
    title: str
    slides: list[Tag]


def _maths(tex: str, options: dict[str, Any]) -> str:
    display = options["display_mode"]
    try:
        return mathml(displayed(tex) if display else tex, display=display)
    except LatexError as error:
        raise ValueError(f"${tex}$: {error}") from None


def _parser(book: Book) -> MarkdownIt:
    def excerpt(renderer: object, tokens: list[Token], at: int, *_: object) -> str:
        return book.excerpt(tokens[at].content)

    def misplaced(*_: object) -> str:
        raise ValueError("{{ … }} needs a line of its own, between blank lines.")

    parser = MarkdownIt("js-default", {"typographer": True})
    parser.use(dollarmath_plugin, renderer=_maths).use(substitution_plugin).use(tasklists_plugin)
    parser.add_render_rule("substitution_block", excerpt)
    parser.add_render_rule("substitution_inline", misplaced)
    return parser


def _gather(parts: list[Tag], name: str, kind: str) -> Tag:
    """Put some neighbours into a new element, in their place."""
    group = parts[0].wrap(Tag(name=name, attrs={"class": kind}))
    group.extend(parts[1:])
    return group


def _take_notes(slide: Tag) -> Tag | str:
    for first in slide.find_all("p", recursive=False):
        if label := NOTES.match(str(first.contents[0])):
            first.contents[0].replace_with(str(first.contents[0])[label.end() :])
            if label[1]:
                slide["data-timing"] = str(60 * int(label[1]))
            return _gather([first, *first.find_next_siblings()], "aside", "notes").extract()
    return ""


def _ask(slide: Tag, options: Tag) -> None:
    """Whatever follows the options is the answer."""
    right = options.select("[checked]")
    answer = list(options.find_next_siblings())
    if len(right) != 1 or not answer:
        raise ValueError("A question needs one option marked [x], and then its answer.")
    right[0].find_parents("li")[0]["class"] = "right"
    for box in options.select("input"):
        box.decompose()
    options["class"] = "options"
    _gather(answer, "div", "fragment answer")


def _slide(markup: str) -> Tag:
    slide = BeautifulSoup(f"<section>{markup}</section>", "html.parser").select("section")[0]
    notes = _take_notes(slide)
    if len(slide.select(".lab, figure")) > 1:
        raise ValueError("A slide has room for one lab or one figure.")
    if options := slide.select_one(":scope > .contains-task-list"):
        _ask(slide, options)
    for pause in reversed([p for p in slide.select("p") if p.text == PAUSE]):
        if later := list(pause.find_next_siblings()):
            _gather(later, "div", "fragment")
        pause.decompose()
    if words := list(slide.select(":scope > :not(h1, h2, figure, .lab, .in-book)")):
        _gather(words, "div", "words")
    _gather(list(slide.select(":scope > *")), "div", "slide")
    slide.append(notes)
    return slide


def read(source: Path, book: Book) -> list[Deck]:
    """A PartError names every slide that has a fault, each with its line."""
    parser = _parser(book)
    tokens = parser.parse(source.read_text(encoding="utf-8-sig"))
    starts = [k for k, t in enumerate(tokens) if t.type == "heading_open" and t.tag in ("h1", "h2")]
    if not tokens or tokens[0].tag != "h1":
        raise PartError(f'{source} must start with the title of a class, as in "# Title".')

    decks: list[Deck] = []
    report = []
    for start, end in pairwise([*starts, len(tokens)]):
        heading, title = tokens[start], tokens[start + 1].content
        faults = [cause for t in tokens[start:end] for cause in book.false_mentions(t.content)]
        try:
            slide = _slide(parser.renderer.render(tokens[start:end], parser.options, {}))
        except (LookupError, ValueError) as error:
            faults.append(str(error))
        line = (heading.map or [0])[0] + 1
        report += [f'{source}:{line}: slide "{title}": {cause}' for cause in dict.fromkeys(faults)]
        if not report:
            if slide.h1:
                decks.append(Deck(slide.h1.text, []))
            decks[-1].slides.append(slide)
    if report:
        raise PartError("\n".join(report))
    return decks
