"""The one way from a table to X and y, which `compare`, every fit and the table lab take."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .. import _arrays as arrays
from .. import _checks as checks
from .._arrays import Array
from . import clean, containers, rare
from .cells import Place, Values
from .design import GAP, REST, Design, Input, as_numbers, kind_of
from .numbers import as_labels
from .table import Table, in_order, listed, text

UNITS = {"dates": "years", "lengths of time": "days"}
ANY_TABLE = " fit_network takes several columns, text, and two classes of any type."


@dataclass(frozen=True)
class Sample:
    """The rows and columns that are left, as numbers, and what was done to the others."""

    X: Array
    y: Array  # for classes, each row's index into `classes`
    design: Design
    classes: tuple[Any, ...] | None
    target: str  # y's name
    families: dict[Hashable, Values]  # by the column that names them, each row's family from 0
    rows: NDArray[np.intp]  # where each row is in the caller's table
    where: Place  # describes one of the caller's rows
    notes: tuple[str, ...]

    def place(self, i: int) -> str:
        return self.where(int(self.rows[i]))


def prepare(
    X: object,
    y: object,
    groups: object = None,
    *,
    use: Literal["recipe", "fit", "compare"] = "fit",
    outcome: Literal["number", "two classes", "any"] = "any",
    width: int = 1,
) -> Sample:
    """y and groups are values, or the names of columns of X.

    A recipe takes numbers alone, and all of them. Only `compare` takes NaN in a bare array.
    """
    names, given = containers.parts(X)
    by_name = bool(names) and np.isscalar(y)
    strict = use == "recipe" or (use == "fit" and not names)
    for j, values in enumerate(containers.aligned(names, given) if strict else []):
        words = use == "fit" or (by_name and names[j] == y)
        _refuse_gaps(containers.title(names, j), values, words)
    if strict and not by_name:
        _refuse_gaps("y", containers.column("y", y), words=True)
    table = Table.of(X)
    inputs, notes, count = dict(table), list(table.notes), table.rows
    numeric = sum(values.dtype != object for values in table.values())
    checks.room(count, numeric * width, "parameters", "columns, or a smaller width")

    target: Any = y if by_name else "y"
    if by_name:
        ys = _take("y", y, names, inputs)
    else:
        alone = Table.of({"y": containers.column("y", y)}, table.style)
        ys, notes = alone["y"], notes + list(alone.notes)
    labels = _take("groups", groups, names, inputs) if np.isscalar(groups) else groups
    family = np.arange(count) if groups is None else _families(labels)
    for what, size in {"y": len(ys), "groups": len(family)}.items():
        if size != count:
            raise ValueError(f"X and {what} have different lengths: {count:,} and {size:,} rows.")

    others, rows, naming = tuple(inputs), np.arange(count), dict[Hashable, Values]()
    if use == "recipe":
        inputs = {name: np.array(values.tolist(), float) for name, values in inputs.items()}
    else:
        ys = clean.without_codes(target, clean.one_spelling(target, ys, notes), notes)
        inputs = {name: clean.one_spelling(name, values, notes) for name, values in inputs.items()}
        if not strict:
            inputs, naming = clean.useful(inputs, notes)
        inputs = {name: clean.without_codes(name, values, notes) for name, values in inputs.items()}
        needed: dict[Hashable, Any] = {"groups": family < 0}
        needed[target] = clean.gaps(ys) | needed.get(target, False)
        rows = clean.complete_rows(inputs, needed, notes)
    if not (inputs and len(rows)):
        problem = f"No {'row' if inputs else 'input'} is left to predict from."
        raise ValueError(" ".join([problem, *notes]))

    for name, values in {target: ys, **inputs}.items():
        kind = kind_of(values)
        if kind in UNITS:
            notes.append(f"Column {name!r} holds {kind}, which are read as {UNITS[kind]}.")
        elif kind == "numbers" and np.any(huge := abs(values[rows].astype(float)) > arrays.LARGEST):
            row = rows[huge.argmax()]
            value = "an infinite value" if np.isinf(values[row]) else f"{values[row]:g}"
            raise ValueError(
                f"Column {name!r} has {value} at {table.place(row)}. Rescale or mend it."
            )
    if use == "compare":
        rows = rare.testable_rows(ys, {target: ys, **inputs}, rows, table.place, notes)

    found = tuple(_input(name, values[rows], use, notes) for name, values in inputs.items())
    design = Design(found, others, bool(names), strict, table.style)
    checks.room(len(rows), len(design.labels), "columns", "fewer categories")
    X = np.hstack([each.columns(inputs[each.name][rows]) for each in found])
    y, classes = _targets(as_numbers(ys[rows]), outcome, design.named)
    families = {name: _families(values[rows]) for name, values in naming.items()}
    if groups is not None:
        families = {groups if isinstance(groups, str) else "the given labels": family[rows]}
    where = Table({}, lines=table.lines).place  # which keeps no cells alive
    return Sample(X, y, design, classes, str(target), families, rows, where, tuple(notes))


def _refuse_gaps(title: str, values: Values, words: bool) -> None:
    """The column must be all numbers or, if words are allowed, all labels."""
    filled = values[values == values]
    if words and values.dtype == object and all(isinstance(value, str) for value in filled):
        values = np.where(values == values, 0, np.nan)
    arrays.floats(title, values, "" if words else ANY_TABLE)


def _take(what: str, name: Any, names: containers.Names, inputs: dict[Any, Values]) -> Values:  # noqa: ANN401
    """The column of that name, which is then no longer an input."""
    if name not in inputs or names.count(name) > 1:
        count = names.count(name) if name in inputs else "no"
        raise ValueError(
            f"{what} is {name!r:.40}, but {count} columns of X have that name. "
            f"Pass the values, or the name of one of {list(inputs)!r:.300}."
        )
    return inputs.pop(name)


def _families(groups: object) -> NDArray[np.intp]:
    """A number for each row's label, or −1 if it has none. A label may span several columns."""
    if isinstance(groups, list | tuple) and all(isinstance(g, Hashable) for g in groups):
        groups = np.fromiter(groups, object)  # so that a tuple is one label
    found = containers.aligned(*containers.parts(groups))
    labels = zip(*(values.tolist() for values in found), strict=True)
    numbered: dict[Hashable, int] = {}
    numbers = [numbered.setdefault(label, len(numbered)) for label in labels]
    return np.where(np.any([clean.gaps(values) for values in found], axis=0), -1, numbers)


