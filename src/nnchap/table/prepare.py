"""The one way from a table to X and y, which `compare`, the fits and the table lab all take."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _arrays as arrays
from .. import _checks as checks
from .._arrays import Array
from . import clean, containers
from .cells import Place, Values
from .design import Design, Input, as_numbers, kind_of
from .table import Table, in_order

UNITS = {"dates": "years", "lengths of time": "days"}


@dataclass(frozen=True)
class Sample:
    """The rows and columns that are left, as numbers, and what was done to the others."""

    X: Array
    y: Array  # for classes, each row's index into `classes`
    design: Design
    classes: tuple[Any, ...] | None
    target: str  # y's name
    group: NDArray[np.intp]  # each row's group, from 0. With no groups, each row is its own.
    rows: NDArray[np.intp]  # where each row is in the caller's table
    where: Place  # describes one of the caller's rows
    notes: tuple[str, ...]
    grouped: bool = False  # by the caller

    def place(self, i: int) -> str:
        return self.where(int(self.rows[i]))


def prepare(X: object, y: object, groups: object = None, *, always: bool = False) -> Sample:
    """y and groups are values, or the names of columns of X.

    A bare array keeps all its rows and columns, and may have no gap, unless `always` is set.
    """
    names = containers.header(X)[0]
    strict = not (names or always)
    if strict:
        for j, values in enumerate(containers.aligned(*containers.parts(X))):
            _refuse_gaps(containers.title(names, j), values)
        _refuse_gaps("y", containers.column("y", y))
    table = Table.of(X)
    inputs, notes = dict(table), list(table.notes)
    target: Any = y if names and np.isscalar(y) else "y"
    if names and np.isscalar(y):
        outcome = _take("y", y, names, inputs)
    else:
        alone = Table.of({"y": containers.column("y", y)}, table.style)
        outcome, notes = alone["y"], notes + list(alone.notes)
    count = len(next(iter(table.values())))
    labels = _groups(
        _take("groups", groups, names, inputs) if np.isscalar(groups) else groups, count
    )
    for what, size in {"y": len(outcome), "groups": len(labels)}.items():
        if size != count:
            raise ValueError(f"X and {what} have different lengths: {count:,} and {size:,} rows.")

    given, rows = tuple(inputs), np.arange(count)
    outcome = clean.one_spelling(target, outcome, notes)
    inputs = {name: clean.one_spelling(name, values, notes) for name, values in inputs.items()}
    if not strict:
        inputs = clean.useful(inputs, notes)
        for name, values in inputs.items():
            values = clean.without_codes(name, values, notes)
            inputs[name] = clean.without_slips(name, values, table.place, notes)
        outcome = clean.without_codes(target, outcome, notes)
        outcome = clean.without_rare_classes(target, outcome, notes)
        needed = {target: clean.gaps(outcome), "groups": np.array([g is None for g in labels])}
        rows = clean.complete_rows(inputs, needed, notes)
    if not (inputs and len(rows)):
        problem = f"No {'row' if inputs else 'input'} is left to predict from."
        raise ValueError(" ".join([problem, *notes]))

    for name, values in {target: outcome, **inputs}.items():
        kind = kind_of(values)
        if kind in UNITS:
            notes.append(f"Column {name!r} holds {kind}, which are read as {UNITS[kind]}.")
        elif kind == "numbers" and any(huge := abs(values[rows].astype(float)) > arrays.LARGEST):
            row = rows[huge.argmax()]
            value = "an infinite value" if np.isinf(values[row]) else f"{values[row]:g}"
            raise ValueError(
                f"Column {name!r} has {value} at {table.place(row)}. Rescale or mend it."
            )

    columns = {name: values[rows] for name, values in inputs.items()}
    if not strict:
        columns = {name: clean.pooled(name, values, notes) for name, values in columns.items()}
    found = tuple(Input.of(name, table[name], rows, values) for name, values in columns.items())
    design = Design(found, given, bool(names), strict, table.style)
    checks.room(len(rows), len(design.labels), "columns", "fewer categories")
    X = np.hstack([each.columns(table[each.name][rows]) for each in found])
    y, classes = _targets(outcome[rows])
    numbered: dict[Hashable, int] = {}
    group = np.array([numbered.setdefault(labels[i], len(numbered)) for i in rows])
    where = Table({}, lines=table.lines).place  # which keeps no cells alive
    return Sample(
        X, y, design, classes, str(target), group, rows, where, tuple(notes), groups is not None
    )


def _refuse_gaps(title: str, values: Values) -> None:
    """A bare array's column must be all numbers, or all labels."""
    if values.dtype == object and all(isinstance(value, str) for value in values[values == values]):
        values = np.where(values == values, 0, np.nan)
    arrays.floats(title, values)


def _take(what: str, name: Any, names: containers.Names, inputs: dict[Any, Values]) -> Values:  # noqa: ANN401
    """The column of that name, which is then no longer an input."""
    if name not in inputs or names.count(name) > 1:
        count = names.count(name) if name in inputs else "no"
        raise ValueError(
            f"{what} is {name!r:.40}, but {count} columns of X have that name. "
            f"Pass the values, or the name of one of {list(inputs)!r:.300}."
        )
    return inputs.pop(name)


def _groups(groups: object, count: int) -> list[Hashable]:
    """Each row's label, or None if it has none. A label may span several columns."""
    if groups is None:
        return list(range(count))
    if isinstance(groups, list | tuple) and all(isinstance(g, Hashable) for g in groups):
        groups = np.fromiter(groups, object)  # so that a tuple is one label
    found = containers.aligned(*containers.parts(groups))
    gaps = np.any([clean.gaps(values) for values in found], axis=0)
    labels = zip(*(values.tolist() for values in found), strict=True)
    return [None if gap else label for gap, label in zip(gaps, labels, strict=True)]


def _targets(values: Values) -> tuple[Array, tuple[Any, ...] | None]:
    """y, and its classes in order. Labels are classes, and so are just two different numbers."""
    values = as_numbers(values)
    found = in_order(values.tolist())
    if values.dtype.kind in "Ob" or (len(found) == 2 and arrays.spreads(values.astype(float))):
        index = {label: k for k, label in enumerate(found)}
        return np.array([index[value] for value in values.tolist()], float), tuple(found)
    return values.astype(float), None
