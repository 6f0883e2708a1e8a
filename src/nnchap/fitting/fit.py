"""What every fit_* function returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._arrays import Array, spreads
from .._constants import EXACT
from ..network import Network
from ..table.containers import distinct
from ..table.design import Design
from . import notes, units
from .data import Data

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METHODS = {"gd": "gradient descent", "lm": "Levenberg–Marquardt"}


def where_complete(model: Callable[[Array], Array], X: Array) -> Array:
    """The model's outputs, with NaN for each row that has a gap."""
    outputs = model(np.nan_to_num(X))
    outputs[np.isnan(X).any(axis=1)] = np.nan
    return outputs


def coefficients(theta: Array, design: Design) -> dict[str, float]:
    """A single neuron's bias and weights, by name."""
    names = distinct(["intercept", *design.labels], len(theta))
    return dict(zip(map(str, names), np.roll(theta, 1).tolist(), strict=True))


def listing(values: dict[str, float], classes: object, title: str = "coefficients") -> list[str]:
    longest = max(map(len, values))
    rows = [f"  {name:{longest}} {value:11.5g}" for name, value in values.items()]
    return [f"{title}, in log-odds:" if classes else f"{title}:", "\n".join(rows)]


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A trained network and its data. Print it for a summary.

    Attributes:
        network: The trained Network, which works in the caller's units.
        X (array): The training inputs, shape (n, columns), with categories as indicator columns.
        y (array): The training targets, shape (n,). Two classes are 0 and 1.
        history (array): The loss that training lowered, at the start and after each step, in the
            units that training used.
        method: How the network was trained, in words.
        notes: A sentence for each thing that went wrong. Empty when nothing did.
        stalled: Whether a classifier stopped improving with more points unsolved than overlap
            between the classes would explain.
        classes: The two labels in sorted order, or None for a regression.
    """

    network: Network
    X: Array
    y: Array
    history: Array
    method: str
    notes: tuple[str, ...]
    classes: tuple[Any, ...] | None
    _design: Design
    _penalty: str
    stalled: bool = False

    def predict(self, X: object) -> Array:
        """Return a number, or the probability of classes[1], for each row of X: shape (n,).

        After a fit to a named table, a row that lacks a number gets NaN. An input that is far
        outside its fitted range gives a warning.
        """
        return where_complete(self.network, self._design.read(X, self.X))

    @property
    def mse(self) -> float:
        """The mean squared error on the training data, in the caller's units."""
        return float(np.mean((self.network(self.X) - self.y) ** 2))

    def plot(self) -> "Figure":
        """Return a Figure: the fit against the data, and below it the loss."""
        from ..figures.fits import summary  # not at the top: `import nnchap` loads only numpy

        return summary(self)

    def __repr__(self) -> str:
        steps = len(self.history) - 1
        lines = [
            repr(self.network),
            f"{len(self.y):,} points, {steps:,} step{'' if steps == 1 else 's'} of {self.method}",
            f"{self._score()} on the training rows",
        ]
        if self.classes and self.classes != (0, 1):
            lines.append(f"predict gives the probability of {self.classes[1]!r}")
        if len(self.network.weights) == 1:
            lines += listing(coefficients(self.network.theta, self._design), self.classes)
        return "\n".join(filter(None, [*lines, self._penalty, *self.notes]))

    def _score(self) -> str:
        exact = self.mse <= EXACT * np.mean(self.y**2)  # its digits would be only rounding
        error = f"mean squared error {'all but 0' if exact else format(self.mse, '.3g')}"
        if self.classes:
            right = np.sum((self.network(self.X) > 0.5) == self.y)
            return f"{error}, {right} of {len(self.y)} classified correctly"
        if spreads(self.y) and (variance := self.y.var()):
            return f"{error}, R² {1 - self.mse / variance:z.3f}"
        return error


def finished(
    data: Data, network: Network, history: Array, method: str, said: list[str], penalty: str = ""
) -> Fit:
    """The Fit, in the caller's units, for a network that was trained on data.scaled."""
    network = units.fold(network, data.x_units, data.y_units)
    found = (*notes.of_columns(data), *notes.of_classes(data, network(data.X)), *said)
    return Fit(network, data.X, data.y, history, method, found, data.classes, data.design, penalty)
