"""Which cells are numbers, and which are gaps.

A column is judged by its cells' shapes, in which 235.5 and 918.2 are both 111.1. A column of
numbers has few shapes however long it is, so this is quick.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from statistics import mode
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = NDArray[Any]  # one column, of shape (n,)
Place: TypeAlias = Callable[[int], str]  # says where a row is, as "line 7"

FLAG = r"(\*{1,3}|[†‡#]| ?[(\[][a-z][)\]]| ([bcefpruzEP]|bp|ep))$"  # such as p, for provisional
FLAGGED = re.compile(rf"(?<=\d){FLAG}")
GAP = re.compile(
    rf"([-–—−:.?*…_/]*|(?i:n[/.]?a\.?|n[/.][dr]\.?|na[nt]|null|#n/a|#[a-z/0]+[!?]))({FLAG})?"
)
UNIT = re.compile(r" ?([$€£¥₹%]) ?")
ZERO = re.compile(r"[$€£¥₹] ?-|- ?[$€£¥₹]")  # in Excel's format for accounts
NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # as accountants write it
WHOLE = r"[1-9]\d?\d?(,\d\d)*([{thousands} '’]\d\d\d)+|\d*"  # India writes 12,34,567
DIGITS = rf"[-+]?(?=[{{mark}}]?\d)({WHOLE})([{{mark}}]\d*)?([eE][-+]?\d+)?"
NUMBER = {
    ".": re.compile(DIGITS.format(mark=".", thousands=",")),
    ",": re.compile(DIGITS.format(mark=",", thousands=".").replace(r"(,\d\d)*", "")),
}
# A sign before a number, or a unit after it. A capital that touches it, as in 4B, makes a label.
MEASURE = re.compile(
    r"(?P<sign>[^\0-\x7f−–≤≥])? ?(?P<digits>[-−+]?\d[\d.,' ]{0,30}?)"
    r"(?P<unit>( [^\W\d]|°| °|[gm]$|(?!st|nd|rd|th|[ap]m)[^\W\d]{2})[^\d]{0,10}[23]?)?"
)
LONGEST = 100  # characters in a number
SHOWN = 3  # cells that one note quotes


class Number(str):
    """A cell that is already a number. It has a decimal point, whatever the table's mark is."""

    def __str__(self) -> str:  # as a label, in which 0.1 + 0.2 is 0.3
        return f"{number(self, '.'):.15g}" + "%" * self.endswith("%")


def number(cell: str, mark: str) -> float:
    """The cell's value if `mark` is the decimal mark, or NaN if it then has none."""
    if isinstance(cell, Number):
        return float(cell.removesuffix("%"))
    if len(cell) > LONGEST:
        return math.nan
    if ZERO.fullmatch(cell):
        return 0.0
    cell = re.sub(r"(?<=\d[.,])[-–]", "0", cell)  # 12,- is a German price
    cell = UNIT.sub("", FLAGGED.sub("", cell), count=1).replace("−", "-")
    if negative := NEGATIVE.fullmatch(cell):
        cell = "-" + (negative[1] or negative[2])
    if not NUMBER[mark].fullmatch(cell):
        return math.nan
    return float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(mark, "."))


def is_number(cell: str) -> bool:
    return not all(math.isnan(number(cell, mark)) for mark in NUMBER)


def is_gap(cell: str) -> bool:
    return len(cell) <= LONGEST and bool(GAP.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def quoted(cells: Sequence[str], rows: Sequence[int], place: Place) -> str:
    """The first few of these rows' cells, each with its place."""
    shown = ", ".join(f"{cells[i][:60]!r} on {place(i)}" for i in rows[:SHOWN])
    return shown + (f" and {len(rows) - SHOWN:,} more" if len(rows) > SHOWN else "")


class Cells:
    """One column as it was written."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        if Number in set(map(type, cells)):  # these have no say in the decimal mark
            cells = [c if type(c) is not Number else "1" + "%" * ("%" in c) for c in cells]
        text = re.sub(r"0(?<![\d.,]0)", "\0", "\n".join(cells))  # a leading zero stays a zero
        self.shapes = text.translate(str.maketrans("\0" + "023456789", "0" + "1" * 9)).split("\n")
        self.kinds = Counter(self.shapes)
        self.filled = Counter({shape: n for shape, n in self.kinds.items() if not is_gap(shape)})
        digits = [shape for shape in self.filled if re.search("[-01]", shape)]
        self.numerals = {
            mark: {shape for shape in digits if not math.isnan(number(shape, mark))}
            for mark in NUMBER
        }

    def count(self, mark: str) -> int:
        """How many cells are numbers if this is the decimal mark."""
        return sum(self.filled[shape] for shape in self.numerals[mark])

    def rows(self, shapes: Iterable[str]) -> list[int]:
        wanted = set(shapes)
        return [i for i, shape in enumerate(self.shapes) if shape in wanted] if wanted else []

    def floats(self, mark: str) -> Values:
        """NaN wherever there is no number."""
        plain = {s for s in self.numerals[mark] if not s.lstrip("-").strip(f"01{mark}")}
        texts: list[Any] = [cell.replace(",", ".") for cell in self.cells]
        read = lru_cache(None, typed=True)(number)  # a Number is not the text that it equals
        for i in self.rows(self.kinds.keys() - plain):
            texts[i] = read(self.cells[i], mark)
        return np.fromiter(map(float, texts), float)

    def without_unit(self) -> tuple["Cells", str]:
        """The bare numbers and their unit, if nearly every cell has the same one."""
        filled = self.filled.total()
        if 2 * max(map(self.count, NUMBER)) > filled or not any(map(MEASURE.match, self.filled)):
            return self, ""
        found = [MEASURE.fullmatch(cell) for cell in self.cells]
        units = [each and ((each["sign"] or "") + (each["unit"] or "")).strip() for each in found]
        unit = mode(filter(None, units)) if any(units) else ""
        if not unit or units.count(unit) < 0.9 * filled:
            return self, ""
        each = zip(self.cells, found, units, strict=True)
        return Cells([m["digits"] if m and its == unit else cell for cell, m, its in each]), unit
