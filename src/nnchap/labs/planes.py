"""The two labs that work in the plane."""

import numpy as np

from .. import datasets, starts
from .._constants import GATES
from ..figures import stills
from ..figures.style import Picture
from ..fitting.fit import Fit
from ..fitting.recipes import fit_classifier
from ..network import Network
from ..stream import Stream
from ._lab import Lab, remembered


class NeuronLab(Lab):
    """One neuron with two inputs, set by hand.

    Settings: ``w1``, ``w2``, ``b``, ``activation``, ``gate`` ("none", "and", "or" or "xor") and
    ``challenge``.
    """

    KIND = "neuron"

    @property
    def network(self) -> Network:
        """The neuron as it is set now."""
        return Network([[[self.w1, self.w2]]], [[self.b]], self.activation, self.activation)

    def _still(self) -> Picture:
        return stills.neuron(self.network, GATES.get(self.gate))


class XorLab(Lab):
    """A hidden layer that learns to part two classes.

    Settings: ``width`` (1 to 8), ``seed``, ``step`` (the moment of training on show), ``data``
    ("xor", "rings", "moons" or "own"), ``points`` (added rows of x1, x2 and class), ``dropped``
    (rows of the data to leave out, counting from 0), ``follow`` (the point to follow, counting
    from 1) and ``challenge``. To start from weights of your own, give ``output_bias`` and
    ``neurons``: for each hidden neuron, a row of its two weights, its bias and its weight in the
    output.
    """

    KIND = "xor"

    @property
    @remembered
    def fit(self) -> Fit:
        """The network on show, trained again in Python."""
        rows = np.reshape(self.points, (-1, 3))
        if self.data != "own":
            given = np.column_stack(getattr(datasets, self.data)())
            rows = np.vstack([given[~np.isin(range(len(given)), self.dropped)], rows])
        if not len(rows):
            raise ValueError("points is empty. Add some in the lab, or choose other data.")
        X, y = rows[:, :2], rows[:, 2]
        return fit_classifier(X, y, steps=self.step, init=self._start(), standardize=False)

    def _start(self) -> Network:
        """The seed gives the start, and what is set by hand then takes its place."""
        start = starts.classifier(2, self.width, Stream(self.seed))
        (W, (v,)), (b, output_bias) = start.weights, start.biases
        for j, row in enumerate(self.neurons[: self.width]):
            W[j], b[j], v[j] = row[:2], row[2], row[3]
        if self.output_bias is not None:
            output_bias[0] = self.output_bias
        return start

    def _still(self) -> Picture:
        return stills.folded_plane(self.fit)
