"""The two losses, as functions of the network's last sum z and the target y, and the penalty.

For both losses, d loss / d z is the prediction g(z) minus y, and the next derivative is g′(z).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ._arrays import Array


class Loss(NamedTuple):
    each: Callable[[Array | float, Array], Array]  # the loss at each point
    output: str  # the activation g that turns z into a prediction
    constant: Callable[[Array], float]  # the best z that ignores the inputs


SQUARED_ERROR = Loss(
    each=lambda z, y: (z - y) ** 2 / 2,
    output="identity",
    constant=lambda y: y.mean(),
)

# Here y is 0 or 1, and z is the log-odds of 1. logaddexp(0, z) is log(1 + exp(z)).
LOG_LOSS = Loss(
    each=lambda z, y: np.logaddexp(0, np.where(y == 1, -z, z)),
    output="sigmoid",
    constant=lambda y: np.log(y.mean() / (1 - y.mean())),
)


class Penalty(NamedTuple):
    """Ridge regression's penalty on the parameters theta, which a network calls weight decay."""

    decay: float
    centre: Array | float = 0.0

    def __call__(self, theta: Array) -> float:
        return self.decay / 2 * float(np.sum((theta - self.centre) ** 2))
