"""Where a fit could be wrong and look right, it is either right or says so."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import nnchap
from nnchap import fit_classifier, fit_curve, fit_deep, fit_network, fit_neuron

from ..helpers import close

u = np.arange(50.0)
MANY_INPUTS = {
    "linear": lambda X: fit_neuron(X, 2 * u + 1, "identity"),
    "logistic": lambda X: fit_neuron(X, (u > 24) ^ (u % 7 == 0)),
    "classifier": lambda X: fit_classifier(X, u > 24, steps=200),
    "network": lambda X: fit_network(X, np.sin(u / 9)),
}


@pytest.mark.parametrize("n", [4, 10, 20, 50])
@pytest.mark.parametrize("method", ["gd", "lm"])
def test_few_points_get_few_neurons_and_a_sane_curve_between_them(n, method):
    x, between = np.arange(1, n + 1), np.linspace(1, n, 200)
    fit = fit_curve(x, 3 * x, method=method)
    close(fit.predict(between), 3 * between, 0.03 * 3 * n)
    assert fit.notes == ()


def test_the_line_through_ten_points():
    close(fit_curve(u[1:11], 3 * u[1:11]).predict([2.5]), [7.5], 0.25)


def test_more_neurons_than_the_points_support_are_noted():
    x = np.tile(u[:10], 20)  # repeats pin down nothing between the points
    assert "cannot pin down 30 neurons" in str(fit_curve(x, 3 * x, 30, steps=1))
    assert "cannot pin down 32 neurons" in str(fit_deep(x, 3 * x, steps=1))
    assert len(fit_curve(*nnchap.wave(), steps=0).network.biases[0]) == 30


@pytest.mark.parametrize("name", MANY_INPUTS)
@pytest.mark.parametrize(
    "column", [(u + 0.1) - u, 1e40 * ((u + 0.1) - u), (u * 100 + 0.1) - u * 100, 0 * u + 2020]
)
def test_a_constant_column_has_no_say(name, column):
    fit = MANY_INPUTS[name](np.c_[u, column])
    assert not fit.network.weights[0][:, 1].any()
    close(fit.predict(np.c_[u, column]), fit.predict(np.c_[u, 2 * column + 1]), 0)
    assert ("rounding" in str(fit)) == (np.ptp(column) > 0)


def test_rounding_takes_no_share_of_a_slope():
    close(MANY_INPUTS["linear"](np.c_[u, (u + 0.1) - u]).network.weights[0], [[2, 0]])


@pytest.mark.parametrize(("column", "slope"), [(1e15 + u, 2), (1e6 + u / 1000, 2000)])
def test_small_real_variation_is_not_taken_for_rounding(column, slope):
    assert MANY_INPUTS["linear"](column).network.weights[0][0, 0] == pytest.approx(slope)


def test_labels_of_one_class_are_noted():
    assert "one class only" in str(fit_classifier(u, 0 * u, steps=10))


@pytest.mark.parametrize("skew", [False, True])
def test_a_rare_class_is_found_or_its_loss_is_noted(skew):
    X = np.random.default_rng(0).normal(size=(600, 4))
    y = X[:, 0] + X[:, 1] > 2.6
    if skew:
        X[:, 0] = np.exp(X[:, 0])
    assert "predicts one class only: it finds 0 of the 14" in str(fit_classifier(X, y, steps=2000))
    assert np.sum(fit_network(X, y).predict(X[y]) > 0.5) >= 12


@pytest.mark.parametrize("noise", [0, 0.7])
def test_a_pattern_left_in_the_residuals_is_noted(noise):
    rng = np.random.default_rng(0)
    x = rng.permutation(np.linspace(0, 50, 400))
    assert "clear pattern" in str(fit_curve(x, rng.normal(np.sin(1.5 * x), noise), steps=1000))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("repeats", [1, 10])
def test_noise_in_the_residuals_is_no_pattern(seed, repeats):
    x = np.repeat(np.linspace(0, 50, 400 // repeats), repeats)
    noise = np.sort(np.random.default_rng(seed).standard_t(3, (400 // repeats, repeats))).ravel()
    assert fit_curve(x, x / 50 + noise, 3, method="lm").notes == ()


def test_a_series_is_a_row_only_under_the_fitted_names():
    frame = pd.DataFrame({"a": u, "b": u % 3, "c": 1})
    fit = fit_neuron(frame[["a", "b"]], u + u % 3, "identity")
    with pytest.raises(ValueError, match=r"\['B', 'A'\].*\['a', 'b'\]"):
        fit.predict(pd.Series({"B": 1, "A": 0}))
    close(fit.predict(frame.iloc[5, ::-1]), [7])
    close(fit.predict(pd.Series([5, 2])), [7])
    close(fit_neuron(frame[["a"]], u, "identity").predict(frame.iloc[5]), [5])


def test_depth_costs_a_prediction_no_memory():
    x, peaks = np.linspace(0, 1, 20_000), []
    for depth in (2, 20):
        fit = fit_deep(u, u, 8, depth, steps=0)
        tracemalloc.start()
        fit.predict(x)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_nearly_equal_values_of_x_count_as_one():
    x = np.repeat(u[1:11], 10) + 1e-3 * np.random.default_rng(0).normal(size=100)
    close(fit_curve(x, 3 * x).predict([2.5]), [7.5], 0.25)
    assert "10 different values of x cannot pin down 30" in str(fit_curve(x, 3 * x, 30, steps=1))


def test_a_wide_gap_in_x_is_noted():
    x = np.r_[np.linspace(0, 1, 50), np.linspace(9, 10, 50)]
    assert "No x lies between 1 and 9" in str(fit_curve(x, 3 * x, steps=1))


@pytest.mark.parametrize("noise", [0, 0.7])
def test_missed_means_at_repeated_x_are_noted(noise):
    x = np.repeat(np.arange(12), 30)
    y = np.random.default_rng(0).normal(np.sin(1.5 * x), noise)
    assert "clear pattern" in str(fit_curve(x, y))


def test_a_tiny_range_with_many_values_is_real():
    x = 2460000.5 + u * 1e-8
    close(fit_curve(x, u, 5).predict(x), u, 1.5)
    close(fit_neuron(x, u, "identity").predict(x), u, 0.1)


def test_what_may_be_float32_rounding_is_kept_and_noted():
    single = u.astype(np.float32)
    for column in [(single + np.float32(0.1)) - single, 2460000.5 + u % 3]:
        fit = fit_neuron(np.c_[u, column], u + u % 3, "identity")
        assert "x2 repeats a few values" in str(fit)
    close(fit.network.weights[0], [[1, 1]], 1e-6)


def test_a_y_that_differs_by_rounding_is_not_two_classes():
    fit = fit_network(u, np.where(u > 20, 0.1 + 0.2, 0.3))
    assert fit.classes is None
    close(fit.predict([0, 49]), [0.3, 0.3])


def test_a_constant_column_that_keeps_its_weights_is_noted():
    fit = fit_classifier(np.c_[u / 50, 0 * u + 1], u > 24, steps=1, standardize=False)
    assert "x2 is constant, but with standardize=False" in str(fit)


def test_y_left_among_the_inputs_is_noted():
    frame = pd.DataFrame({"mpg": np.sqrt(u), "wt": u % 7})
    for fit in [fit_network(frame, frame.mpg), fit_neuron(frame, frame.mpg, "identity")]:
        assert "Input mpg is the same as y" in str(fit)


@pytest.mark.parametrize("b", [u % 3, np.where(u % 3, "p", "q")])
def test_rows_that_carry_names_are_read_by_name(b):
    frame = pd.DataFrame({"c": 1, "b": b, "a": u})
    fit = fit_network(frame[["a", "b"]], u + 9 * (u % 3), steps=5)
    expected = fit.predict(frame)
    for rows in [[row for _, row in frame.iterrows()], list(frame.itertuples())]:
        close(fit.predict(rows), expected)
        close(fit.predict(rows[4]), expected[4:5])
    with pytest.raises(ValueError, match=r"columns \['c', 'b'\]"):
        fit.predict(list(frame[["c", "b"]].itertuples(index=False)))
    with pytest.raises(ValueError, match=r"columns \['a'\].*\['a', 'b'\]"):
        fit.predict(frame.a[:2])


def test_a_name_that_itertuples_drops_is_read_in_its_place():
    frame = pd.DataFrame({"a": u, "top speed": u % 3})
    fit = fit_neuron(frame, u + u % 3, "identity")
    close(fit.predict(list(frame.itertuples(index=False))), u + u % 3)
    with pytest.raises(ValueError, match="fitted ones"):
        fit.predict(list(frame.iloc[:, ::-1].itertuples(index=False)))