def _input(name: Hashable, values: Values, use: str, notes: list[str]) -> Input:
    if kind_of(values) != "labels":
        return Input(name, kind_of(values))
    if empty := np.sum(values == ""):
        notes.append(f"Column {name!r} is empty in {empty:,} row(s), a category of their own.")
    into = as_labels(GAP if label == "" else label for label in values)
    into = rare.pooled(name, into, notes) if use == "compare" else into
    levels = tuple(sorted(in_order(into), key=lambda level: level in (GAP, REST)))
    number = {level: k for k, level in enumerate(levels)}
    pairs = dict(zip([*levels, *values], [*levels, *into], strict=True))
    seen = {text(label): number[level] for label, level in pairs.items()}
    spellings = {clean.spelling(label): k for label, k in seen.items()}
    return Input(name, "labels", levels, spellings | seen)


def _targets(values: Values, outcome: str, named: bool) -> tuple[Array, tuple[Any, ...] | None]:
    """y, and its classes in order. Labels are classes, and so are just two different numbers."""
    if outcome == "number":
        return arrays.floats("y", values, ANY_TABLE), None
    found = in_order(values.tolist())
    if outcome == "two classes" and set(found) <= {0, 1}:
        return values.astype(float), (0, 1)
    if outcome == "two classes" and not (named and len(found) == 2):
        raise ValueError(
            f"y must hold the class labels 0 and 1 (or False and True), but it has {len(found):,} "
            f"classes: its labels are {listed(found)}. Recode it as one class against the rest. To "
            'predict a number, use fit_network, or fit_neuron with "identity".'
        )
    if values.dtype.kind in "Ob" or (len(found) == 2 and arrays.spreads(values.astype(float))):
        index = {label: k for k, label in enumerate(found)}
        return np.array([index[value] for value in values.tolist()], float), found
    return values.astype(float), None
