"""The multilayer perceptron: its weights and biases, and what a reader can ask of it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays as arrays
from . import _checks as checks
from ._arrays import Array
from .activations import ACTIVATIONS
from .backprop import Layer, Layers, forward


class Network:
    """Layers of neurons that end in one output neuron. Call it on X to get shape (n,).

    Args:
        weights: One matrix W for each layer, of shape (neurons, inputs).
        biases: One vector b for each layer, of shape (neurons,).
        activation: g in the hidden layers: "identity", "sigmoid", "tanh" or "relu".
        output: g in the last layer.

    Attributes:
        weights: The list of matrices, first layer first.
        biases: The list of vectors.

    Give every W and b one more axis in front and you have a stack of networks, which run
    side by side. Results then have that axis too.
    """

    def __init__(
        self,
        weights: Sequence[ArrayLike],
        biases: Sequence[ArrayLike],
        activation: str = "tanh",
        output: str = "identity",
    ) -> None:
        self.weights, self.biases = arrays.layers(weights, biases)
        self.activation = checks.choice("activation", activation, ACTIVATIONS)
        self.output = checks.choice("output", output, ACTIVATIONS)

    @property
    def layers(self) -> Layers:
        """A named tuple ``(W, b, activation)`` for each layer, first layer first.

        W has shape (neurons, inputs), and b is a column. They are the network's own arrays, so
        ``W -= step`` changes it. ``activation.g(z)`` is the layer's output a, and
        ``activation.slope(a)`` is the derivative of g there.
        """
        names = [self.activation] * (len(self.weights) - 1) + [self.output]
        each = zip(self.weights, self.biases, names, strict=True)
        return [Layer(W, b[..., None], ACTIVATIONS[name]) for W, b, name in each]

    @property
    def theta(self) -> Array:
        """All the parameters as one vector: each layer's W row by row, and then its b."""
        return np.concatenate([part.ravel() for W, b, _ in self.layers for part in (W, b)])

    @theta.setter
    def theta(self, values: Array) -> None:
        for W, b, _ in self.layers:
            W.flat[:], b.flat[:] = values[: W.size], values[W.size : W.size + b.size]
            values = values[W.size + b.size :]

    def __call__(self, X: ArrayLike) -> Array:
        return self._after(len(self.weights), X)[..., 0]

    def hidden(self, X: ArrayLike, layer: int | None = None) -> Array:
        """Return a hidden layer's outputs, shape (n, width). Counts from 1; the last by default."""
        depth = len(self.weights) - 1
        if depth == 0:
            raise ValueError("This network is a single neuron, with no hidden layer. Call it.")
        return self._after(depth if layer is None else checks.whole("layer", layer, 1, depth), X)

    def _after(self, depth: int, X: ArrayLike) -> Array:
        """The values after `depth` layers, with a row for each point."""
        X = arrays.new_rows(X, columns=self.weights[0].shape[-1])
        checks.room(len(X), max(b.size for b in self.biases), "neurons", "predict in parts")
        if self.weights[0].ndim > 2:  # a stack: run each network in turn
            return np.stack([self._member(i)._after(depth, X) for i in range(len(self.weights[0]))])
        h = X.T
        with np.errstate(over="ignore", under="ignore"):  # as in sigmoid()
            for layer in self.layers[:depth]:  # one at a time, so that depth costs no memory
                h = forward([layer], h)[-1]
        return h.T

    def _member(self, i: int) -> "Network":
        """Network i of a stack."""
        weights, biases = [W[i] for W in self.weights], [b[i] for b in self.biases]
        return Network(weights, biases, self.activation, self.output)

    def __repr__(self) -> str:
        sizes = [self.weights[0].shape[-1], *(b.shape[-1] for b in self.biases)]
        hidden = f"{self.activation} hidden, " if len(sizes) > 2 else ""
        return f"Network({'-'.join(map(str, sizes))}, {hidden}{self.output} output)"
