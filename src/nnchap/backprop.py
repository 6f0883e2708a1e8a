"""The multilayer perceptron, and the chain rule that runs back through it.

    h[0] = x,    h[k + 1] = g(W[k] h[k] + b[k]),    output = the last h

As in the book, a point is a column. So x holds all the points side by side, and each h has a
row for each neuron. ``W.dot(h)`` is ``W @ h``, and quicker for arrays this small.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ._arrays import Array
from .activations import Activation


class Layer(NamedTuple):
    W: Array
    b: Array  # a column
    activation: Activation


Layers: TypeAlias = Sequence[Layer]


def forward(layers: Layers, x: Array) -> list[Array]:
    """Return the list h of the values that x takes on its way through the layers.

    ``h[0]`` is x, ``h[k + 1]`` is what layer k makes of ``h[k]``, and ``h[-1]`` is the output.
    Each has a row for each neuron and a column for each point.

    Args:
        layers: A network's ``layers``.
        x: An array of shape (inputs, n). A point is a column, so pass ``X.T``.
    """
    h = [x]
    for W, b, (g, _) in layers:
        h.append(g(W.dot(h[-1]) + b))
    return h


def backward(layers: Layers, h: list[Array], dh: Array) -> list[Array]:
    """Return each layer's delta: the derivative of the loss by z = W h + b, at each point.

    ``deltas[k]`` has the shape of ``h[k + 1]``. The gradient for layer k's W is
    ``deltas[k] @ h[k].T``, and for its b it is ``deltas[k].sum(axis=1, keepdims=True)``.

    Args:
        layers: A network's ``layers``.
        h: What ``forward`` returned for them.
        dh: The derivative of the loss by the output, of shape (1, n). For half the sum of
            squared errors, it is ``h[-1] - y``.
    """
    deltas = [dh * layers[-1].activation.slope(h[-1])]
    for k in reversed(range(1, len(layers))):
        # Back through the weights of layer k, and then through the g of the layer before it.
        deltas.insert(0, layers[k].W.T.dot(deltas[0]) * layers[k - 1].activation.slope(h[k]))
    return deltas


def jacobian(layers: Layers, h: list[Array]) -> Array:
    """d output / d parameter at each point. Each layer has a row for each entry of W, then of b."""
    rows = []
    for k, delta in enumerate(backward(layers, h, np.ones_like(h[-1]))):
        rows += [(delta[:, None] * h[k]).reshape(-1, delta.shape[1]), delta]
    return np.concatenate(rows)
