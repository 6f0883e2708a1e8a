"""The surface lab."""

from collections.abc import Callable

import numpy as np

from .._arrays import Array
from .._constants import CONSTANTS
from ..figures import stills
from ..figures.style import Picture
from ..network import Network
from ..stream import Stream
from ..training import levenberg_marquardt, ridge
from ._lab import Lab, remembered

SURFACE = CONSTANTS["surface"]
TARGETS: dict[str, Callable[[Array, Array], Array]] = {
    "slanted": lambda x1, x2: np.sin(1.6 * x1 + 1.2 * x2) + abs(0.3 * x1 - 0.6 * x2) - 0.5,
    "bump": lambda x1, x2: 2 * np.exp(-(x1**2) - x2**2),
    "saddle": lambda x1, x2: x1 * x2 / 2,
}


class SurfaceLab(Lab):
    """One hidden layer against a surface, with its hidden weights fixed at random or learned.

    Fixed neurons get their output weights by least squares. Learning starts from that network and
    moves every weight by Levenberg–Marquardt. Both train on 300 random points of the square from
    -2 to 2, and are scored on 300 others.

    Settings: ``weights`` ("fixed" or "learned"); ``width`` (up to 32); ``seed``; ``target``
    ("slanted", which varies along two directions, "bump" or "saddle"); ``activation`` ("tanh" or
    "relu"); ``step`` (of learning, up to 40); and ``challenge`` ("none" or "bump").
    """

    KIND = "surface"

    def _points(self, held_out: bool = False) -> tuple[Array, Array]:
        draws = Stream(0).uniform(4 * SURFACE["points"]).reshape(2, -1, 2)
        X = SURFACE["reach"] * (2 * draws[int(held_out)] - 1)
        return X, TARGETS[self.target](*X.T)

    @property
    @remembered
    def network(self) -> Network:
        """The network on show, trained again in Python."""
        X, y = self._points()
        turn, shift = Stream(self.seed).uniform(2 * self.width).reshape(-1, 2).T
        W = np.column_stack([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)])
        b = SURFACE["offset"] * (2 * shift - 1)
        network = Network([W, np.zeros((1, self.width))], [b, [0]], self.activation)
        columns = np.vstack([network.hidden(X).T, np.ones(len(y))])
        best = ridge(columns, y, SURFACE["penalty"] * len(y))
        network.weights[1][0], network.biases[1][0] = best[:-1], best[-1]
        if self.weights == "learned":
            levenberg_marquardt(network, X, y, self.step)
        return network

    @property
    def held_out_mse(self) -> float:
        """That network's mean squared error on the points that training never sees."""
        X, y = self._points(held_out=True)
        return float(np.mean((self.network(X) - y) ** 2))

    def _still(self) -> Picture:
        title = f"{self.width} {self.weights} neuron{'' if self.width == 1 else 's'}"
        title += f": held-out mean squared error {self.held_out_mse:.2g}"
        return stills.surface(TARGETS[self.target], self.network, SURFACE["reach"], title)
