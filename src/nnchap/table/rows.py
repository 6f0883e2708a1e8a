"""From text to a table's named columns, without the titles, units and remarks round them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .._checks import MAX_ROWS
from .cells import is_gap, is_number, quoted

MAX_CELLS = 4_000_000
SAMPLE = 200  # lines that settle the layout: more than any title takes
SEPARATORS = "\t;|,"  # the first wins a tie, since commas may be decimal commas
ALIGNED = re.compile(r" *-?\d+([.,]\d+|\.)? {2,}-?\d")  # spaces part these, whatever follows
RULE = "-=:+ "  # what a line across the table is drawn with
INVISIBLE = re.compile("[\0\x1a\ufeff\u200b]")  # padding, and marks of a file's ends
FULL_WIDTH = re.compile("[\uff01-\uff5e]+")  # as an East Asian keyboard types digits
YEAR = re.compile(r"(1[89]|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]


def check_cells(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"With {rows:,} lines of {columns:,} cells, this table is past the limit of "
            f"{MAX_ROWS:,} lines or {MAX_CELLS:,} cells. Keep fewer rows or columns."
        )


def split(text: str, notes: list[str]) -> tuple[list[Row], str]:
    """The rows that hold anything, and the separator between their cells."""
    text = INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    lines = io.StringIO(text, newline=None).readlines()
    separator = _separator([re.sub(r'"[^"]*"', "text", line[:10_000]) for line in lines[:SAMPLE]])
    if separator == " ":
        check_cells(len(lines), 1)
        lines = [" ".join(line.split()) + "\n" for line in lines]
    separators = sum(line.count(separator) for line in lines[:MAX_ROWS])
    check_cells(len(lines), 1 + separators // max(1, len(lines)))
    return list(_split(lines, separator, notes)), separator


def _separator(sample: list[str]) -> str:
    """The one that splits most lines alike. Spaces also part words, so they must win by far."""
    if 2 * sum(bool(ALIGNED.match(line)) for line in sample) > len(sample):
        return " "
    alike = {mark: _commonest_width(line.split(mark) for line in sample)[1] for mark in SEPARATORS}
    spaced = _commonest_width(line.split() for line in sample)[1]
    best = max(SEPARATORS, key=alike.__getitem__)
    return " " if spaced > 2 * alike[best] else best


def _split(lines: list[str], separator: str, notes: list[str]) -> Iterator[Row]:
    # Only a quote that is never closed can take in the empty line added here.
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    line, run_on = 1, []
    try:
        for raw in reader:
            if raw and reader.line_num > len(lines):
                raise ValueError(f"Line {line} opens a quote that never closes. Remove the quote.")
            if reader.line_num > line:
                run_on.append(line)
            joined, cells = "".join(raw), raw
            if joined.split() != [joined]:  # some cell has spaces
                cells = [" ".join(cell.split()) for cell in raw]
            if joined.strip().strip(RULE):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} starts a huge cell. Is a quote left open?") from error
    if run_on:
        notes.append(f"A cell in quotes runs on into the lines below, as on line {run_on[0]}.")


def columns_of(
    rows: list[Row], separator: str, notes: list[str]
) -> tuple[dict[Hashable, Sequence[str]], list[int]]:
    """Each column's cells by its name, and the line of each row."""
    if len(rows) < 2:
        raise ValueError("There is no table here. It needs a line of names and a line of values.")
    sample = rows[:SAMPLE]
    usual = min(_commonest_width(row.cells for row in sample)[0], max(map(_used, sample)))
    full = [row for row in sample if len(row.cells) >= usual]
    numeric = [j for j in range(usual) if _mostly_numbers([row.cells[j] for row in full])]
    first = next((row.line for row in full if _holds_values(row, numeric, full)), None)
    above = [row for row in sample if first is None or row.line < first]
    header = _header(above, rows, usual, separator, notes)
    width = max(usual, _used(header))

    units = [row for row in above if row.line > header.line and _is_units(row, numeric)][:2]
    if units:
        notes.append(f"Read as units, and skipped: {_quoted(units, separator)}.")
    start = max(row.line for row in [header, *units])
    body = [row for row in rows if row.line > start and row.cells != header.cells]
    # A remark at the end, or a title above the names when they come again.
    titles = {a.line for a, b in pairwise(rows) if b.cells == header.cells and _is_remark(a)}
    body = [row for row in body if row.line not in titles] if width > 1 else body
    while body and width > 1 and _is_remark(body[-1]) and (numeric or len(body[-1].cells) < width):
        body.pop()
    if not body:
        raise ValueError(f"There are no rows of values below the names on line {header.line}.")
    if len(body) + len(units) + bool(header.line) < len(rows):
        kept = {row.line for row in [header, *units, *body]}
        skipped = _quoted([row for row in rows if row.line not in kept], separator)
        notes.append(f"Skipped as titles, repeated names or footers: {skipped}.")

    check_cells(len(body), width)
    _even_out(body, width, numeric, separator, notes)
    columns = list(zip(*(row.cells for row in body), strict=True))
    return _named(header.cells, columns, notes), [row.line for row in body]


