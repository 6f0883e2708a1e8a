"""Whether a table's decimal mark is a point or a comma. It has just one."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping

from .cells import NUMBER, UNIT, Cells, Place, number

CUSTOM = {",": ".", ";": ","}  # the decimal mark that usually goes with a separator


class UnclearMarkError(ValueError):
    """The table lab answers this by offering both marks."""


def decimal_mark(
    columns: Mapping[Hashable, Cells], separator: str, place: Place, notes: list[str]
) -> str:
    """The mark that makes more cells numbers. If no cell tells, a point, unless that is a guess."""
    votes: Counter[str] = Counter()
    either: dict[Hashable, Cells] = {}
    for name, column in columns.items():
        other, best = sorted(NUMBER, key=column.count)
        if 2 * column.count(best) > column.filled.total():
            votes[best] += column.count(best) - column.count(other)
            either |= {name: column} if column.count(best) == column.count(other) else {}
    shown = [mark for mark, count in votes.most_common() if count]
    if len(shown) == 2:
        return CUSTOM.get(separator, shown[0])
    if shown and shown != [separator]:  # between commas, "1,3" may be a list of choices
        return shown[0]

    for name, column in either.items():
        for row in column.rows(s for s in column.numerals["."] if "," in s or "." in s)[:1]:
            cell = column.cells[row]
            doubt = (
                f"Column {name!r} is ambiguous: {cell!r} on {place(row)} may be "
                f"{number(cell, '.'):.10g} or {number(cell, ','):.10g}."
            )
            if ("." in cell) if shown else _is_a_guess(column, cell, separator):
                remedy = 'Say which is the decimal mark (in read_table, decimal="." or decimal=",")'
                raise UnclearMarkError(f"{doubt} {remedy}.")
            if "." in cell and (separator != "," or UNIT.search(cell)):
                notes.append(f"{doubt} The point is read as a decimal point.")
    return shown[0] if shown else "."


def _is_a_guess(column: Cells, cell: str, separator: str) -> bool:
    """Whether there is no good reason to read this cell with a decimal point."""
    if separator == "," or re.search("[$£¥₹]", cell):
        return False
    # Those who write 1.94 as 1.940 would write 500 as 500.000.
    padded = any(re.search(r"\.\d\d0", each) for each in column.cells)
    whole = any("." not in shape for shape in column.numerals["."])
    return "," in cell or separator == ";" or (padded and whole)
