"""The surface lab shows what Python computes, and its contest is fair."""

import itertools

import numpy as np
import pytest

from nnchap.labs import SurfaceLab

from ..helpers import close, run, weekly
from .node import evaluate, js_each, link, network

SEEDS = [1, 0, 7, 2**31 - 1]


def opened(cases):
    return js_each("openSurface", [[link("surface", settings)] for settings in cases])


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("target", ["slanted", *weekly("bump", "saddle")])
def test_the_page_python_and_the_copied_code_agree(target, activation):
    stages = [{}, {"weights": "learned"}, {"weights": "learned", "step": 7}]
    sizes = zip([1, 6, 13, 32], SEEDS, strict=True)
    cases = [
        {"target": target, "activation": activation, "width": width, "seed": seed, **stage}
        for (width, seed), stage in itertools.product(sizes, stages)
    ]
    for settings, page in zip(cases, opened(cases), strict=True):
        lab, copied = SurfaceLab(**settings), run(page["python"])
        X, y = copied["X_held_out"], copied["y_held_out"]
        close(network(page["net"])(X), lab.network(X), 1e-6 * y.std())
        close(copied["network"](X), lab.network(X), 1e-6 * y.std())
        assert lab.held_out_mse == pytest.approx(np.mean((lab.network(X) - y) ** 2))


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_fixed_neurons_get_their_best_output_weights(activation):
    lab = SurfaceLab(activation=activation, width=12)
    X, y = lab._points()
    columns = np.column_stack([lab.network.hidden(X), np.ones(len(y))])
    close(lab.network(X), columns @ np.linalg.lstsq(columns, y, rcond=None)[0], 1e-3)


def test_the_regions_tile_the_square_and_the_network_is_flat_on_each():
    (page,) = opened([{"activation": "relu", "weights": "learned", "width": 12}])
    net, area = network(page["net"]), 0
    for region in page["regions"]:
        corners = np.array(region["corners"])
        inside = np.vstack([corners, corners.mean(axis=0)])
        assert np.ptp(net(inside) - inside @ region["slope"]) < 1e-9
        x1, x2 = corners.T
        area += abs(x1 @ np.roll(x2, 1) - x2 @ np.roll(x1, 1)) / 2
    assert area == pytest.approx(16)


def test_most_seeds_meet_the_challenge_but_only_by_learning():
    def wins(weights):
        labs = [SurfaceLab(target="bump", weights=weights, width=6, seed=s) for s in range(20)]
        return sum(lab.held_out_mse < 0.01 for lab in labs)

    assert wins("learned") >= 15
    assert wins("fixed") == 0


def test_least_squares_is_solved_again_only_when_its_answer_would_change():
    module = """
    import { readFileSync } from "node:fs";
    import { tasks } from "../../src/nnchap/labs/js/surface/data.js";
    const [s, changes] = JSON.parse(readFileSync(0, "utf8"));
    const solvesAgain = (change) => tasks(s)[0].start !== tasks({ ...s, ...change })[0].start;
    console.log(JSON.stringify(changes.map(solvesAgain)));
    """
    shown = [{"step": 3}, {"weights": "learned"}, {"challenge": "bump"}]
    fitted = [{"width": 2}, {"seed": 2}, {"target": "bump"}, {"activation": "relu"}]
    assert evaluate(module, [SurfaceLab()._state(), shown + fitted]) == [False] * 3 + [True] * 4
