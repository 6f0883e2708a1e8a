"""The chapter's experiments. Each reads its data, chooses a start, trains, and reports."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .. import _arrays as arrays
from .. import _checks as checks
from .. import starts
from .._checks import MAX_DEPTH, MAX_STEPS, MAX_WIDTH
from .._constants import (
    CLASSIFIER_RATE,
    CLASSIFIER_STEPS,
    CURVE_RATE,
    CURVE_STEPS,
    DEEP_STEPS,
)
from .._pieces import without_traces
from ..activations import ACTIVATIONS
from ..datasets import xor
from ..network import Network
from ..stream import Stream, as_stream
from ..table.prepare import prepare
from ..training import gradient_descent, levenberg_marquardt
from . import diagnosis, notes, units
from .data import Data, curve_data
from .fit import METHODS, Fit, finished

RARE = 0.2  # a class with less than this share of the points


def fit_xor(
    width: int = 2,
    seed: int | Stream = 1,
    steps: int = CLASSIFIER_STEPS,
    *,
    init: Network | None = None,
) -> Fit:
    """The XOR recipe. Returns the Fit of fit_classifier to the points of xor(), at rate 0.5."""
    return fit_classifier(*xor(), width, seed, steps, init=init)


def fit_classifier(
    X: ArrayLike,
    y: ArrayLike,
    width: int = 2,
    seed: int | Stream = 1,
    steps: int = CLASSIFIER_STEPS,
    *,
    init: Network | None = None,
    standardize: bool = True,
    learning_rate: float = CLASSIFIER_RATE,
) -> Fit:
    """Train one hidden layer of logistic neurons, and a logistic output, to tell two classes apart.

    Gradient descent lowers half the sum of squared errors. If it stalls, the
    result's ``stalled`` and ``notes`` say so.

    Args:
        X: The inputs, one row for each point.
        y: The labels, 0 and 1.
        width: The number of hidden neurons.
        seed: An integer, or a Stream to go on drawing from.
        steps: The number of full-batch steps.
        init: A network to start from instead of a random one. It decides the width.
        standardize: Train with each column mapped onto [0, 1]. The result is in your units.
        learning_rate: It is divided by the number of points, so the default is 0.5 for XOR.

    Returns:
        A Fit, which predicts a number between 0 and 1. Above 0.5 means class 1.
    """
    width = checks.whole("width", width, 1, MAX_WIDTH)
    steps = checks.whole("steps", steps, 0, MAX_STEPS)
    stream, rate = as_stream(seed), checks.rate(learning_rate)
    data = Data(**vars(prepare(X, y, use="recipe", outcome="two classes")))
    arrays.paired("X", data.X, data.y, varied=checks.flag("standardize", standardize))
    if standardize:
        data = replace(data, x_units=units.spanning(data.X, 0, 1))
    X, y = data.scaled

    if init is None:
        checks.room(max(X.shape), width, "neurons")
        network = starts.classifier(X.shape[1], width, stream)
    else:
        network = _given_start(init, data, "sigmoid")
    said = diagnosis.of_start(network)
    history = gradient_descent(network, X, y, steps, rate / len(y), mean=False)

    why, stalled = diagnosis.of_classifier(X, y, network(X), history)
    if notes.of_classes(data, network(X)) and 0 < min(y.mean(), 1 - y.mean()) < RARE:
        why = ["Squared error learns a rare class slowly. Try more steps, or fit_network."]
    said += why + diagnosis.of_history(history)
    return replace(finished(data, network, history, METHODS["gd"], said), stalled=stalled)


def fit_curve(
    x: ArrayLike,
    y: ArrayLike,
    width: int | None = None,
    seed: int | Stream = 123,
    *,
    activation: str = "tanh",
    init: str | Network = "spread",
    method: str = "gd",
    standardize: bool = True,
    steps: int | None = None,
    learning_rate: float = CURVE_RATE,
    decay: float = 0,
) -> Fit:
    """The curve recipe: one hidden layer and a linear output, fitted to y against one input x.

    Training lowers half the mean squared error. If it diverges, a ValueError names the step.

    Args:
        x: The input, one number for each point, in any order.
        y: The targets.
        width: The number of hidden neurons: by default 30, or for few points one to every three.
        seed: An integer, or a Stream to go on drawing from.
        activation: "tanh", "sigmoid", "relu" or "identity".
        init: "spread" gives each neuron its own slice of x, and "normal" draws normal weights.
            Or pass a network in your units, which then decides the layers and the activation.
        method: "gd" for gradient descent or "lm" for Levenberg–Marquardt.
        standardize: Train with x on [-2, 2] and y at mean 0 and standard deviation 1. The
            result is in your units.
        steps: The number of steps: by default 6,000 for "gd" and 20 for "lm".
        learning_rate: The rate of gradient descent. Past about 200 neurons it must be lower.
        decay: A penalty, as in ridge regression: training then lowers the sum of squared errors
            plus decay times the sum of the squared weights and biases, in the units of training.

    Returns:
        A Fit, which predicts y in your units.
    """
    activation = checks.choice("activation", activation, ACTIVATIONS)
    method, rate = checks.choice("method", method, CURVE_STEPS), checks.rate(learning_rate)
    steps = CURVE_STEPS[method] if steps is None else checks.whole("steps", steps, 0, MAX_STEPS)
    stream, data = as_stream(seed), curve_data(x, y, checks.flag("standardize", standardize))
    if width is None:
        width = starts.supported_width(data.X)
    width = checks.whole("width", width, 1, MAX_WIDTH)

    if isinstance(init, Network):
        start = _given_start(init, data, "identity")
    else:
        draw = starts.CURVE_STARTS[checks.choice("init", init, starts.CURVE_STARTS)]
        checks.room(len(data.y), width, "neurons")
        start = draw(data.scaled[0], width, activation, stream)
    return _train_curve(data, start, method, steps, rate, checks.penalty(decay))


def fit_deep(
    x: ArrayLike,
    y: ArrayLike,
    width: int = 8,
    depth: int = 4,
    seed: int | Stream = 1,
    steps: int = DEEP_STEPS,
) -> Fit:
    """Fit y against one input x with several hidden layers of ReLU neurons.

    The data are standardized as in fit_curve. Every neuron starts with its kink inside the data.

    Args:
        x: The input, one number for each point, in any order.
        y: The targets.
        width: The number of neurons in each hidden layer. Narrow layers often train badly.
        depth: The number of hidden layers.
        seed: An integer, or a Stream to go on drawing from.
        steps: The most steps of Levenberg–Marquardt to take.

    Returns:
        A Fit, which predicts y in your units.
    """
    width = checks.whole("width", width, 1, 1_000)
    depth = checks.whole("depth", depth, 1, MAX_DEPTH)
    steps = checks.whole("steps", steps, 0, MAX_STEPS)
    data = curve_data(x, y)
    checks.room(len(data.y), (depth - 1) * width**2 + (depth + 2) * width + 1, "parameters")
    start = starts.deep(data.scaled[0], width, depth, as_stream(seed))
    fit = _train_curve(data, start, "lm", steps)
    return replace(fit, network=without_traces(fit.network, fit.X, fit.y))


def _train_curve(
    data: Data, network: Network, method: str, steps: int, rate: float = 0, decay: float = 0
) -> Fit:
    X, y = data.scaled
    said = diagnosis.of_start(network) + notes.of_size(data, network)
    if method == "gd":
        history = gradient_descent(network, X, y, steps, rate, decay=decay)
    else:
        checks.room(len(y), len(network.theta), "parameters", "a smaller width or method='gd'")
        history = levenberg_marquardt(network, X, y, steps, decay=decay)

    if not decay:  # a penalty may rightly raise the squared error
        said += diagnosis.of_history(history)
    if network.activation == "relu" and np.ptp(network(X)) < 1e-9 * np.ptp(y):
        said.append("The fit is flat: ReLU neurons have died. Try another seed or more width.")
    else:
        said += notes.of_residuals(data, network)
    penalty = f"weight decay {decay:g} (given)" if decay else ""
    return finished(data, network, history, METHODS[method], said, penalty)


def _given_start(init: Network, data: Data, output: str) -> Network:
    """A copy of the caller's network, in training units."""
    rows, inputs = data.X.shape
    is_network = isinstance(init, Network)
    if not (is_network and init.weights[0].shape[1:] == (inputs,) and init.output == output):
        raise ValueError(
            f"init is {init!r:.80}. Pass one Network with {inputs} input(s) and output={output!r}."
        )
    checks.room(rows, sum(map(np.size, init.biases)), "neurons")
    return units.fold(init, data.x_units.inverse(), data.y_units.inverse())
