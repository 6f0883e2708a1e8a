"""The curve lab."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _arrays as arrays
from .._arrays import Array
from ..datasets import wave
from ..figures import stills
from ..figures.style import Picture
from ..fitting.fit import Fit
from ..fitting.recipes import fit_curve
from ..stream import Stream
from ._lab import Lab, remembered
from ._rules import SAMPLES

PRESETS: dict[str, Callable[[Array], Array]] = {
    "wave": lambda x: wave(len(x))[1],
    "jump": np.sign,
    "kink": np.abs,
    "spike": lambda x: 1 / (1 + 25 * x**2),
}


def _grid(domain: object = None, points: int = SAMPLES["points"]) -> Array:
    """Where a function is sampled."""
    try:
        ends = arrays.floats("domain", SAMPLES["domain"] if domain is None else domain)
    except (TypeError, ValueError):
        ends = np.empty(0)
    if ends.shape != (2,) or ends[0] >= ends[1]:
        raise ValueError(
            "domain must be two finite numbers, the left end and then the right, "
            f"such as domain=(0, 3), not {domain!r:.40}."
        )
    return np.linspace(ends[0], ends[1], points)


def noisy_readings(y: Array, noise: float) -> tuple[Array, Array]:
    """Two independent readings of y: one to train on, and one to score on."""
    seen, fresh = y + noise * y.std() * Stream(0).normal(2 * len(y)).reshape(2, -1)
    return seen, fresh


def held_out_error(fit: Fit, x: Array, fresh: Array, every: int) -> float:
    """The mean squared error on the points that training skips, or on all if it skips none."""
    errors = fit.network(x) - fresh
    if every > 1:
        errors = np.delete(errors, np.s_[::every])
    return float(np.mean(errors**2))


class CurveLab(Lab):
    """One hidden layer against a curve: ``CurveLab()``, ``CurveLab(f)`` or ``CurveLab(x, y)``.

    Settings: those of fit_curve (``width`` up to 128, ``seed``, ``activation``, ``init``,
    ``method``, ``steps``, ``learning_rate``, and ``decay``, which the lab calls Penalty);
    ``target`` ("wave", "jump", "kink", "spike", "drawn" or "data"); ``noise`` (as a share of the
    target's standard deviation); ``every`` (train on one point in this many); the switches
    ``parts`` and ``outside``; and ``challenge``.

    Args:
        x: A function of one number, or up to 2,000 values of the input.
        y: The targets that go with those values.
        domain: The interval on which a function is sampled, at 200 points. By default, (-2, 2).
    """

    KIND = "curve"

    def __init__(
        self,
        x: ArrayLike | Callable[[Any], ArrayLike] | None = None,
        y: ArrayLike | None = None,
        *,
        domain: tuple[float, float] | None = None,
        **settings: object,
    ) -> None:
        if callable(x) and y is None:
            grid = _grid(domain)
            y = arrays.sample("f", x, grid)
            x = grid
        elif domain is not None:
            raise TypeError(
                "domain says where to sample a function, as in CurveLab(np.sin, domain=(0, 10)). "
                "Pass a function alone, or leave domain out."
            )
        if (x is None) != (y is None):
            raise TypeError("Pass both x and y, or a function alone. For a preset, use target=.")
        if x is not None:
            if "points" in settings or str(settings.get("target", "data")) != "data":
                raise TypeError(
                    "The lab takes one target. With a function, or with x and y, "
                    "leave out target= and points=."
                )
            data = arrays.paired("x", arrays.column("x", x), arrays.column("y", y))
            settings |= {"target": "data", "points": np.column_stack(data)}
        super().__init__(**settings)

    def _readings(self) -> tuple[Array, Array, Array]:
        """x, and two independent noisy readings of the target there."""
        if self.target == "data":
            if not self.points:
                raise ValueError("target is 'data', but there is none. Use CurveLab(x, y).")
            x, y = np.transpose(self.points)
        elif self.target == "drawn":
            x = _grid(points=SAMPLES["drawn"])
            y = np.zeros_like(x)
            y[: len(self.drawing)] = np.ravel(self.drawing)
        else:
            x = _grid()
            y = PRESETS[self.target](x)
        return x, *noisy_readings(y, self.noise)

    @property
    @remembered
    def fit(self) -> Fit:
        """The network on show, trained again in Python."""
        x, y, _ = self._readings()
        names = ["width", "seed", "activation", "init", "method", "steps", "learning_rate", "decay"]
        recipe = {name: getattr(self, name) for name in names}
        return fit_curve(x[:: self.every], y[:: self.every], **recipe)

    @property
    def held_out_mse(self) -> float | None:
        """The error on the points that training skips, or else on fresh noise. None if neither."""
        if self.every == 1 and not self.noise:
            return None
        x, _, fresh = self._readings()
        return held_out_error(self.fit, x, fresh, self.every)

    def _still(self) -> Picture:
        return stills.curve(self.fit)
