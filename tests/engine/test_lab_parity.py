"""The same settings give the same network in JavaScript and in Python."""

import json

import numpy as np
import pytest

import nnchap
from nnchap.labs import CurveLab, DepthLab, XorLab
from nnchap.labs._rules import RULES
from nnchap.training import gradient_descent

from ..helpers import ROOT, close, weekly
from .node import JavaScriptError, agree, evaluate, js, link, network, plain

OWN = [[0.1, 0.2, 1], [0.9, 0.35, 0], [-0.3, 1.25, 1]]
NILE = np.column_stack(nnchap.nile())[::-1].tolist()
CURVES = [
    {"target": "jump", "width": 7, "steps": 500},
    {"target": "spike", "method": "lm", "width": 12, "noise": 0.2, "every": 8},
    {"target": "drawn", "width": 6, "steps": 300, "drawing": [[i % 7 / 10] for i in range(101)]},
    {"target": "drawn", "width": 3, "steps": 10},
    {"target": "data", "points": NILE, "width": 5, "every": 3, "learning_rate": 0.05},
    {"target": "data", "points": NILE[:10], "steps": 200},  # fit_curve alone would be narrower
    {"target": "kink", "every": 20, "steps": 200},
    {"width": 128, "steps": 300},
    {"noise": 0.5, "every": 4, "decay": 0.05, "steps": 300},
    {"noise": 0.5, "every": 4, "decay": 0.005, "steps": 300, "method": "lm"},
]
PLANES = [
    {"width": 3, "seed": 7, "step": 777},
    {"width": 8, "seed": 2**31 - 1},
    {"data": "rings", "width": 4},
    {"data": "moons", "width": 3, "points": OWN},
    {"data": "own", "points": OWN[:1], "step": 0},
]
DEPTHS = [
    {"weights": "trained"},
    {"weights": "trained", "depth": 6, "width": 4, "seed": 9},
]


def opened(kind, settings):
    """The networks that the page would show."""
    return [network(net) for net in js("open", kind, link(kind, settings))["nets"]]


def test_both_languages_read_the_same_rules():
    assert js("RULES") == RULES


@pytest.mark.parametrize("width", [5, *weekly(1, 30, 128)])
@pytest.mark.parametrize("method", ["gd", "lm"])
@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu", "identity"])
def test_curves_over_widths_seeds_and_starts(activation, method, width):
    for seed, init in enumerate(["spread", "normal"], 2 * [1, 5, 30, 128].index(width)):
        settings = {
            "width": width,
            "seed": seed,
            "init": init,
            "activation": activation,
            "method": method,
        }
        (net,) = opened("curve", settings)
        agree(net, nnchap.fit_curve(*nnchap.wave(), **settings))


@pytest.mark.parametrize(
    ("twin", "settings"), [(CurveLab, s) for s in CURVES] + [(XorLab, s) for s in PLANES]
)
def test_page_and_widget_agree(twin, settings):
    (net,) = opened(twin.KIND, settings)
    agree(net, twin(**settings).fit)


DESCEND = """
import { readFileSync } from "node:fs";
import { geometricGradient } from "../../src/nnchap/labs/js/engine/geometric.js";
import { OPTIMISERS } from "../../src/nnchap/labs/js/engine/training.js";
const [net, ...data] = JSON.parse(readFileSync(0, "utf8"));
const [x, y] = data.map((each) => Float64Array.from(each));
net.theta = Float64Array.from(net.theta);
const quick = Boolean(geometricGradient(net, x, y, net.theta.slice())?.());
Array.from(OPTIMISERS.gd(net, [x], y, { steps: 100 }, () => {}));
console.log(JSON.stringify([quick, [...net.theta]]));
"""


@pytest.mark.parametrize(
    ("order", "nudge", "steepness", "quick"),
    [(1, 0, 1, True), (-1, 0, 10, True), (1, 1e-9, 1, False), (1, 0, 100, False)],
    ids=["even", "falling", "uneven", "overflowing"],
)
def test_the_geometric_shortcut_is_taken_only_where_it_is_exact(order, nudge, steepness, quick):
    x, y = (each[::order].copy() for each in nnchap.wave())
    x[7] += nudge
    net = nnchap.fit_curve(x, y, 9, steps=0, standardize=False).network
    net.weights[0] *= steepness
    taken, theta = evaluate(DESCEND, [plain(net), x, y])
    gradient_descent(net, x[:, None], y, 100, 0.02)
    assert taken == quick
    close(theta, plain(net)["theta"], 1e-12)


@pytest.mark.parametrize("settings", DEPTHS)
def test_both_depth_networks_agree(settings):
    deep, shallow = opened("depth", settings)
    widget = DepthLab(**settings)
    agree(deep, widget.fit)
    close(shallow(widget.fit.X), widget.shallow(widget.fit.X), 1e-6 * widget.fit.y.std())


@pytest.mark.parametrize("x", [[3, 3], [0.3, 0.1 + 0.2], [0, 1e-310]])
def test_both_languages_refuse_an_x_that_barely_varies(x):
    settings = {"target": "data", "points": [[x[0], 0], [x[1], 1]]}
    with pytest.raises(ValueError, match=r"two different values|Rescale"):
        _ = CurveLab(**settings).fit
    with pytest.raises(JavaScriptError, match=r"two different values|Rescale"):
        opened("curve", settings)


RELEASED = json.loads((ROOT / "tests/data/links-v1.json").read_text())
# The mean squared errors that version 1.0.0 gave.
ERRORS = [
    (XorLab, "#lab=xor&v=1", 0.0002501660069126926),
    (CurveLab, "#lab=curve&v=1", 0.0009762661436078662),
    (XorLab, RELEASED[1]["link"], 0.09884344832167513),
    (CurveLab, RELEASED[2]["link"], 0.009542214985343972),
    (DepthLab, RELEASED[3]["link"], 0.04144781697431883),
]


@pytest.mark.filterwarnings("ignore:.* has no effect until")
@pytest.mark.parametrize(("twin", "address", "mse"), ERRORS, ids=range(len(ERRORS)))
def test_released_links_open_on_the_networks_they_always_did(twin, address, mse):
    fit = twin(**js("decode", twin.KIND, address)).fit
    assert fit.mse == pytest.approx(mse, rel=1e-6)
    agree(network(js("open", twin.KIND, address)["nets"][0]), fit)


@pytest.mark.parametrize("width", [1, 30], ids=["local minimum", "exact"])
def test_both_languages_stop_at_the_same_step(width):
    settings = {"width": width, "noise": 0.5, "every": 4, "method": "lm", "steps": 3000}
    (steps,) = js("open", "curve", link("curve", settings))["steps"]
    assert steps == len(CurveLab(**settings).fit.history) - 1 < 3000
