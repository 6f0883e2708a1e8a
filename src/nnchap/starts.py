"""Random networks for training to start from. The order of the draws is part of each recipe."""

import numpy as np

from ._arrays import Array
from .network import Network
from .stream import Stream

CURVE_WIDTH = 30
POINTS_PER_NEURON = 3  # a neuron on one input has three parameters
CELLS_PER_SLICE = 10  # values of x within a tenth of a neuron's slice pin down no more than one


def supported_width(x: Array, wanted: int = CURVE_WIDTH) -> int:
    """As many of the wanted hidden neurons as the different values of x can pin down."""
    cells = CELLS_PER_SLICE * max(CURVE_WIDTH, wanted)
    different = len(np.unique(np.round(cells * (x - x.min()) / np.ptp(x))))
    return min(wanted, max(2, different // POINTS_PER_NEURON))


def classifier(inputs: int, width: int, stream: Stream) -> Network:
    """The XOR recipe's start. W1 is filled column by column, as R fills a matrix."""
    W1 = stream.normal(width * inputs, sd=1.5).reshape(inputs, width).T
    b1 = stream.normal(width, sd=0.5)
    W2 = stream.normal(width, sd=1.5)
    b2 = stream.normal(1, sd=0.5)
    return Network([W1, [W2]], [b1, b2], "sigmoid", "sigmoid")


def normal(x: Array, width: int, activation: str, stream: Stream) -> Network:
    """Standard normal slopes and biases, whatever the range of x."""
    slopes, b1 = stream.normal(width), stream.normal(width)
    return Network([slopes[:, None], [stream.normal(width, sd=0.3)]], [b1, [0]], activation)


def spread(x: Array, width: int, activation: str, stream: Stream) -> Network:
    """Each neuron centred in its own slice of the range of x, after Nguyen and Widrow (1990)."""
    # More neurons have narrower slices and so steeper steps; past 6 the fit gets worse again.
    # A ReLU or a line has the same shape at any slope, and a steep one makes descent diverge.
    size = min(0.35 * width, 6) if activation in ("tanh", "sigmoid") else min(1, 5 / width**0.5)
    slopes = np.where(stream.uniform(width) < 0.5, -size, size)
    centres = x.min() + np.ptp(x) * (np.arange(width) + stream.uniform(width)) / width
    W2 = stream.normal(width, sd=0.3)
    return Network([slopes[:, None], [W2]], [-slopes * centres, [0]], activation)


def deep(x: Array, width: int, depth: int, stream: Stream) -> Network:
    """ReLU layers with every neuron's kink inside the data, so that none starts switched off."""
    weights, biases, h = [], [], x.T
    for _ in range(depth):
        W = stream.normal(width * len(h), sd=(2 / len(h)) ** 0.5).reshape(width, len(h))
        z = W @ h
        b = -(z.min(axis=1) + np.ptp(z, axis=1) * stream.uniform(width))
        h = np.maximum(z + b[:, None], 0)
        weights.append(W)
        biases.append(b)
    return Network([*weights, [stream.normal(width, sd=0.3)]], [*biases, [0]], "relu")


def scattered(X: Array, y: Array, width: int, stream: Stream, steepness: float) -> Network:
    """Neurons that face in random directions, each centred in its own slice of the rows."""
    n, p = X.shape
    W1 = stream.normal(width * p).reshape(width, p)
    W1 *= np.copysign(steepness, W1[:, :1]) / np.linalg.norm(W1, axis=1, keepdims=True)
    shares = (np.arange(width) + stream.uniform(width)) / width
    b1 = -np.sort(W1 @ X.T)[np.arange(width), (n * shares).astype(int)]
    W2 = stream.normal(width, sd=0.3 if y.any() else 0)  # a constant y has nothing to unlearn
    return Network([W1, [W2]], [b1, [0]])


CURVE_STARTS = {"spread": spread, "normal": normal}
