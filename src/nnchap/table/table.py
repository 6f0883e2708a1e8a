"""Named columns of numbers, dates or labels."""

from collections.abc import Hashable, Iterable, Mapping
from datetime import timedelta
from typing import Any, NoReturn

import numpy as np

from .. import _arrays as arrays
from . import containers
from .cells import Cells, Number, Values
from .numbers import FEW, Style, as_labels, convert

FIRST_ROWS = 5  # enough to see that a file was read rightly


class Table(dict[Any, Values]):
    """A dict from a column's name to its values: floats (NaN if missing), dates, or str objects.

    `notes` says what was skipped, assumed or left as text. `lines` has each row's line in the
    file, and is empty if those are not known.
    """

    def __init__(
        self,
        columns: Mapping[Any, Values],
        notes: Iterable[str] = (),
        lines: Iterable[int] = (),
        style: Style | None = None,
    ) -> None:
        super().__init__(columns)
        self.notes = tuple(notes)
        self.lines = tuple(lines)
        self.style = style or Style()

    @classmethod
    def of(cls, X: object, style: Style | None = None) -> "Table":
        """Any table, with its text read as a file's would be. Unnamed columns are x1, x2, …."""
        names, given = containers.parts(X)
        found = containers.aligned(names, given)
        known = X if isinstance(X, Table) else Table({}, style=style)
        lines = known.lines if len(known.lines) == len(found[0]) else ()
        columns = dict(zip(containers.distinct(names, len(found)), found, strict=True))
        table = cls(columns, known.notes, lines, known.style)

        written: dict[Hashable, Cells] = {}
        for name, values in columns.items():
            if values.dtype == object and not values.dtype.metadata:
                cells = [as_cell(value) for value in values]
                # A few digits were made text on purpose. A file's reader would not have left them.
                if len(set(cells)) <= FEW and all(cell.isdigit() for cell in cells):
                    table[name] = as_labels(map(str, cells))
                else:
                    written[name] = Cells(cells)
        if written:
            typed, table.style, notes = convert(written, table.style, "", table.place)
            table.update(typed)
            table.notes += tuple(notes)
        return table

    @property
    def rows(self) -> int:
        return max(map(len, self.values()), default=0)

    def place(self, row: int) -> str:
        """A row, as the reader knows it."""
        return f"line {self.lines[row]}" if self.lines else f"row {row} (counting from 0)"

    def __missing__(self, name: object) -> NoReturn:
        raise KeyError(f"No column is named {name!r}. Choose from {', '.join(map(repr, self))}.")

    def __repr__(self) -> str:
        width = max((len(str(name)) for name in self), default=0)
        out = [f"Table of {self.rows:,} rows and {len(self):,} columns"]
        for name, values in self.items():
            first = [
                repr(v) if isinstance(v, str) else text(v) or "nan" for v in values[:FIRST_ROWS]
            ]
            more = ["..."] if len(values) > FIRST_ROWS else []
            out.append(f"  {name!s:{width}}  {', '.join(first + more)}")
        return "\n".join(out + [f"Note: {note}" for note in self.notes])


def text(value: object) -> str:
    """A value as a cell would have it. A missing one is empty."""
    if isinstance(value, str):
        return " ".join(value.split())
    if arrays.is_missing(value) or value != value:
        return ""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
    if isinstance(value, np.datetime64):
        return str(np.datetime_as_string(value, "auto")).replace("T", " ")
    return f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())


def as_cell(value: Any) -> str:  # noqa: ANN401
    is_number = text(value) and arrays.is_number(value) and not isinstance(value, bool | np.bool_)
    return Number(str(float(value)).removesuffix(".0")) if is_number else text(value)


def listed(values: Iterable[object], most: int = 6) -> str:
    """The first few, for a message."""
    each = [f"{v:g}" if isinstance(v, float) else f"{v!r:.40}" for v in values]
    return ", ".join(each[:most]) + (f" and {len(each) - most} more" if len(each) > most else "")


def in_order(labels: Iterable[Any]) -> tuple[Any, ...]:
    """The different labels, sorted, with any numbers before the words."""
    return tuple(sorted(set(labels), key=lambda label: (isinstance(label, str), label)))
