"""The build lab."""

from collections.abc import Callable

import numpy as np

from .._arrays import Array
from ..constructions import interpolant
from ..figures import stills
from ..figures.style import Picture
from ..fitting.recipes import fit_curve
from ..network import Network
from ._lab import Lab, remembered
from ._rules import SAMPLES

TARGETS: dict[str, Callable[[Array], Array]] = {
    "ramp": lambda x: np.clip(x + 1, 0, 1),
    "bump": lambda x: np.maximum(0, 1 - np.abs(x)),
    "wave": lambda x: np.sin(3 * x) + 0.4 * np.cos(7 * x),
}
LEFT, RIGHT = SAMPLES["domain"]
APART = 0.005  # the least distance between knots, as in js/build/handles.js
CHECKED = 4001  # the points at which the error is measured, as in js/build/data.js


class BuildLab(Lab):
    """A ReLU network on [-2, 2] that the reader makes by hand, a hinge at a time.

    Settings: ``hinges`` (for each of up to 32 neurons, a row of its knot and the network's height
    there), ``end`` (the height at x = 2), ``target`` ("ramp", "bump" or "wave"), ``compare``
    ("none", "dots" or "trained"), for training ``method`` and ``seed``, and ``challenge``, which
    has the name of its target and chooses it.
    """

    KIND = "build"

    def __init__(self, **settings: object) -> None:
        if str(settings.get("challenge")) in TARGETS:
            settings.setdefault("target", settings["challenge"])
        super().__init__(**settings)

    def _handles(self) -> tuple[Array, Array]:
        """The knots from left to right and then the right end, with the height at each."""
        knots, heights = np.array([*sorted(self.hinges), [RIGHT, self.end]], dtype=float).T
        if np.any(np.diff(knots) < APART):
            raise ValueError(
                f"hinges has knots within {APART} of each other, or of the right end at {RIGHT}. "
                "Move them apart, and give the height at the right end as end."
            )
        return knots, heights

    @property
    def network(self) -> Network:
        """The network as it is built now. It is flat up to its first knot."""
        knots, heights = self._handles()
        if not self.hinges:
            return Network([[[0]]], [heights], "relu")
        turns = np.diff(np.diff(heights) / np.diff(knots), prepend=0)
        return Network([np.ones((len(turns), 1)), [turns]], [-knots[:-1], heights[:1]], "relu")

    @property
    def worst_error(self) -> float:
        """The score: the largest distance from the target, at the knots and 4,001 even points."""
        x = self._checked()
        return float(np.max(abs(self.network(x) - TARGETS[self.target](x))))

    @property
    @remembered
    def rival(self) -> Network | None:
        """The network of the same width that ``compare`` names. None if there is none."""
        f, width = TARGETS[self.target], len(self.hinges)
        if self.compare == "none" or not width:
            return None
        if self.compare == "dots":
            return interpolant(f, LEFT, RIGHT, width)
        x = np.linspace(LEFT, RIGHT, SAMPLES["points"])
        return fit_curve(x, f(x), width, self.seed, activation="relu", method=self.method).network

    def _checked(self) -> Array:
        return np.union1d(np.linspace(LEFT, RIGHT, CHECKED), self._handles()[0])

    def _still(self) -> Picture:
        x, (knots, _) = self._checked(), self._handles()
        return stills.built(x, TARGETS[self.target](x), self.network, knots, self.rival)
