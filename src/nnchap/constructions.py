"""ReLU networks whose weights are written down instead of trained."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays as arrays
from . import _checks as checks
from . import _pieces as pieces
from .network import Network


def interpolant(f: Callable[[Any], ArrayLike], a: float, b: float, width: int) -> Network:
    """Return the ReLU Network that joins width + 1 evenly spaced points of f on [a, b] by lines.

    With spacing h, its error on [a, b] is at most h² / 8 times the largest size of f″.
    """
    width = checks.whole("width", width, 1, checks.MAX_WIDTH)
    knots = np.linspace(*checks.interval(a, b), width + 1)
    heights = arrays.sample("f", f, knots)
    slopes = np.diff(heights) / np.diff(knots)
    turns = np.diff(slopes, prepend=0)  # neuron j switches on at knot j and turns the line
    return Network([np.ones((width, 1)), [turns]], [-knots[:-1], heights[:1]], "relu")


def sawtooth(depth: int) -> Network:
    """Return a Network of ``depth`` layers of two ReLUs, with 2**depth linear pieces on [0, 1].

    Each layer applies the tent 2 relu(t) - 4 relu(t - 1/2) to the result of the one before.
    """
    depth = checks.whole("depth", depth, 1, checks.MAX_DEPTH)
    tent = [2, -4]
    weights = [[[1], [1]], *[[tent, tent]] * (depth - 1), [tent]]
    return Network(weights, [*[[0, -0.5]] * depth, [0]], "relu")


def count_pieces(network: Network, a: float = 0, b: float = 1) -> int:
    """Return the number of linear pieces on [a, b] of a ReLU network with one input.

    The kinks are found from the weights, layer by layer, so none can slip through a grid. A kink
    that bends the curve by less than 1e-12 of its height is taken for rounding.

    Training removes a spare kink only nearly, and what it leaves differs between machines. So in a
    network from fit_deep, a piece or a turn under 1e-5 of the data's scale is not counted.
    """
    if not isinstance(network, Network):
        raise TypeError(f"network must be a Network, such as fit.network, not {network!r:.40}.")
    one_input = network.weights[0].shape[1:] == (1,)
    if not (one_input and network.activation == "relu" and network.output == "identity"):
        raise ValueError(f"network is {network!r}. Pass one input, relu and an identity output.")
    return pieces.count(network, *checks.interval(a, b))
