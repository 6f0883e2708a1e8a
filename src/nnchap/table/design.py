"""The numbers that a network takes, from a clean table and then from new rows."""

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import _arrays as arrays
from .._arrays import Array
from . import containers
from .cells import Values, is_gap
from .clean import beyond, spelling
from .containers import Names
from .numbers import Style
from .table import Table, listed, text

DAYS_A_YEAR = 365.25
FAR = 0.2  # of an input's range: further outside than this, a prediction is a guess
GAP, REST = "(missing)", "(other)"  # these come last, so that neither is the baseline
KINDS = {"M": "dates", "m": "lengths of time", "O": "labels"}


def kind_of(values: Values) -> str:
    return KINDS.get(values.dtype.kind, "numbers")


def written(kind: str, values: Sequence[Any]) -> list[str]:
    """Values of an input, with enough digits to tell the first from the last."""
    if kind == "labels":
        return list(map(str, values))
    span = float(np.ptp(values)) or 1
    if kind == "dates":
        minutes = np.round((np.array(values) - 1970) * DAYS_A_YEAR * 24 * 60)
        shown = "datetime64[D]" if span > 0.02 else "datetime64[m]"
        return [text(day) for day in minutes.astype("datetime64[m]").astype(shown)]
    digits = 3 + max(0, int(np.log10(np.abs(values).max() / span or 1)))
    return [f"{float(f'{value:.{digits}g}'):.15g}".replace("-", "−") for value in values]


def as_numbers(values: Values) -> Values:
    """Dates become years, and lengths of time become days."""
    day = np.timedelta64(1, "D")
    if kind_of(values) == "dates":
        return np.asarray(1970 + (values - np.datetime64("1970-01-01")) / day / DAYS_A_YEAR)
    return np.asarray(values / day) if kind_of(values) == "lengths of time" else values


@dataclass(frozen=True)
class Input:
    """One column of the table. As in R's lm, k categories become k − 1 columns of 0 and 1."""

    name: Hashable
    kind: str = "numbers"
    levels: tuple[Any, ...] = ()
    known: dict[Any, int] = field(default_factory=dict)  # the level of each label that was seen

    @property
    def labels(self) -> list[str]:
        """A name for each of its columns."""
        if self.kind != "labels":
            return [str(self.name)]
        return [f"{self.name} = {level}" for level in self.levels[1:]]

    def codes(self, values: Values) -> Values:
        """Each label's level, or −1 if it is new."""
        cells = [text(value) for value in values]
        found = {
            cell: self.known.get(cell, self.known.get(spelling(cell), -1)) for cell in set(cells)
        }
        return np.array([found[cell] for cell in cells])

    def columns(self, values: Values) -> Array:
        if self.kind != "labels":
            return as_numbers(values).astype(float)[:, None]
        return np.asarray(self.codes(values)[:, None] == np.arange(1, len(self.levels)), float)


@dataclass(frozen=True)
class Design:
    """What a fit remembers of its table, so that it can read new rows in the same way."""

    inputs: tuple[Input, ...] = ()
    given: Names = ()  # the table's columns but for y, with any that were left out
    named: bool = False  # whether those names are the caller's own
    strict: bool = True  # whether a gap is an error
    style: Style = Style()

    @property
    def labels(self) -> list[str]:
        """A name for each column of X."""
        return [label for each in self.inputs for label in each.labels]

    @property
    def places(self) -> list[slice]:
        """Where each input's columns are in X."""
        ends = np.cumsum([len(each.labels) for each in self.inputs])
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    def read(self, new: object, fitted: Array, *, lenient: bool = False) -> Array:
        """X for new rows, with NaN for a gap, and a warning if it is far from the fitted X.

        A new category is refused or, if we are lenient, gets the average of the others.
        """
        given = self._columns(new)
        signs = new.style.signs if isinstance(new, Table) else {}
        blocks = []
        for each, place in zip(self.inputs, self.places, strict=True):
            values, seen = given[each.name], fitted[:, place]
            if each.kind == "labels":
                blocks.append(_categories(each, values, seen.mean(axis=0) if lenient else None))
            else:
                blocks.append(self._numbers(each, values, seen, signs.get(each.name, "")))
        return np.hstack(blocks)

    def _numbers(self, each: Input, given: Values, fitted: Array, sign: str) -> Array:
        unmarked = given.tolist() if given.dtype == object else given
        typed = Table.of({each.name: unmarked}, self.style._replace(signs={}))
        values, sign = typed[each.name], typed.style.signs.get(each.name, sign)
        if sign and sign != self.style.signs.get(each.name):
            raise ValueError(f"Column {each.name!r} had no {sign} signs when it was fitted.")
        if kind_of(values) == "labels" and all(cell.isdigit() for cell in values):
            values = values.astype(float)
        if kind_of(values) != each.kind and not all(is_gap(text(value)) for value in given):
            raise ValueError(
                f"Column {each.name!r} held {each.kind} when it was fitted, and now holds "
                f"{listed(dict.fromkeys(map(text, given)))}."
            )
        column = each.columns(values)
        arrays.floats(f"Column {each.name!r}", column[:, 0], gaps=not self.strict)
        if far := np.sum(beyond(column, fitted) > FAR):
            low, high = written(each.kind, [fitted.min(), fitted.max()])
            rows = f", in {far:,} of {len(column):,} rows" if len(column) > 1 else ""
            warnings.warn(
                f"{each.name} is far outside the fitted range, {low} to {high}{rows}. "
                "The prediction there is a guess.",
                stacklevel=4,
            )
        return column

    def _columns(self, new: Any) -> dict[Hashable, Values]:  # noqa: ANN401
        """The inputs' columns, by name where both tables have names, and otherwise in order."""
        wanted = tuple(each.name for each in self.inputs)
        if self.named:
            new = containers.as_dict(new, wanted)
            if isinstance(new, list | tuple):
                new = [containers.as_dict(row, wanted) for row in new]
        names, given = containers.header(new)
        if not names:
            cells = arrays.cells("X", [new] if isinstance(new, str) else new)
            one_row = cells.ndim == 1 and len(wanted) > 1
            given = containers.parts(cells[None] if one_row else cells)[1]
        if names and self.named:
            names = tuple(containers.distinct(names, len(names)))
            if not set(wanted) <= set(names):
                raise ValueError(
                    f"X has columns {list(names)!r:.300}. Pass the fitted ones, {list(wanted)}."
                )
        elif len(given) in (len(wanted), len(self.given)):
            names = wanted if len(given) == len(wanted) else self.given
        else:
            raise ValueError(
                f"X has {len(given)} column(s), but the fit takes {len(wanted)}. "
                f"Pass shape (n, {len(wanted)}), with one row for each point."
            )
        chosen = [given[names.index(name)] for name in wanted]
        return dict(zip(wanted, containers.aligned(wanted, chosen), strict=True))


def _categories(each: Input, values: Values, usual: Array | None) -> Array:
    columns, new = each.columns(values), each.codes(values) < 0
    if new.any():
        unseen = listed(dict.fromkeys(text(value) or GAP for value in values[new]))
        problem = f"Column {each.name!r} holds {unseen}, which the fit has not seen."
        if usual is None:
            raise ValueError(f"{problem} It knows {listed(each.levels)}.")
        warnings.warn(f"{problem} Such rows get the average of the categories.", stacklevel=4)
        columns[new] = usual
    return columns
