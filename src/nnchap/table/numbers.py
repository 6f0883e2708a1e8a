"""The one rule by which a column of text becomes numbers, dates or labels."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

import numpy as np

from . import dates
from .cells import FLAGGED, UNIT, Cells, Place, Values, is_gap, quoted
from .marks import decimal_mark

# The type of a column that is known to hold labels. The mark survives a choice of rows.
LABELS = np.dtype(object, metadata={"labels": True})
USUAL_GAPS = ("", "NA", "NaN", "nan")  # these need no note
CODE = re.compile(r"0\d\d+|\d{17,}")  # as a float it would lose its first zeros or its last digits
FEW = 10  # up to this many different cells may be categories, whatever they look like
STRAYS = 0.2  # the share of a column's different cells that may be slips among its numbers


class Style(NamedTuple):
    """How a table writes its values. None is not known."""

    decimal: str | None = None
    day_first: bool | None = None
    signs: Mapping[Hashable, str] = {}  # such as %, by the column's name


def as_labels(labels: Iterable[object]) -> Values:
    return np.fromiter(labels, object).view(LABELS)


def convert(
    written: Mapping[Hashable, Cells], style: Style, separator: str, place: Place
) -> tuple[dict[Hashable, Values], Style, list[str]]:
    """Each column as numbers, dates or labels, with the style that they show and the notes."""
    notes: list[str] = []
    bare = {name: column.without_unit() for name, column in written.items()}
    columns = {name: column for name, (column, _) in bare.items()}
    mark = style.decimal or decimal_mark(columns, separator, place, notes)
    day_first = style.day_first
    if day_first is None:
        wordy = [column for column in columns.values() if not column.numerals[mark]]
        day_first = dates.day_comes_first(cell for each in wordy for cell in set(each.cells))
    signs = {
        name: unit or "".join(set(UNIT.findall(" ".join(each.numerals[mark]))))
        for name, (each, unit) in bare.items()
    }
    style = Style(mark, day_first, {**style.signs, **signs})
    values = {name: _column(name, each, style, place, notes) for name, each in columns.items()}
    for name, sign in signs.items():
        if values[name].dtype == object:
            values[name] = as_labels(map(str, written[name].cells))
        elif sign:
            unit = f"unit, {sign}" if sign[-1].isalnum() else f"{sign} signs"
            notes.append(f"Column {name!r} is read without its {unit}, unscaled.")
    return values, style, notes


def _column(name: Hashable, column: Cells, style: Style, place: Place, notes: list[str]) -> Values:
    cells, mark = column.cells, style.decimal or "."
    filled = column.filled.total()
    if 2 * sum(n for shape, n in column.filled.items() if re.search(r"\d", shape)) < filled:
        return as_labels(map(str, cells))

    if 2 * max(map(column.count, ".,")) >= filled:
        values = column.floats(mark)
        codes = column.rows(filter(CODE.fullmatch, column.filled))
        odd = codes or column.rows(column.filled.keys() - column.numerals[mark])
    else:
        values, codes = _dates(cells, bool(style.day_first)), []
        odd = [i for i in column.rows(column.filled) if np.isnat(values[i])]
        short = (i for i, cell in enumerate(cells) if dates.EITHER_WAY.match(cell))
        unclear = (i for i in short if dates.date(cells[i], True) != dates.date(cells[i], False))
        if style.day_first is None and (rows := list(islice(unclear, 1))):
            notes.append(
                f"Column {name!r} is left as text: in {quoted(cells, rows, place)}, the day and "
                "the month cannot be told apart. Write dates as 2001-12-31."
            )
            return as_labels(map(str, cells))

    # A few words among many numbers are slips. "5+" after 1 to 4 is a category.
    different = len(set(cells)) if odd else 0
    slips = min(FEW, STRAYS * different) if different > FEW else 0
    if codes or len({cells[i] for i in odd}) > slips:
        if codes or 2 * len(odd) <= filled or re.fullmatch(r"\d+-\d+-\d+", cells[odd[0]]):
            notes.append(
                f"Column {name!r} is left as text, because of {quoted(cells, odd, place)}."
            )
        return as_labels(map(str, cells))
    notes += _what_was_dropped(name, column, mark, odd, place)
    return values


def _dates(cells: Sequence[str], day_first: bool) -> Values:
    """NaT wherever there is no date, or in a column of times no time."""
    if len(set(cells)) > 1 and all(dates.is_season(cell) or is_gap(cell) for cell in set(cells)):
        cells = [f"{cell[:4]}-01" for cell in cells]
    read = {cell: dates.date(cell, day_first) for cell in dict.fromkeys(cells)}
    kinds = Counter(type(value) for value in read.values() if value is not None)
    kind = max(kinds, key=kinds.__getitem__, default=datetime)
    values = [read[cell] if isinstance(read[cell], kind) else None for cell in cells]
    return np.array(values, "datetime64[us]" if kind is datetime else "timedelta64[us]")


def _what_was_dropped(
    name: Hashable, column: Cells, mark: str, odd: list[int], place: Place
) -> list[str]:
    """Notes on flags and gaps. $5 may stand beside 5, but not €5, nor 5% beside 0.05."""
    cells, numerals = column.cells, column.numerals[mark]
    units = {"".join(UNIT.findall(shape)): shape for shape in sorted(numerals)}
    signs = units.keys() - {""}
    if len(signs) > 1 or ("%" in signs and "" in units):
        mixed = quoted(cells, sorted(map(column.shapes.index, units.values())), place)
        raise ValueError(f"Column {name!r} mixes units: {mixed}. Write them all in one unit.")
    notes = []
    if flagged := column.rows(filter(FLAGGED.search, numerals)):
        notes.append(f"Column {name!r} is read without flags: {quoted(cells, flagged, place)}.")
    if gaps := sorted(odd + column.rows(set(column.kinds).difference(column.filled, USUAL_GAPS))):
        notes.append(f"In column {name!r}, these count as missing: {quoted(cells, gaps, place)}.")
    return notes
