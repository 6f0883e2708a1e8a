"""From text to a table's named columns, without the titles, units and remarks round them."""

import csv
import io
import re
import unicodedata
from collections.abc import Hashable, Iterator
from itertools import chain, islice

from .._checks import MAX_ROWS
from .cells import Cells
from .containers import distinct
from .header import Row, commonest_width, find_header, is_remark, is_word, misfit, quoted_rows

MAX_CELLS = 4_000_000
SAMPLE = 200  # lines that settle the layout: more than any title takes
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


def split(text: str, decimal: str | None, notes: list[str]) -> tuple[Iterator[Row], str]:
    """The rows that hold anything, and the separator between their cells."""
    if not text.isascii():
        text = FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", text)
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator([re.sub(r'"[^"]*"', "text", line[:10_000]) for line in lines[:SAMPLE]])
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
    return _split(lines, separator, spaced, notes), separator


def _separator(sample: list[str]) -> str:
    """The one that splits most lines alike. Spaces also part words, so they must win by far."""
    if 2 * sum(bool(ALIGNED.match(line)) for line in sample) > len(sample):
        return " "
    alike = {mark: commonest_width(line.split(mark) for line in sample)[1] for mark in SEPARATORS}
    spaced = commonest_width(line.split() for line in sample)[1]
    best = max(SEPARATORS, key=alike.__getitem__)
    return " " if spaced > 2 * alike[best] else best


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
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} starts a huge cell. Is a quote left open?") from error
    if run_on:
        notes.append(f"A cell in quotes runs on into the lines below, as on line {run_on[0]}.")


def columns_of(
    rows: Iterator[Row], separator: str, notes: list[str]
) -> tuple[dict[Hashable, Cells], list[int]]:
    """Each column's cells by its name, and the line of each row."""
    sample = list(islice(rows, SAMPLE))
    header, start, numeric = find_header(sample, separator, notes)
    width = len(header.cells)
    skipped = [row for row in sample if row.line < header.line]
    body = chain((row for row in sample if row.line > start), rows)
    cells: list[str] = []  # row after row
    lines: list[int] = []
    short: list[Row] = []

    def skip_remarks() -> None:
        while lines and numeric and is_remark(cells[-width:]):
            skipped.append(Row(lines.pop(), cells[-width:]))
            del cells[-width:]

    for row in body:
        if row.cells[:width] == header.cells:
            skip_remarks()  # the next part's title
            skipped.append(row)
        elif len(row.cells) == width or (len(row.cells) > width and not any(row.cells[width:])):
            cells += row.cells[:width]
            lines.append(row.line)
        elif is_remark(row.cells):
            skipped.append(row)
        elif len(row.cells) < width:
            short.append(row)
            check_cells(len(lines), width)
            cells += row.cells + [""] * (width - len(row.cells))
            lines.append(row.line)
        else:
            raise misfit(row, width)
    skip_remarks()

    if not lines:
        raise ValueError(f"There are no rows of values below the names on line {header.line}.")
    if skipped:
        found = quoted_rows(sorted(skipped), separator)
        notes.append(f"Skipped as titles, repeated names or footers: {found}.")
    if short:
        habit = separator != " " and len(short) >= max(2, len(lines) / 10)
        notes.append(_why_short(short, width, numeric, habit))
    return _named(header.cells, [cells[j::width] for j in range(width)], notes), lines


def _why_short(short: list[Row], width: int, numeric: list[int], habit: bool) -> str:
    """Many programs leave out a row's last cells if they are empty. One short row may be a slip."""
    for row in short:
        numbers = [row.cells[j] for j in numeric if j < len(row.cells)]
        if any(map(is_word, numbers)) or (len(numbers) < len(numeric) and not habit):
            raise misfit(row, width)
    return (
        f"{len(short):,} row(s) end early, first on line {short[0].line}. Their last cells count "
        "as empty."
    )


def _named(header: list[str], columns: list[list[str]], notes: list[str]) -> dict[Hashable, Cells]:
    """A different name for each column, but none for one with neither a name nor values."""
    names = distinct([name or f"column_{j}" for j, name in enumerate(header, 1)], len(header))
    used = [j for j, cells in enumerate(columns) if header[j] or any(cells)]
    if made_up := [str(names[j]) for j in used if names[j] != header[j]]:
        notes.append(f"Columns with no name of their own are called {', '.join(made_up):.300}.")
    return {names[j]: Cells(columns[j]) for j in used}
