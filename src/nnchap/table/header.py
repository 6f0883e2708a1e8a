"""Which of a table's first rows holds its names, among titles, units and values."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .cells import is_gap, is_number, quoted

YEAR = re.compile(r"(1[89]|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]


def find_header(rows: list[Row], separator: str, notes: list[str]) -> tuple[Row, int, list[int]]:
    """The names, the last line of names or units, and which columns are mostly numbers."""
    if len(rows) < 2:
        raise ValueError("There is no table here. It needs a line of names and a line of values.")
    usual = min(commonest_width(row.cells for row in rows)[0], max(map(_used, rows)))
    full = [row for row in rows if len(row.cells) >= usual]
    numeric = [j for j in range(usual) if _mostly_numbers([row.cells[j] for row in full])]
    first = next((row.line for row in full if _holds_values(row, numeric, full)), None)
    above = [row for row in rows if first is None or row.line < first]
    line, names = _header(above, rows, usual, numeric, separator, notes)
    units = [row for row in above if row.line > line and _is_units(row, numeric)][:2]
    if units:
        notes.append(f"Read as units, and skipped: {quoted_rows(units, separator)}.")
    header = Row(line, names[: max(usual, _used(Row(line, names)))])
    return header, units[-1].line if units else line, numeric


def _header(
    above: list[Row],
    rows: list[Row],
    usual: int,
    numeric: list[int],
    separator: str,
    notes: list[str],
) -> Row:
    """The fullest of the rows above the first row of values, or empty names if there are none."""
    widest = max(map(_used, rows[len(above) :] or above))
    if not above:
        notes.append(f"Line {rows[0].line} is read as values. To be names, they need letters.")
        return Row(0, [""] * usual)
    candidates = [row for row in above if len(row.cells) >= usual]
    if not candidates:  # R writes no name above its row names, which all differ
        last, labels = above[-1], [row.cells[0] for row in rows[len(above) :]]
        if separator.isspace() and len(last.cells) == usual - 1 and len(set(labels)) == len(labels):
            return Row(last.line, ["", *last.cells])
        raise misfit(last, usual)

    followed = {row.line - 1 for row in rows}  # an empty line often follows a title

    def fitness(row: Row) -> tuple[bool, int, bool, bool]:
        named = not numeric or not all(is_gap(row.cells[j]) for j in numeric)
        return (
            named,
            sum(map(bool, row.cells[1:widest])),
            _used(row) <= widest,
            row.line in followed,
        )

    header = max(candidates, key=fitness)
    if any(map(is_number, header.cells)):
        notes.append(f"Line {header.line} is read as names, though it holds numbers.")
    return header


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
        and not all(YEAR.fullmatch(each[years[0]]) for each in others[-3:])
    ):
        return False  # years, above numbers that are not
    return bool(numbers) and not any(is_word(row.cells[j]) for j in numeric)


def _is_units(row: Row, numeric: list[int]) -> bool:
    """Words over the numbers. One word beside a label is more likely a slip."""
    cells = [row.cells[j] for j in numeric if j < len(row.cells)]
    words = [cell for cell in cells if is_word(cell) or cell == "%"]
    marked = not row.cells[0] or any(cell[0] in "([" for cell in words)
    return not any(map(is_number, cells)) and len(words) > (0 if marked else 1)


def _mostly_numbers(cells: list[str]) -> bool:
    """One word may be the column's name."""
    return sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)) - 1)


def commonest_width(rows: Iterable[list[str]]) -> tuple[int, int]:
    """How many cells most rows have, and how many rows have that many. Titles have just one."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.items(), key=lambda found: found[1], default=(1, 0))


def _used(row: Row) -> int:
    """How many cells it has, up to the last that holds anything."""
    return max((j + 1 for j, cell in enumerate(row.cells) if cell), default=0)


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def is_remark(cells: list[str]) -> bool:
    label, *rest = filter(None, cells)
    return not rest and is_word(label)


def quoted_rows(rows: list[Row], separator: str) -> str:
    texts = [separator.join(row.cells) for row in rows]
    return quoted(texts, range(len(rows)), lambda i: f"line {rows[i].line}")


def misfit(row: Row, width: int) -> ValueError:
    return ValueError(
        f"Line {row.line} has {len(row.cells)} cell(s), where {width} are expected: "
        f"{row.cells!r:.200}. Put quotes round a cell that holds the separator, write NA for a "
        "missing one, or delete the line."
    )
