"""Gradient descent on a stack of networks at once: the surveys' quick route to many seeds.

It takes the same steps as training.gradient_descent takes for each network alone. Every array
has one more axis in front, so the products are ``@``, which treats that axis as a stack.
"""

import numpy as np

from ._arrays import Array
from ._constants import BLOW_UP
from ._progress import progress
from .network import Network
from .training import Diverged


def gradient_descent(
    network: Network,
    X: Array,
    y: Array,
    steps: int,
    rate: float,
    *,
    mean: bool = True,
) -> Array:
    """The loss of each network in the stack, at the start and after each step."""
    share = 1 / len(y) if mean else 1.0
    layers = network.layers
    history = np.empty((steps + 1, *network.biases[0].shape[:-1]))
    cost = len(y) * sum(map(np.size, network.biases))
    with np.errstate(all="ignore"), progress(steps + 1, cost) as counter:
        for step, _ in enumerate(counter):
            h = [X.T]
            for W, b, (g, _) in layers:
                h.append(g(W @ h[-1] + b))
            error = h[-1] - y
            history[step] = share / 2 * np.vecdot(error, error)[..., 0]
            if not np.all(history[step] < BLOW_UP * (1 + history[0])):
                raise Diverged(step, rate)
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
    return history
