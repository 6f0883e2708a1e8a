"""A fit's checked data, with the units that it trains in."""

from dataclasses import dataclass, replace

import numpy as np

from .. import _arrays as arrays
from .._arrays import Array
from .._constants import CURVE_SPAN
from ..table import containers
from ..table.design import Design, Input
from ..table.prepare import Sample
from ..table.table import Table, in_order, listed
from . import units
from .units import Units

ANY_TABLE = " fit_network takes several columns, text, and two classes of any type."


@dataclass(frozen=True)
class Data(Sample):
    x_units: Units = Units()
    y_units: Units = Units()

    @property
    def scaled(self) -> tuple[Array, Array]:
        """X and y as training sees them."""
        return self.x_units.apply(self.X), self.y_units.apply(self.y)


def standardized(sample: Sample) -> Data:
    arrays.paired("X", sample.X, sample.y)
    y_units = Units() if sample.classes else units.standard(sample.y)
    return Data(**vars(sample), x_units=units.standard(sample.X), y_units=y_units)


def check_classes(sample: Sample, most: int = 2) -> None:
    found = sample.classes or ()
    if len(found) == 1:
        raise ValueError(
            f"{sample.target} holds one class only, {listed(found)}. It needs rows of another too."
        )
    if len(found) > most:
        raise ValueError(
            f"{sample.target} has {len(found):,} classes, and the limit is {most}: its labels are "
            f"{listed(found)}. Recode it as one class against the rest, or predict something else."
        )


def zeros_and_ones(labels: list[object]) -> Array:
    arrays.floats("y", [0 if isinstance(label, str) else label for label in labels])
    found = in_order(labels)
    if not set(found) <= {0, 1}:
        raise ValueError(
            f"y must hold the class labels 0 and 1 (or False and True), but it has {len(found):,} "
            f"classes: its labels are {listed(found)}. Recode it as one class against the rest. To "
            'predict a number, use fit_network, or fit_neuron with "identity".'
        )
    return np.array(labels, float)


def curve_data(x: object, y: object, standardize: bool = True) -> Data:
    """One column of plain numbers against another."""
    names, given = containers.header(x)
    if names:
        x = np.column_stack(containers.aligned(names, given))
    X = arrays.column("x", x, ANY_TABLE)[:, None]
    data = _plain(names, *arrays.paired("x", X, arrays.column("y", y, ANY_TABLE)))
    if not standardize:
        return data
    return replace(data, x_units=units.spanning(X, *CURVE_SPAN), y_units=units.standard(data.y))


def classifier_data(X: object, y: object, standardize: bool) -> Data:
    """Columns of plain numbers against the labels 0 and 1. y may name one of the columns."""
    names, given = containers.parts(X)
    if np.isscalar(y) and names.count(y) == 1 and len(names) > 1:
        j = names.index(y)
        y, names = given.pop(j), names[:j] + names[j + 1 :]
    found = enumerate(containers.aligned(names, given))
    inputs = np.column_stack(
        [arrays.floats(containers.title(names, j), x, ANY_TABLE) for j, x in found]
    )
    labels = containers.column("y", y).tolist()
    data = _plain(names, *arrays.paired("X", inputs, zeros_and_ones(labels), varied=standardize))
    x_units = units.spanning(inputs, 0, 1) if standardize else Units()
    return replace(data, classes=(0, 1), x_units=x_units)


def _plain(names: containers.Names, X: Array, y: Array) -> Data:
    given = tuple(containers.distinct(names, X.shape[1]))
    design = Design(tuple(map(Input, given)), given, named=bool(names))
    rows = np.arange(len(y))
    return Data(X, y, design, None, "y", rows, rows, Table({}).place, ())
