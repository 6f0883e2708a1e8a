"""A recipe over many seeds at once. The networks train as one stack, which is far quicker."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import starts
from ._arrays import Array
from ._constants import BLOW_UP, CLASSIFIER_RATE, CLASSIFIER_STEPS, CURVE_RATE, CURVE_STEPS
from ._progress import progress
from .backprop import Layer, Layers
from .datasets import xor
from .fitting import diagnosis
from .fitting.data import curve_data
from .network import Network
from .stream import Stream

__all__ = ["descent_errors", "solves_xor"]


def solves_xor(
    width: int, seeds: Iterable[int], steps: int = CLASSIFIER_STEPS
) -> NDArray[np.bool_]:
    """Return a bool for each seed: whether fit_xor gets every output within 0.4 of its label."""
    X, y = xor()
    width = checks.whole("width", width, 1, checks.MAX_WIDTH)
    steps = checks.whole("steps", steps, 0, checks.MAX_STEPS)
    stack = _stack(lambda stream: starts.classifier(2, width, stream), seeds, steps + 4 * width)
    return np.equal(diagnosis.unsolved(_descend(stack, X, y, steps, CLASSIFIER_RATE), y), 0)


def descent_errors(x: ArrayLike, y: ArrayLike, width: int, seeds: Iterable[int]) -> Array:
    """Return, for each seed, the mean squared error of ``fit_curve(x, y, width, seed)``."""
    width, steps = checks.whole("width", width, 1, checks.MAX_WIDTH), CURVE_STEPS["gd"]
    data = curve_data(x, y)
    X, y = data.scaled
    checks.room(len(y), width, "neurons")
    stack = _stack(lambda s: starts.spread(X, width, "tanh", s), seeds, steps + len(y) * width)
    errors = _descend(stack, X, y, steps, CURVE_RATE) - y
    return np.asarray(np.mean(errors**2, axis=1) * data.y_units.size**2)


def _stack(start: Callable[[Stream], Network], seeds: Iterable[int], cells: int) -> Layers:
    """One start for each seed, along a first axis. Each needs room for `cells` numbers."""
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be a list or range, such as range(1, 21), not {seeds!r}.")
    most = max(1, checks.MAX_CELLS // (cells + 1_000))
    seeds = list(islice(seeds, most + 1))
    if not 0 < len(seeds) <= most:
        raise ValueError(
            f"seeds must hold from 1 to {most:,} seeds at this size, such as range(20)."
        )
    layers = []
    for each in zip(*(start(Stream(seed)).layers for seed in seeds), strict=True):
        W, b, activations = zip(*each, strict=True)
        layers.append(Layer(np.stack(W), np.stack(b), activations[0]))
    return layers


def _descend(layers: Layers, X: Array, y: Array, steps: int, rate: float) -> Array:
    """Take training.gradient_descent's steps in each network, and return its outputs.

    Every array has one more axis in front, so the products are ``@``, which treats it as a stack.
    """
    share, cost = 1 / len(y), len(y) * sum(layer.b.size for layer in layers)
    with np.errstate(all="ignore"), progress(steps + 1, cost) as counter:
        for step, _ in enumerate(counter):
            h = [X.T]
            for W, b, (g, _) in layers:
                h.append(g(W @ h[-1] + b))
            error = h[-1] - y
            loss = share / 2 * np.vecdot(error, error)[..., 0]
            if step == 0:
                limit = BLOW_UP * (1 + loss)
            if not np.all(loss < limit):
                raise ValueError(
                    f"Training diverged with width={h[1].shape[-2]}, and this survey's rate is "
                    "fixed. Use a smaller width, or call fit_curve for each seed with "
                    f"learning_rate={rate / 10:g}."
                )
            if step == steps:
                break
            dh = rate * share * error
            for k in reversed(range(len(layers))):
                W, b, (_, slope) = layers[k]
                delta = dh * slope(h[k + 1])
                if k > 0:
                    dh = W.mT @ delta
                W -= delta @ h[k].mT
                b -= delta.sum(axis=-1, keepdims=True)
    return h[-1][:, 0]
