"""The JavaScript engine on tasks with any start and any number of inputs."""

import numpy as np
import pytest

import nnchap
from nnchap import _arrays as arrays
from nnchap.fitting import units
from nnchap.training import gradient_descent, levenberg_marquardt

from ..helpers import close
from .node import JavaScriptError, agree, js, js_each, network, plain

OPTIMISERS = [{"method": "gd", "steps": 200, "rate": 0.05}, {"method": "lm", "steps": 8}]
U = np.arange(40.0)
COLUMNS = {
    "constant": np.full(40, 2020.0),
    "zero": 0 * U,
    "rounding": (U + 0.1) - U,
    "negative rounding": U - (U + 0.1),
    "coarser rounding": (100 * U + 0.1) - 100 * U,
    "many values, just under": 0.5 + U * 1e-16,
    "many values, just over": 0.5 + U * 2e-16,
    "few values, just under": 0.5 + U % 20 * 2e-12,
    "few values, just over": 0.5 + U % 20 * 3e-12,
    "one value too many": 0.5 + U % 21 * 2e-12,
    "Julian dates": 2460000.5 + U * 1e-8,
    "large whole numbers": 1e15 + U,
    "large fractions": 1e15 + U + 0.5,
    "past exact whole numbers": 2.0**53 + 2 * U,
    "tiny": U * 1e-200,
}


def problem(inputs):
    rng = np.random.default_rng(inputs)
    X = rng.normal(3, 2, (40, inputs))
    weights = [rng.normal(0, 0.3, (4, inputs)), rng.normal(size=(1, 4))]
    start = nnchap.Network(weights, [rng.normal(size=4), [0.5]], "tanh")
    return start, X, 5 + np.sin(X[:, 0]) + X[:, -1]


@pytest.mark.parametrize("optimiser", OPTIMISERS, ids=["gd", "lm"])
@pytest.mark.parametrize(
    ("inputs", "first"), [(1, None), (2, None), (5, None), (2, "constant"), (2, "rounding")]
)
def test_a_regression_trains_on_every_input_but_a_constant_one(inputs, first, optimiser):
    net, X, y = problem(inputs)
    X[:, 0] = COLUMNS.get(first, X[:, 0])
    page = network(js("trainStandardized", plain(net), {"X": X.T, "y": y}, optimiser)["net"])
    assert page.weights[0][:, 0].any() == (first is None)

    x_units, y_units = units.standard(X), units.standard(y)
    work = net, x_units.apply(X), y_units.apply(y), optimiser["steps"]
    if optimiser["method"] == "gd":
        gradient_descent(*work, optimiser["rate"])
    else:
        levenberg_marquardt(*work)
    close(page.theta, units.fold(net, x_units, y_units).theta, 1e-7)


@pytest.mark.parametrize("inputs", [1, 3])
def test_a_classifier_trains_on_every_input(inputs):
    _, X, y = problem(inputs)
    labels = 1.0 * (y > np.median(y))
    task = js("classifierTask", {"X": X.T, "y": labels}, 3, 5)
    task["optimiser"]["steps"] = 300
    fit = nnchap.fit_classifier(X, labels, 3, 5, 300, standardize=False)
    agree(network(js("train", task)["net"]), fit)


def test_data_that_do_not_fit_the_task_are_refused():
    task = js("classifierTask", {"X": [[0, 1]], "y": [0, 1]}, 2, 1)
    task["data"]["X"] *= 2
    task["units"]["X"] *= 2
    with pytest.raises(JavaScriptError, match=r"takes 1 input\(s\), but was given 2"):
        js("train", task)


@pytest.mark.parametrize(("method", "steps"), [("gd", 300), ("lm", 20)])
@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_a_penalty_gives_pythons_network_and_history(activation, method, steps):
    x, y = problem(1)[1].ravel(), problem(1)[2]
    # At width 30 there are more parameters than points.
    shapes = [{"width": w, "seed": 2, "activation": activation, "init": "spread"} for w in (5, 30)]
    bare = {"method": method, "steps": steps}
    optimisers = [bare, *(bare | {"decay": d} for d in (0, 0.001, 0.1, 10))]
    calls = [(x, y, shape, optimiser) for shape in shapes for optimiser in optimisers]
    pages = js_each("fitCurve", calls)
    assert pages[0] == pages[1], "a penalty of zero changes nothing"
    for (_, _, shape, optimiser), page in zip(calls, pages, strict=True):
        fit = nnchap.fit_curve(x, y, **shape, **optimiser)
        agree(network(page["net"]), fit)
        # Once a run has converged, rounding decides how many more steps it takes.
        shared = min(len(page["history"]), len(fit.history))
        close(page["history"][:shared], fit.history[:shared], 1e-7)


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_both_languages_call_the_same_columns_constant(column):
    assert js("spread", column) == arrays.spreads(column)


def test_the_projection_keeps_every_points_distance_from_the_line():
    fit = nnchap.fit_classifier(*nnchap.rings(), width=5, steps=500)
    W, b, h = fit.network.weights, fit.network.biases, fit.network.hidden(fit.X)
    flat = js("project", plain(fit.network), h.T)
    *normal, offset = flat["line"]
    distances = (np.dot(normal, flat["points"]) + offset) / np.hypot(*normal)
    close(distances, (h @ W[1][0] + b[1]) / np.linalg.norm(W[1]))
