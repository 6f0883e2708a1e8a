"""The decay keeps patterns, shrinks noise, and means what it means in ridge regression."""

import numpy as np
import pytest

from nnchap import Network, Stream, fit_curve, fit_network, fit_neuron
from nnchap.backprop import forward, jacobian
from nnchap.fitting.penalty import STEPS, Trained, descend
from nnchap.fitting.tries import leave_one_out, train
from nnchap.losses import LOG_LOSS, SQUARED_ERROR
from nnchap.training import ridge

from ..helpers import close
from .examples import frame, price, rare_class

pytestmark = pytest.mark.filterwarnings("error")
seeds = pytest.mark.parametrize("seed", [1, 2, 3])
kinds = pytest.mark.parametrize("logistic", [False, True])


def standard(values):
    values = np.asarray(values, dtype=float)
    sd = values.std(axis=0)
    return (values - values.mean(axis=0)) / np.where(sd > 0, sd, 1)


def fit(X, y, logistic=False, seed=1, width=8, decay=None, steps=STEPS):
    """The result, and X and y as it saw them."""
    X = standard(X).reshape(len(y), -1)
    y = np.asarray(y, dtype=float) if logistic else standard(y)
    loss = LOG_LOSS if logistic else SQUARED_ERROR
    result = train(X, y, width, Stream(seed), loss, decay, steps)
    result.network.output = loss.output
    return result, X, y


def table(rows, columns, logistic, noise=0.3):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    y = X[:, 0] + np.sin(2 * X[:, -1]) + noise * rng.normal(size=rows)
    return X, y > 0 if logistic else y


@seeds
@kinds
@pytest.mark.parametrize("copies", [1, 2, 3, 10])
def test_xor_is_not_taken_for_noise(copies, logistic, seed):
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    result, X, y = fit(corners * copies, [0, 1, 1, 0] * copies, logistic, seed)
    assert result.network(X) == pytest.approx(y, abs=0.25)


@seeds
@pytest.mark.parametrize(("power", "rows"), [(1, 4), (1, 10), (2, 10)])
def test_few_exact_points_give_the_curve_between_them(power, rows, seed):
    x = standard(np.arange(rows))
    between, result = (x[1:] + x[:-1]) / 2, fit_network(x, x**power, seed=seed)
    close(result.predict(between), between**power, 0.03 * np.std(x**power))


@seeds
def test_four_points_of_a_parabola_could_be_noise_unless_the_decay_is_given(seed):
    x = standard(np.arange(4))
    chosen, X, y = fit(x, x**2, seed=seed)
    assert chosen.network(X) == pytest.approx(0, abs=0.01)
    given, _, _ = fit(x, x**2, seed=seed, decay=0.001)
    assert given.network(X) == pytest.approx(y, abs=0.01)
    assert given.network([0]) == pytest.approx(-1.25, abs=0.5)


def test_the_chosen_decay_lies_between_none_and_much():
    loose, chosen, tight = (fit_network(frame, price, decay=decay) for decay in (0, "auto", 30))
    assert loose.mse < chosen.mse < tight.mse


@seeds
def test_a_sine_is_fitted_as_far_as_the_width_allows(seed):
    x = np.linspace(0, 12 * np.pi, 400)
    assert fit_network(x, np.sin(x), seed=seed).mse < 0.15 * np.sin(x).var()


@seeds
@kinds
@pytest.mark.parametrize("shape", [(30, 5), (200, 3)])
def test_noise_shrinks_to_its_mean(shape, logistic, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    result, X, y = fit(X, y > 0.5 if logistic else y, logistic, seed)
    assert np.std(result.network(X) - y.mean()) < 0.2 * y.std()
    assert result.network(X).mean() == pytest.approx(y.mean(), abs=0.01)


@seeds
@pytest.mark.parametrize("skewed", [False, True])
def test_a_rare_class_is_found(skewed, seed):
    X, rare = rare_class(skewed)
    called = fit_network(X, rare, seed=seed).predict(X) > 0.5
    assert called[rare].sum() >= 12
    assert called[~rare].sum() <= 2


@kinds
@pytest.mark.parametrize("decay", [1e6, 1e308])
def test_a_huge_decay_leaves_the_mean(decay, logistic):
    X, y = table(200, 2, False)
    result, X, y = fit(X, y > 2 if logistic else y, logistic, decay=decay)
    assert result.decay == decay
    assert result.network(X) == pytest.approx(y.mean(), abs=1e-4)


def test_a_given_decay_is_a_ridge_penalty():
    result, X, y = fit(*table(100, 2, False), width=3, decay=2.0, steps=200)
    layers = result.network.layers
    J, error = jacobian(layers, forward(layers, X.T)), result.network(X) - y
    pull = 2.0 * result.network.theta
    assert np.linalg.norm(J @ error + pull) < 0.1 * np.linalg.norm(pull)
    hat = J.T @ np.linalg.solve(J @ J.T + 2.0 * np.eye(len(J)), J)
    assert result.effective == pytest.approx(np.trace(hat))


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
@pytest.mark.parametrize("steps", [0, 1, 7])
def test_history_ends_at_the_mean_loss_of_the_network(steps, logistic):
    result, X, y = fit(*table(50, 2, logistic), logistic, steps=steps)
    out = result.network(X)
    losses = -np.log(np.where(y == 1, out, 1 - out)) if logistic else (out - y) ** 2 / 2
    assert len(result.history) == steps + 1
    assert result.history[-1] == pytest.approx(losses.mean())


@kinds
@pytest.mark.parametrize("decay", [None, 0])
@pytest.mark.parametrize("shape", [(12, 1), (20, 40), (100, 2)])
def test_exact_and_separable_tables_stay_finite(shape, decay, logistic):
    X, y = table(*shape, logistic, noise=0)
    result, X, _ = fit(np.c_[X, X[:, 0], np.zeros(len(X))], y, logistic, decay=decay)
    assert np.isfinite([*result.network(X), *result.history, result.decay]).all()
    assert 0 <= result.effective <= len(X)
    if decay == 0:
        assert result.history[-1] < 1e-3


@pytest.mark.parametrize("decay", [None, 0])
def test_constant_data_give_a_constant(decay):
    for X, y in [(np.arange(20), np.ones(20)), (np.ones(20), np.arange(20))]:
        result, X, _ = fit(X, y, decay=decay)
        assert result.network(X) == pytest.approx(0, abs=1e-3)


@seeds
@kinds
@pytest.mark.parametrize("shape", [(30, 10), (100, 1), (200, 4)])
def test_rounding_barely_moves_the_predictions(shape, logistic, seed):
    X, y = table(*shape, logistic)
    one, Z, _ = fit(X, y, logistic, seed)
    other, _, _ = fit(X + 1e-15 * np.random.default_rng(1).normal(size=shape), y, logistic, seed)
    assert other.network(Z) == pytest.approx(one.network(Z), abs=1e-7)


@pytest.mark.parametrize(("method", "steps"), [("gd", 5000), ("lm", 100)])
def test_both_methods_end_where_the_penalty_balances_the_errors(method, steps):
    x = np.linspace(-2, 2, 20)
    options = {"method": method, "steps": steps, "learning_rate": 0.2, "standardize": False}
    network = fit_curve(x, np.sin(x), 2, decay=0.5, **options).network
    J = jacobian(network.layers, forward(network.layers, x[None]))
    assert J @ (network(x) - np.sin(x)) == pytest.approx(-0.5 * network.theta, abs=0.003)
    assert abs(network.theta).max() > 0.5
