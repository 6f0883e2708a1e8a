"""Warnings about the text, each at its true place and with its sentence.

Whether a number is a mistake depends on the other pages, so each doubt waits until all are read.
"""

import logging
import re
from itertools import takewhile
from typing import NamedTuple

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import WarningLogRecordTranslator, getLogger

from .pages import chapter, in_chapter, prefixed
from .patterns import NUMBER

warn = getLogger(__name__).warning

# myst-nb counts a notebook's lines as 10,000 × cell + line + 1.
_IN_CELL = re.compile(r"(.*\.ipynb)(?:\.\w+)?:(\d+)(\d{4})")
_SENTENCE_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!][\"”)]))\s+(?=[A-Z])")


class Place(NamedTuple):
    location: str
    sentence: str


class _Doubt(NamedTuple):
    place: Place
    message: str
    about: str
    unless: str


def _start(block: nodes.Element) -> tuple[str, int]:
    """The rows of a Markdown table have no lines, so they are counted from the table's."""
    source, line = get_source_line(block)
    if isinstance(block.parent, nodes.entry):
        row = block.parent.parent
        source, top = get_source_line(row.parent.parent.parent)
        if top and (line or 0) < top:
            in_body = isinstance(row.parent, nodes.tbody)
            line = top + (2 + row.parent.index(row) if in_body else 0)
    return str(source), line or 1


def place(block: nodes.Element, offset: int = 0) -> Place:
    """Where the character at this offset of the block's text was written."""
    text = block.astext()
    source, line = _start(block)
    line += text.count("\n", 0, offset)
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    start = max((end for end in ends if end <= offset), default=0)
    stop = min((end for end in ends if end > offset), default=len(text))
    return Place(f"{source}:{line}", " ".join(text[start:stop].split()))


def place_of(part: nodes.Node, offset: int = 0) -> Place:
    """The same, for a part of a paragraph. It is found by identity, since texts may be equal."""
    before = takewhile(lambda other: other is not part, part.parent.children)
    return place(part.parent, sum(len(other.astext()) for other in before) + offset)


def note(app: Sphinx, at: Place, message: str, *, about: str = "", unless: str = "") -> None:
    """A mistake, unless the book has that label, or `about` has another book's number."""
    doubts = app.env.metadata[app.env.docname].setdefault("nnchap_doubts", [])
    doubts.append(_Doubt(at, message, about, unless))


def report(app: Sphinx, env: BuildEnvironment) -> None:
    """A number is this book's if the book has a numbered figure in that chapter."""
    labels = env.domaindata["std"]["anonlabels"]
    for name in chapter(app):
        for doubt in env.metadata[name].pop("nnchap_doubts", []):
            number = re.search(NUMBER, doubt.about)
            figures = prefixed(app, f"figure-{number[0].split('.')[0]}-") if number else ""
            ours = not number or any(label.startswith(figures) for label in labels)
            if ours and doubt.unless not in labels:
                warn(f'{doubt.message}: "{doubt.place.sentence}"', location=doubt.place.location)


def name_cells(app: Sphinx) -> None:
    """Have every warning about our notebooks give a cell and a line, whoever raises it."""

    def reword(record: logging.LogRecord) -> bool:
        match = _IN_CELL.fullmatch(str(getattr(record, "location", "")))
        if match and in_chapter(app, app.env.path2doc(match[1]) or ""):
            record.location = f"{match[1]}:cell {match[2]}, line {int(match[3]) - 1}"
        return True

    for handler in logging.getLogger("sphinx").handlers:
        for k, each in enumerate(list(handler.filters)):
            if isinstance(each, WarningLogRecordTranslator):  # it writes the place, and -W is next
                handler.filters.insert(k + 1, reword)
