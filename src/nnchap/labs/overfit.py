"""The overfit lab."""

import numpy as np

from ..datasets import wave
from ..figures import stills
from ..figures.style import Picture
from ..fitting.fit import Fit
from ..fitting.recipes import fit_curve
from ._lab import Lab, remembered
from ._rules import RULES
from .curve import held_out_error, noisy_readings

EVERY = 4  # training sees one point in this many
STEPS = RULES["overfit"]["step"]["max"]
X, Y = wave()


class OverfitLab(Lab):
    """The training and held-out errors, step by step, as a network fits noisy readings of the wave.

    It trains on one in four of the wave's 200 points, and the other 150 are held out.

    Settings: ``width`` (up to 64); ``seed``; ``noise`` (as a share of the wave's standard
    deviation); ``method`` ("lm" or "gd"); ``decay`` (the penalty, as in fit_curve); ``step``
    (where to stop, up to 300); and ``challenge`` ("none" or "penalty").
    """

    KIND = "overfit"

    def _stopped_at(self, step: int) -> Fit:
        seen, _ = noisy_readings(Y, self.noise)
        recipe = {name: getattr(self, name) for name in ["width", "seed", "method", "decay"]}
        return fit_curve(X[::EVERY], seen[::EVERY], steps=step, **recipe)

    def _held_out(self, fit: Fit) -> float:
        _, fresh = noisy_readings(Y, self.noise)
        return held_out_error(fit, X, fresh, EVERY)

    @property
    @remembered
    def fit(self) -> Fit:
        """The network on show, trained again in Python as far as ``step``."""
        return self._stopped_at(self.step)

    @property
    def held_out_mse(self) -> float:
        """That network's mean squared error on the points that training never sees."""
        return self._held_out(self.fit)

    def _still(self) -> Picture:
        # A Fit keeps only its last network, so each point of the chart is a run of its own.
        stops = [*range(8), *np.geomspace(8, STEPS, 10).round().astype(int)]
        fits = [self._stopped_at(stop) for stop in stops]
        steps = np.array([len(fit.history) - 1 for fit in fits])
        training = np.array([fit.mse for fit in fits])
        held_out = np.array([self._held_out(fit) for fit in fits])
        return stills.overfitting(self.fit, steps, training, held_out)
