"""The depth lab."""

import numpy as np

from .._arrays import Array
from ..constructions import interpolant, sawtooth
from ..figures import stills
from ..figures.style import Picture
from ..fitting.data import curve_data
from ..fitting.fit import Fit, finished
from ..fitting.recipes import fit_deep
from ..network import Network
from ._lab import Lab, remembered
from ._rules import SAMPLES


class DepthLab(Lab):
    """A deep network and a shallow one of equal size, against the sawtooth.

    Settings: ``depth`` (1 to 8), ``weights`` ("built" or "trained"), ``challenge``, and for
    training ``width`` (neurons a layer, 2 to 8) and ``seed``.
    """

    KIND = "depth"

    @property
    @remembered
    def fit(self) -> Fit:
        """The deep network on show, with its data. Built by hand, it has taken no steps."""
        if self.weights == "trained":
            return self._train(self.width, self.depth)
        built = sawtooth(self.depth)
        x = self._samples()
        data = curve_data(x, built(x), standardize=False)
        return finished(data, built, np.zeros(1), "training (built by hand)", [])

    @property
    def network(self) -> Network:
        """The deep network."""
        return self.fit.network

    @property
    @remembered
    def shallow(self) -> Network:
        """The network with as many neurons in one layer. By hand, it traces a piece with each."""
        if self.weights == "trained":
            return self._train(self.width * self.depth, 1).network
        neurons = 2 * self.depth
        return interpolant(sawtooth(self.depth), 0, neurons / 2**self.depth, neurons)

    def _samples(self) -> Array:
        return np.linspace(0, 1, max(SAMPLES["points"], SAMPLES["per_piece"] * 2**self.depth))

    def _train(self, width: int, depth: int) -> Fit:
        x = self._samples()
        return fit_deep(x, sawtooth(self.depth)(x), width, depth, self.seed)

    def _still(self) -> Picture:
        return stills.deep_and_shallow(sawtooth(self.depth), self.network, self.shallow)
