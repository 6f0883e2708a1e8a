"""One neuron, fitted the way a statistician would: least squares or maximum likelihood."""

import warnings

import numpy as np

from .. import _arrays as arrays
from .. import _checks as checks
from .._arrays import Array
from ..activations import sigmoid
from ..network import Network
from ..table.prepare import prepare
from . import notes, units
from .data import Data
from .fit import Fit, finished

SEPARABLE = (
    "The classes are perfectly separable, at least in part, so the maximum likelihood estimate "
    "is not finite. The classifier is usable, but the size of its weights means nothing."
)


def fit_neuron(X: object, y: object, activation: str = "sigmoid") -> Fit:
    """Fit one neuron exactly: logistic regression, or with "identity" linear regression.

    Collinear columns share their weight, and the fitted values are the usual ones. Separable
    classes give a working classifier and a warning.

    Args:
        X: The inputs, as for fit_network. A column of words becomes indicator columns.
        y: The targets, or the name of the column of X that holds them. "identity" takes any
            numbers. "sigmoid" takes 0 and 1 or, beside named columns, any two classes.
        activation: "sigmoid" or "identity".

    Returns:
        A Fit, which prints its coefficients. They are ``network.weights`` and ``network.biases``.
    """
    logistic = checks.choice("activation", activation, ["sigmoid", "identity"]) == "sigmoid"
    sample = prepare(X, y, outcome="two classes" if logistic else "number")
    arrays.paired("X", sample.X, sample.y)
    data = Data(**vars(sample), x_units=units.spanning(sample.X, -1, 1))
    X, y = data.scaled
    A = np.column_stack([np.ones(len(X)), X])
    # Columns far from 0 lose digits when centred. What is left of those digits is not a signal.
    spread = arrays.spreads(data.X)
    noise = 1e-14 * max(100, *(arrays.magnitudes(data.X)[spread > 0] / spread[spread > 0]))
    noise = min(noise, 0.01)  # but a column that counts as varying keeps its slope

    if logistic:
        beta, history, separable = _newton(A, y, noise)
    else:
        beta, separable = np.linalg.lstsq(A, y, rcond=noise)[0], False
        history = [np.mean(y**2) / 2, np.mean((A @ beta - y) ** 2) / 2]

    neuron = Network([[beta[1:]]], [beta[:1]], activation, activation)
    said = notes.of_leak(data) + notes.of_table(data, neuron)
    if separable:
        warnings.warn(SEPARABLE, stacklevel=2)
        said.append(SEPARABLE)
    method = "Newton's method" if logistic else "least squares"
    return finished(data, neuron, np.array(history), method, said)


def _newton(A: Array, y: Array, noise: float) -> tuple[Array, list[float], bool]:
    """Lower the mean log-loss by reweighted least squares. Also says if the classes separate."""
    sign = 2 * y - 1

    def loss(beta: Array) -> float:
        return float(np.mean(np.logaddexp(0, -sign * (A @ beta))))

    beta = np.zeros(A.shape[1])
    history = [loss(beta)]
    for _ in range(100):
        miss = sigmoid(-sign * (A @ beta))  # |y - p|, without the rounding of 1 - p
        root = np.sqrt(np.maximum(miss * (1 - miss), 1e-30))
        step = np.linalg.lstsq(A * root[:, None], sign * miss / root, rcond=noise)[0]
        gain = sign * (A @ step)  # how far the step moves each point towards its own class
        if abs(gain).max() < 1e-11:
            break
        if np.mean(miss * gain) < 1e-12 and gain.max() > 0.1 and gain.min() > -1e-6:
            return beta, history, True  # a direction that helps some points and hurts none
        while loss(beta + step) > history[-1] + 1e-14:
            step /= 2
        beta = beta + step
        history.append(loss(beta))
    return beta, history, False
