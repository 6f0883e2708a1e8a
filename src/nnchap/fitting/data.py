"""A fit's checked data, with the units that it trains in."""

from dataclasses import dataclass

from .. import _arrays as arrays
from .._arrays import Array
from .._constants import CURVE_SPAN
from ..table.prepare import ANY_TABLE, Sample, prepare
from ..table.table import listed
from . import units
from .units import Units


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


def curve_data(x: object, y: object, standardize: bool = True) -> Data:
    """One column of plain numbers against another."""
    sample = prepare(x, y, use="recipe", outcome="number")
    arrays.only_column("x", sample.X, ANY_TABLE)
    X, y = arrays.paired("x", sample.X, sample.y)
    if not standardize:
        return Data(**vars(sample))
    return Data(**vars(sample), x_units=units.spanning(X, *CURVE_SPAN), y_units=units.standard(y))
