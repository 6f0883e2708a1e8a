"""From text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from .._checks import MAX_ROWS
from .header import Row

MAX_CELLS = 4_000_000
SAMPLE = 200  # lines or rows that settle the layout: more than any title takes
SEPARATORS = "\t;|,"  # the first wins a tie, since commas may be decimal commas
ALIGNED = re.compile(r" *-?\d+([.,]\d+|\.)? {2,}-?\d")  # spaces part these, whatever follows
RULE = "-=_:+ "  # what a line across the table is drawn with
INVISIBLE = "\0\x1a\ufeff\u200b"  # padding, and marks of a file's ends
FULL_WIDTH = re.compile("[\uff01-\uff5e]+")  # as an East Asian keyboard types digits


def check_cells(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"With {rows:,} lines of {columns:,} cells, this table is past the limit of "
            f"{MAX_ROWS:,} lines or {MAX_CELLS:,} cells. Keep fewer rows or columns."
        )


def split(text: str, decimal: str | None, notes: list[str]) -> tuple[list[Row], str]:
    """The rows that hold anything, and the separator between their cells."""
    if not text.isascii():
        text = FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", text)
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    lines = io.StringIO(text, newline=None).readlines()
    sample = islice((line for line in lines if not line.startswith("# ")), SAMPLE)
    separator = _separator([re.sub(r'"[^"]*"', "text", line[:10_000]) for line in sample])
    if separator == decimal and "," not in lines[0]:  # one column, with decimal commas
        separator = ";"
    top = [line.count(separator) for line in lines[:2] if line.startswith('"')]
    if len(top) == 2 and top[1] == top[0] + 1 > 1 and separator != " ":
        lines[0] = separator + lines[0]  # R writes no name above its row names
    if separator == " ":
        check_cells(len(lines), 1)
        lines = [" ".join(line.split()) + "\n" for line in lines]
    separators = sum(line.count(separator) for line in lines[:MAX_ROWS])
    check_cells(len(lines), 1 + separators // max(1, len(lines)))
    spaced = not text.isascii() or any(mark in text for mark in ' \t"' if mark != separator)
    return list(_split(lines, separator, spaced, notes)), separator


def _separator(sample: list[str]) -> str:
    """The one that splits most lines alike. Spaces also part words, so they must win by far."""
    if 2 * sum(bool(ALIGNED.match(line)) for line in sample) > len(sample):
        return " "
    alike = {mark: _alike(line.split(mark) for line in sample) for mark in SEPARATORS}
    spaced = _alike(line.split() for line in sample)
    best = max(SEPARATORS, key=alike.__getitem__)
    return " " if spaced > 2 * alike[best] else best


def _alike(rows: Iterable[list[str]]) -> int:
    """How many rows have the commonest number of cells. Titles have just one."""
    return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)


def _split(lines: list[str], separator: str, spaced: bool, notes: list[str]) -> Iterator[Row]:
    # Only a quote that is never closed can take in the empty line added here.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    line, run_on = 1, []
    try:
        for raw in reader:
            if raw and reader.line_num > len(lines):
                raise ValueError(f"Line {line} opens a quote that never closes. Remove the quote.")
            if reader.line_num > line:
                run_on.append(line)
            cells = [" ".join(cell.split()) for cell in raw] if spaced else raw
            if "".join(cells).strip(RULE) or 0 < max(map(len, cells), default=0) < 3:
                yield Row(line, tuple(cells), reader.line_num - line)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} starts a huge cell. Is a quote left open?") from error
    if run_on:
        notes.append(f"A cell in quotes runs on into the lines below, as on line {run_on[0]}.")
