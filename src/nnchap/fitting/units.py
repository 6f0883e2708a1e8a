"""Changes of units, for data and for the networks that read them."""

from typing import NamedTuple

import numpy as np

from .._arrays import Array, spreads
from ..network import Network


class Units(NamedTuple):
    """value = origin + size * (the value in training units), column by column."""

    origin: Array | float = 0.0
    size: Array | float = 1.0

    def apply(self, values: Array) -> Array:
        """The values in training units. A constant has size 0, and becomes 0."""
        return (values - self.origin) / self._divisor() * (self.size != 0)

    def inverse(self) -> "Units":
        return Units(-self.origin / self._divisor(), 1 / self._divisor())

    def _divisor(self) -> Array:
        return np.where(self.size == 0, 1.0, self.size)


def spanning(X: Array, low: float, high: float) -> Units:
    """The units in which each column runs from low to high."""
    size = spreads(X) / (high - low)
    return Units(X.min(axis=0) - low * size, size)


def standard(X: Array) -> Units:
    """The units in which each column has mean 0 and standard deviation 1."""
    span = spanning(X, 0, 1)  # first, so that a constant is exact and no square underflows
    z = span.apply(X)
    return Units(span.origin + span.size * z.mean(axis=0), span.size * z.std(axis=0))


def fold(network: Network, x: Units, y: Units) -> Network:
    """A copy of a network that works in training units, made to work in the original ones."""
    folded = Network(network.weights, network.biases, network.activation, network.output)
    W, b = folded.weights, folded.biases
    W[0] *= x.size != 0  # training learns nothing about a constant column
    with np.errstate(over="ignore", invalid="ignore"):
        shift, stretch = x.inverse()
        b[0] += (W[0] * shift).sum(axis=-1)
        W[0] *= stretch
        W[-1] *= y.size
        b[-1] = y.origin + y.size * b[-1]
    if not np.isfinite(folded.theta).all():
        raise ValueError("In these units of X and y, a weight is too large to store. Rescale them.")
    return folded