def _quoted(rows: list[Row], separator: str) -> str:
    texts = [separator.join(row.cells) for row in rows]
    return quoted(texts, range(len(rows)), lambda i: f"line {rows[i].line}")


def _commonest_width(rows: Iterable[list[str]]) -> tuple[int, int]:
    """How many cells most rows have, and how many rows have that many. Titles have just one."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.items(), key=lambda found: found[1], default=(1, 0))


def _used(row: Row) -> int:
    """How many cells it has, up to the last that holds anything."""
    return max((j + 1 for j, cell in enumerate(row.cells) if cell), default=0)


def _is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def _mostly_numbers(cells: list[str]) -> bool:
    """One word may be the column's name."""
    return sum(map(is_number, cells)) >= max(1, sum(map(_is_word, cells)) - 1)


def _holds_values(row: Row, numeric: list[int], rows: list[Row]) -> bool:
    """Whether it has numbers where the rest do or, in a table of text, shares a label with one."""
    others = [other.cells for other in rows if other.cells != row.cells]
    if not numeric:
        return any(a == b != "" for cells in others for a, b in zip(row.cells, cells, strict=False))
    numbers = [j for j in numeric if is_number(row.cells[j])]
    years = [j for j in numbers if YEAR.fullmatch(row.cells[j])]
    if (
        years == numbers
        and years
        and not any(YEAR.fullmatch(each[years[0]]) for each in others[-3:])
    ):
        return False  # years, above numbers that are not
    return bool(numbers) and not any(_is_word(row.cells[j]) for j in numeric)


def _header(above: list[Row], rows: list[Row], usual: int, separator: str, notes: list[str]) -> Row:
    """The fullest of the rows above the first row of values, or empty names if there are none."""
    widest = max(map(_used, rows[len(above) : SAMPLE] or above))
    if not above:
        notes.append(f"Line {rows[0].line} is read as values. To be names, they need letters.")
        return Row(0, [""] * usual)
    candidates = [row for row in above if len(row.cells) >= usual]
    if not candidates:  # R writes no name above its row names, which all differ
        last, labels = above[-1], [row.cells[0] for row in rows[len(above) : SAMPLE]]
        from_r = separator.isspace() or usual > 2
        if from_r and len(last.cells) == usual - 1 and len(set(labels)) == len(labels):
            return Row(last.line, ["", *last.cells])
        raise _misfit(last, usual)

    followed = {row.line - 1 for row in rows[:SAMPLE]}  # an empty line often follows a title

    def fitness(row: Row) -> tuple[int, bool, bool]:
        return sum(map(bool, row.cells[1:widest])), _used(row) <= widest, row.line in followed

    header = max(candidates, key=fitness)
    if any(map(is_number, header.cells)):
        notes.append(f"Line {header.line} is read as names, though it holds numbers.")
    return header


def _is_units(row: Row, numeric: list[int]) -> bool:
    """Words over the numbers. One word beside a label is more likely a slip."""
    cells = [row.cells[j] for j in numeric if j < len(row.cells)]
    words = [cell for cell in cells if _is_word(cell) or cell == "%"]
    marked = not row.cells[0] or any(cell[0] in "([" for cell in words)
    return not any(map(is_number, cells)) and len(words) > (0 if marked else 1)


def _is_remark(row: Row) -> bool:
    label, *rest = filter(None, row.cells)
    return not rest and _is_word(label)


def _even_out(
    body: list[Row], width: int, numeric: list[int], separator: str, notes: list[str]
) -> None:
    """Many programs leave out a row's last cells if they are empty. One short row may be a slip."""
    uneven = [row for row in body if len(row.cells) != width]
    short = [row for row in uneven if len(row.cells) < width]
    habit = separator != " " and len(short) >= max(2, len(body) / 10)
    for row in uneven:
        numbers = [row.cells[j] for j in numeric if j < len(row.cells)]
        shifted = len(row.cells) < width and any(map(_is_word, numbers))
        if any(row.cells[width:]) or shifted or (len(numbers) < len(numeric) and not habit):
            raise _misfit(row, width)
        row.cells[:] = row.cells[:width] + [""] * (width - len(row.cells))
    if short:
        notes.append(
            f"{len(short):,} row(s) end early, first on line {short[0].line}. Their last cells "
            "count as empty."
        )


def _misfit(row: Row, width: int) -> ValueError:
    return ValueError(
        f"Line {row.line} has {len(row.cells)} cell(s), where {width} are expected: "
        f"{row.cells!r:.200}. Put quotes round a cell that holds the separator, write NA for a "
        "missing one, or delete the line."
    )


def _named(
    header: list[str], columns: list[tuple[str, ...]], notes: list[str]
) -> dict[Hashable, Sequence[str]]:
    """A different name for each column, but none for one with neither a name nor values."""
    named: dict[Hashable, Sequence[str]] = {}
    made_up = []
    for j, (name, cells) in enumerate(zip(header, columns, strict=False)):
        if name or any(cells):
            while not name or name in named:
                name = f"{name or 'column'}_{j + 1}"
            named[name] = cells
            made_up += [name] if name != header[j] else []
    if made_up:
        notes.append(f"Columns with no name of their own are called {', '.join(made_up):.300}.")
    return named
