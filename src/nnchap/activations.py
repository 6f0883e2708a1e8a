"""The activations g, each beside its derivative."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array


class Activation(NamedTuple):
    """The function g(z), and its slope g′(z), which is found from the output a = g(z)."""

    g: Callable[[Array], Array]
    slope: Callable[[Array], Array | float]


ACTIVATIONS = {
    "identity": Activation(g=lambda z: z, slope=lambda a: 1.0),
    "sigmoid": Activation(g=lambda z: 1.0 / (1.0 + np.exp(-z)), slope=lambda a: a - a**2),
    "tanh": Activation(g=np.tanh, slope=lambda a: 1 - a**2),
    # A ReLU's output a is never negative, so sign(a) is 1 where it is on and 0 where it is off.
    "relu": Activation(g=lambda z: np.maximum(z, 0), slope=np.sign),
}


def sigmoid(z: ArrayLike) -> Array:
    """Return the logistic function 1 / (1 + exp(-z)), of a number or of each in an array."""
    with np.errstate(over="ignore", under="ignore"):  # exp may be inf, and 1 / inf is rightly 0
        return ACTIVATIONS["sigmoid"].g(np.asarray(z, dtype=float))
