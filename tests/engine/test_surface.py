"""The surface lab shows what Python computes, and its contest is fair."""

import itertools

import numpy as np
import pytest

from nnchap.labs import SurfaceLab

from ..helpers import close, weekly
from .node import js_each, link, network

SEEDS = [1, 0, 7, 2**31 - 1]


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("target", ["slanted", *weekly("bump", "saddle")])
def test_the_page_and_python_agree(target, activation):
    stages = [{}, {"weights": "learned"}, {"weights": "learned", "step": 7}]
    sizes = zip([1, 6, 13, 32], SEEDS, strict=True)
    cases = [
        {"target": target, "activation": activation, "width": width, "seed": seed, **stage}
        for (width, seed), stage in itertools.product(sizes, stages)
    ]
    pages = js_each("openSurface", [[link("surface", settings)] for settings in cases])
    for settings, page in zip(cases, pages, strict=True):
        lab = SurfaceLab(**settings)
        X, y = lab._points(held_out=True)
        close(network(page)(X), lab.network(X), 1e-6 * y.std())
        assert lab.held_out_mse == pytest.approx(np.mean((lab.network(X) - y) ** 2))


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_fixed_neurons_get_their_best_output_weights(activation):
    lab = SurfaceLab(activation=activation, width=12)
    X, y = lab._points()
    columns = np.column_stack([lab.network.hidden(X), np.ones(len(y))])
    close(lab.network(X), columns @ np.linalg.lstsq(columns, y, rcond=None)[0], 1e-3)


def test_most_seeds_meet_the_challenge_but_only_by_learning():
    def wins(weights):
        labs = [SurfaceLab(target="bump", weights=weights, width=6, seed=s) for s in range(20)]
        return sum(lab.held_out_mse < 0.01 for lab in labs)

    assert wins("learned") >= 15
    assert wins("fixed") == 0
