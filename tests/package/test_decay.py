"""The decay keeps patterns, shrinks noise, and means what it means in ridge regression."""

import numpy as np
import pytest

from nnchap import Network, Stream, fit_curve, fit_network, fit_neuron
from nnchap.backprop import forward, jacobian
from nnchap.fitting.penalty import Trained, descend
from nnchap.fitting.tries import leave_one_out, train
from nnchap.losses import LOG_LOSS, SQUARED_ERROR
from nnchap.training import ridge

from ..helpers import close
from .examples import rare_class

pytestmark = pytest.mark.filterwarnings("error")
seeds = pytest.mark.parametrize("seed", [1, 2, 3])
kinds = pytest.mark.parametrize("logistic", [False, True])


def table(rows, columns, logistic, noise=0.3):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    y = X[:, 0] + np.sin(2 * X[:, -1]) + noise * rng.normal(size=rows)
    return X, y > 0 if logistic else y


@seeds
def test_a_sine_is_fitted_as_far_as_the_width_allows(seed):
    x = np.linspace(0, 12 * np.pi, 400)
    assert fit_network(x, np.sin(x), seed=seed).mse < 0.15 * np.sin(x).var()


@seeds
@pytest.mark.parametrize("skewed", [False, True])
def test_a_rare_class_is_found(skewed, seed):
    X, rare = rare_class(skewed)
    called = fit_network(X, rare, seed=seed).predict(X) > 0.5
    assert called[rare].sum() >= 12
    assert called[~rare].sum() <= 2


def test_with_no_hidden_layer_and_no_decay_the_steps_are_logistic_regression():
    X, y = table(200, 3, True, noise=1)
    neuron = Network([np.zeros((1, 3))], [[0]])
    descend(neuron, X, 1.0 * y, LOG_LOSS, 60, 0, hold=60)
    assert neuron.theta == pytest.approx(fit_neuron(X, y).network.theta, abs=0.01)


def test_leave_one_out_is_exact_for_a_ridge_regression():
    X, y = table(30, 3, False)
    J = np.c_[X, np.ones(30)].T
    theta = ridge(J, y, 2.0, J @ J.T)
    assert ridge(J, y, 2.0, J.T @ J) == pytest.approx(theta), "both systems give one step"
    whole = Trained(Network([[theta[:3]]], [theta[3:]]), np.zeros(1), 2.0, 0)
    refits = [ridge(np.delete(J, i, 1), np.delete(y, i), 2.0) @ J[:, i] for i in range(30)]
    expected = np.log(np.mean((refits - y) ** 2))
    assert leave_one_out(whole, X, y) == pytest.approx(expected)


@kinds
@pytest.mark.parametrize("shape", [(30, 5), (200, 3)])
@pytest.mark.parametrize("decay", ["auto", 1e308])
def test_noise_shrinks_to_its_mean(shape, decay, logistic):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    fit = fit_network(X, y > 0.5 if logistic else y, decay=decay)
    assert np.std(fit.predict(X)) < 0.2 * fit.y.std()
    close(fit.predict(X).mean(), fit.y.mean(), 0.01)


@pytest.mark.parametrize(("method", "steps"), [("gd", 5000), ("lm", 100)])
def test_both_methods_end_where_the_penalty_balances_the_errors(method, steps):
    x = np.linspace(-2, 2, 20)
    options = {"method": method, "steps": steps, "learning_rate": 0.2, "standardize": False}
    network = fit_curve(x, np.sin(x), 2, decay=0.5, **options).network
    J = jacobian(network.layers, forward(network.layers, x[None]))
    close(J @ (network(x) - np.sin(x)), -0.5 * network.theta, 0.003)
    assert abs(network.theta).max() > 0.5


def test_a_given_decay_is_a_ridge_penalty():
    X, y = table(100, 2, False)
    y -= y.mean()
    network, _, _, effective = train(X, y, 3, Stream(1), SQUARED_ERROR, decay=2.0, steps=200)
    J, pull = jacobian(network.layers, forward(network.layers, X.T)), 2.0 * network.theta
    assert np.linalg.norm(J @ (network(X) - y) + pull) < 0.1 * np.linalg.norm(pull)
    close(effective, np.trace(J.T @ np.linalg.solve(J @ J.T + 2.0 * np.eye(len(J)), J)), 1e-6)


@kinds
@pytest.mark.parametrize("steps", [0, 7])
def test_history_ends_at_the_mean_loss_of_the_network(steps, logistic):
    X, y = table(50, 2, logistic)
    fit = fit_network(X, y, steps=steps)
    out = fit.predict(X)
    losses = -np.log(np.where(y, out, 1 - out)) if logistic else (out - y) ** 2 / 2 / y.var()
    close(fit.history[steps:], [losses.mean()])


@kinds
@pytest.mark.parametrize("decay", ["auto", 0])
@pytest.mark.parametrize("shape", [(12, 1), (20, 40), (100, 2)])
def test_exact_and_separable_tables_stay_finite(shape, decay, logistic):
    X, y = table(*shape, logistic, noise=0)
    fit = fit_network(np.c_[X, X[:, 0], np.zeros(len(X))], y, decay=decay)
    assert np.isfinite([fit.mse, *fit.history]).all()
    assert decay == "auto" or fit.history[-1] < 1e-3


@seeds
@kinds
@pytest.mark.parametrize("shape", [(30, 10), (100, 1), (200, 4)])
def test_rounding_barely_moves_the_predictions(shape, logistic, seed):
    X, y = table(*shape, logistic)
    moved = X + 1e-15 * np.random.default_rng(1).normal(size=shape)
    close(*(fit_network(each, y, seed=seed).predict(X) for each in (X, moved)), 1e-7)
