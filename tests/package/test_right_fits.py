"""Where a fit could be wrong and look right, it is right, and its summary says what it is."""

import numpy as np
import pytest
import statsmodels.api as sm

import nnchap
from nnchap import fit_classifier, fit_curve, fit_deep, fit_network, fit_neuron

from ..helpers import close
from .examples import blurred, dear, frame, price, u

pytestmark = pytest.mark.filterwarnings("error")
julian = 2460000.5 + u * 1e-8  # a tiny range, but with many values, so it is real
unit = np.linspace(0, 1, 200)
spike = np.exp(-2000 * (unit - 0.5) ** 2)
corners, xor = nnchap.xor()


@pytest.mark.parametrize(
    ("fit", "X", "expected", "tolerance"),
    [
        # Few points get few neurons, or a penalty, and a sane curve between them.
        (lambda: fit_curve(u[1:11], 3 * u[1:11]), [2.5], [7.5], 0.25),
        (lambda: fit_curve(u[:4], 3 * u[:4], method="lm"), 3 * unit, 9 * unit, 0.36),
        (lambda: fit_curve(blurred, 3 * blurred), [2.5], [7.5], 0.25),
        (lambda: fit_network(u[:4], u[:4]), 3 * unit, 3 * unit, 0.05),
        (lambda: fit_network(u[:10], u[:10] ** 2), 9 * unit, 81 * unit**2, 0.8),
        # Small variation has its slope.
        (lambda: fit_curve(julian, u, 5), julian, u, 1.5),
        (lambda: fit_neuron(julian, u, "identity"), julian, u, 0.1),
        (lambda: fit_neuron(np.c_[u + u % 3, 1e6 + u % 3], u, "identity"), [[9, 1e6]], [9], 1e-3),
        # A truth table, or a spike that several rows share, is not noise.
        (lambda: fit_network(corners, xor), corners, xor, 0.05),
        (lambda: fit_network(np.tile(corners, (3, 1)), np.tile(xor, 3)), corners, xor, 0.25),
        (lambda: fit_network(unit, spike, 16), unit, spike, 0.1),
        (lambda: fit_classifier([0, 1] * 3, [0, 0, 0, 1, 1, 1]), [0, 1], [1 / 3, 2 / 3], 1e-6),
        # A y that differs by rounding is not two classes.
        (lambda: fit_network(u, np.where(u > 20, 0.1 + 0.2, 0.3)), [0, 49], [0.3, 0.3], 1e-9),
    ],
)
def test_a_prediction_is_the_obvious_one(fit, X, expected, tolerance):
    close(fit().predict(X), expected, tolerance)


@pytest.mark.parametrize(
    "train",
    [
        lambda X: fit_neuron(X, 2 * u + 1, "identity"),
        lambda X: fit_neuron(X, (u > 24) ^ (u % 7 == 0)),
        lambda X: fit_classifier(X, u > 24, steps=200),
        lambda X: fit_network(X, np.sin(u / 9)),
    ],
)
@pytest.mark.parametrize("column", [1e40 * ((u + 0.1) - u), (u * 100 + 0.1) - u * 100, 0 * u + 9])
def test_a_constant_column_has_no_say(train, column):
    fit = train(np.c_[u, column])
    assert not fit.network.weights[0][:, 1].any()
    close(fit.network(np.c_[u, 2 * column + 1]), fit.predict(np.c_[u, column]), 0)
    assert ("rounding" in str(fit)) == (np.ptp(column) > 0)


def test_the_defaults_fit_the_wave():
    x, y = nnchap.wave()
    assert len(fit_curve(x, y, steps=0).network.biases[0]) == 30
    assert fit_curve(x, y, 200).mse < 0.003, "at 250 neurons the default rate diverges"
    for fit in (fit_deep(x, y, seed=seed) for seed in range(1, 6)):
        assert fit.mse < 0.1 * y.var()
        assert fit.notes == ()


def test_eight_rows_of_noise_give_about_the_mean():
    fits = [fit_network(range(8), y) for y in np.random.default_rng(0).random((20, 8))]
    flat = [fit for fit in fits if "shrunk to a constant" in str(fit)]
    assert len(flat) >= 18
    close(flat[0].predict([0, 7]), [flat[0].y.mean()] * 2, 0.01)


def test_a_wide_network_still_follows_a_wave_through_few_noisy_points():
    x, truth = nnchap.wave()
    errors = []
    for rng in map(np.random.default_rng, range(15)):
        few = rng.choice(200, 30, replace=False)
        fit = fit_network(x[few], truth[few] + rng.normal(0, 0.2, 30), 32)
        errors.append(np.mean((fit.network(x) - truth) ** 2))
    assert np.median(errors) < 0.08, "the cost of missing the ripple"


def test_classes_that_barely_overlap_do_not_warn():
    x, y = np.r_[np.arange(40), 1000], np.r_[[0] * 19, 1, 0, [1] * 20]
    residual = y - fit_neuron(x, y).predict(x)
    close([residual.sum(), residual @ x], [0, 0], 1e-8)


@pytest.mark.parametrize(("activation", "model"), [("identity", sm.OLS), ("sigmoid", sm.Logit)])
def test_a_neuron_is_the_usual_regression_even_with_collinear_columns(activation, model):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3)) * [1, 50, 0.01] + [0, 2000, 1]
    y = 1.0 * (rng.random(200) < nnchap.sigmoid((X - X.mean(axis=0)) @ [1, -0.02, 70]))
    fit, usual = fit_neuron(X, y, activation), model(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    np.testing.assert_allclose(np.roll(fit.network.theta, 1), usual.params, rtol=1e-8)
    close(fit.predict(X), usual.predict())
    a, b, _ = X.T
    wide = np.c_[X, a, 1.8 * a + 1e6, a - b, np.ones(200)]
    close(fit_neuron(wide, y, activation).predict(wide), usual.predict(), 1e-7)


@pytest.mark.parametrize(
    ("fit", "words"),
    [
        (lambda: fit_curve(u, u, 5, steps=9), "identity output)\n50 points, 9 steps of gradient"),
        (lambda: fit_neuron([0, 1, 2], [0, 3, 3], "identity"), "0.5, R² 0.750 on the training"),
        (lambda: fit_network(corners, xor), "4 of 4 classified correctly on the training rows"),
        (lambda: fit_network(frame, price, decay=30), "weight decay 30 (given)"),
        (lambda: fit_network(frame, price, decay=30), "effective parameters of 49"),
        (lambda: fit_network(frame, np.where(dear, "yes", "no"), steps=1), "probability of 'yes'"),
        (lambda: fit_network(corners, xor), "y is a truth table and is taken as exact"),
        (lambda: fit_network([1, 2, 3, 4], xor), "(chosen from the data)"),
        # No digits that are only rounding
        (lambda: fit_neuron(unit, 2 * unit + 1, "identity"), "error all but 0, R² 1.000"),
        (lambda: fit_deep(unit, nnchap.sawtooth(4)(unit), 2, 4), "R² 0.000"),
    ],
)
def test_a_summary_says_what_was_fitted_and_how_well(fit, words):
    assert words in str(fit())


def test_a_neuron_prints_its_coefficients_by_name():
    table = nnchap.read_table("size,area,price\n1,east,12\n2,west,13.5\n3,east,16\n5,west,19.5")
    fit = fit_neuron(table, "price", "identity")
    rows = [line.split() for line in str(fit).splitlines()[-3:]]
    assert rows == [["intercept", "10"], ["size", "2"], ["area", "=", "west", "-0.5"]]
