import itertools
import math

import numpy as np
import pytest
import statsmodels.api as sm

import nnchap
from nnchap import Network, Stream
from nnchap.backprop import forward, jacobian
from nnchap.surveys import descent_errors, solves_xor
from nnchap.training import gradient_descent

from ..helpers import R, close

ACTIVATIONS = ["identity", "sigmoid", "tanh", "relu"]


@pytest.mark.parametrize("case", R["draws"], ids=lambda case: case["seed"])
def test_the_stream_is_rs(case):
    close(Stream(case["seed"]).uniform(5), case["uniform"], 1e-14)
    close(Stream(case["seed"]).normal(5), case["normal"], 1e-13)


@pytest.mark.parametrize("case", R["xor"], ids=lambda case: case["seed"])
def test_the_xor_recipe_is_rs(case):
    for steps, moment in [(0, "start"), (20_000, "end")]:
        fit = nnchap.fit_xor(seed=case["seed"], steps=steps)
        for k in (0, 1):
            close(fit.network.weights[k], case[moment][f"W{k + 1}"])
            close(fit.network.biases[k], case[moment][f"b{k + 1}"])
    close(fit.network.hidden(fit.X), case["hidden"])
    close(fit.predict(fit.X), case["predictions"])
    close(fit.history[-1], np.sum((fit.y - case["predictions"]) ** 2) / 2)


@pytest.mark.parametrize("name", ["wave", "wave_seed_123_one_stream"])
def test_the_normal_curve_recipe_is_rs(name):
    x, y = nnchap.wave()
    stream = Stream(123)
    for case in R[name]:
        seed = case.get("seed", stream)
        fit = nnchap.fit_curve(x, y, case["width"], seed, init="normal", standardize=False)
        close(fit.predict(x), case["predictions"])
        close(fit.mse, case["mse"])


def test_a_stack_runs_its_networks_side_by_side():
    stack = Network([[[[2]], [[3]]]], [[[0], [1]]])
    close(stack([1, 2]), [[2, 4], [4, 7]])


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("output", ["identity", "sigmoid"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_derivatives_equal_finite_differences(activation, output, depth):
    rng = np.random.default_rng(depth)
    shapes = [(out, into) for into, out in itertools.pairwise([2, *[5, 4, 3][:depth], 1])]
    weights, biases = [rng.normal(size=s) for s in shapes], [rng.normal(size=s[0]) for s in shapes]
    network = Network(weights, biases, activation, output)
    X, y = rng.normal(size=(9, 2)), rng.normal(size=9)

    outputs, losses = [], []
    for W, b in zip(network.weights, network.biases, strict=True):
        for parameter, index in [(p, index) for p in (W, b) for index in np.ndindex(p.shape)]:
            parameter[index] += 1e-6
            up = network(X)
            parameter[index] -= 2e-6
            down = network(X)
            parameter[index] += 1e-6
            outputs.append((up - down) / 2e-6)
            losses.append(np.sum((up - y) ** 2 - (down - y) ** 2) / 2 / 2e-6)

    J, before = jacobian(network.layers, forward(network.layers, X.T)), network.theta
    gradient_descent(network, X, y, steps=1, rate=1e-3, mean=False)
    slopes = (before - network.theta) / 1e-3
    assert abs(slopes[:10]).max() > 1e-4, "the first layer must not be switched off"
    np.testing.assert_allclose(slopes, losses, rtol=1e-6, atol=1e-6)
    close(J, outputs, 1e-7)


def test_the_activations_are_the_usual_functions_and_saturate_quietly():
    z = np.r_[-1000, np.linspace(-30, 30, 12_001), 1000]
    usual = [z, (1 + np.tanh(z / 2)) / 2, np.tanh(z), np.maximum(z, 0)]
    for name, values in zip(ACTIVATIONS, usual, strict=True):
        with np.errstate(all="raise"):
            close(Network([[[1]]], [[0]], output=name)(z), values, 1e-15)
            assert (nnchap.sigmoid(-1000), nnchap.sigmoid(0), nnchap.sigmoid(1000)) == (0, 0.5, 1)


@pytest.mark.parametrize("width", [10, 100], ids=["fewer parameters than points", "more"])
def test_levenberg_marquardt_only_goes_downhill(width):
    fit = nnchap.fit_curve(*nnchap.wave(), width, method="lm")
    assert len(fit.history) == 21
    assert np.all(np.diff(fit.history) < 0)
    assert fit.mse < 1e-3
    close(2 * fit.history[-1] * fit.y.var(), fit.mse, 1e-12)


def test_surveys_equal_single_fits():
    seeds = [1, 7]
    solved = [not nnchap.fit_xor(2, s).stalled for s in seeds]
    assert list(solves_xor(2, seeds)) == solved == [True, False]
    x, y = nnchap.wave(30)
    close(descent_errors(x, y, 4, seeds), [nnchap.fit_curve(x, y, 4, s).mse for s in seeds])


@pytest.mark.parametrize("width", [1, 2, 7, 100])
def test_the_interpolant_joins_the_dots_within_the_bound(width):
    network = nnchap.interpolant(math.exp, -1, 2, width)
    knots, x = np.linspace(-1, 2, width + 1), np.linspace(-1, 2, 5001)
    assert network.hidden(x).shape == (5001, width)
    close(network(x), np.interp(x, knots, np.exp(knots)))
    assert abs(network(x) - np.exp(x)).max() <= math.exp(2) * (3 / width) ** 2 / 8
    assert nnchap.count_pieces(network, -1, 2) == width


@pytest.mark.parametrize("depth", [1, 2, 3, 8, 14])
def test_the_sawtooth_doubles_its_pieces(depth):
    network = nnchap.sawtooth(depth)
    corners = np.arange(2**depth + 1)
    assert [len(b) for b in network.biases] == [2] * depth + [1]
    close(network(corners / 2**depth), corners % 2, 0)
    assert nnchap.count_pieces(network) == 2**depth


def test_the_nile_data_are_the_published_ones():
    published = sm.datasets.nile.load_pandas().data
    year, flow = nnchap.nile()
    close(year, published.year, 0)
    close(flow, 1e8 * published.volume, 0)
