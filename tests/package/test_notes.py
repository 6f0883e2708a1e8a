"""A fit that could mislead says so, a sound one says nothing, and a note's first remedy helps."""

import numpy as np
import pandas as pd
import pytest

import nnchap
from nnchap import Network, compare, fit_classifier, fit_curve, fit_deep, fit_network, fit_neuron
from nnchap.fitting import diagnosis, notes
from nnchap.fitting.data import standardized
from nnchap.table.prepare import prepare

from ..helpers import close
from .examples import HOUSES, blurred, dear, frame, from_r, price, rare_class, size, u

tens = np.tile(u[:10], 20)  # repeats pin down nothing between the points
apart = np.r_[np.linspace(0, 1, 50), np.linspace(9, 10, 50)]
dense, repeated = np.linspace(0, 50, 400), np.repeat(np.arange(12), 30)
swings = dense, np.sin(1.5 * dense)
tenth = (np.float32(u) + np.float32(0.1)) - np.float32(u)
cars = pd.DataFrame({"mpg": np.sqrt(u), "wt": u % 7})


def sine(x, noise):
    rng = np.random.default_rng(0)
    x = rng.permutation(x)
    return x, rng.normal(np.sin(1.5 * x), noise)


def error(fit, X, truth):
    """By the bare network, since `predict` warns of the few new rows that lie far out."""
    return np.sqrt(np.mean((fit.network(X) - truth) ** 2))


@pytest.mark.parametrize(
    ("fit", "words"),
    [
        # The inputs
        (lambda: fit_curve(tens, 3 * tens, 30, steps=1), "cannot pin down 30 neurons"),
        (lambda: fit_deep(tens, 3 * tens, steps=1), "cannot pin down 32 neurons"),
        (lambda: fit_curve(blurred, blurred, 30, steps=1), "10 different values of x cannot pin"),
        (lambda: fit_curve(apart, 3 * apart, steps=1), "No x lies between 1 and 9"),
        (lambda: fit_neuron(np.c_[u, tenth], u, "identity"), "x2 repeats a few values"),
        (lambda: fit_neuron(np.c_[u, 2460000.5 + u % 3], u, "identity"), "x2 repeats a few values"),
        (
            lambda: fit_classifier(np.c_[u / 50, 0 * u + 1], u > 24, steps=1, standardize=False),
            "x2 is constant, but with standardize=False",
        ),
        (lambda: fit_network(cars, cars.mpg), "Input mpg is the same as y"),
        (lambda: fit_neuron(cars, cars.mpg, "identity"), "Input mpg is the same as y"),
        (lambda: compare(HOUSES | {"k": np.round(price / 1e3, 4)}, "price"), "Input k is the same"),
        # The target
        (lambda: fit_classifier(u, 0 * u, steps=10), "one class only"),
        (lambda: fit_network(frame, np.arange(60) % 3, 2), "a few whole numbers (0, 1, 2)"),
        (lambda: fit_network(frame, np.zeros(60), 2), "y is constant"),
        # What the fit misses
        (lambda: fit_classifier(*rare_class(False), steps=2000), "only: it finds 0 of the 14"),
        (lambda: fit_classifier(*rare_class(True), steps=2000), "The fit predicts one class only"),
        (lambda: fit_curve(*sine(dense, 0), steps=1000), "clear pattern"),
        (lambda: fit_curve(*sine(dense, 0.7), steps=1000), "clear pattern"),
        (lambda: fit_curve(*sine(repeated, 0)), "clear pattern"),
        (lambda: fit_curve(*sine(repeated, 0.7)), "clear pattern"),
        (lambda: fit_network([0, 0, 0, 1, 1, 1] * 9, [0.5, 2, 7] * 18, 2), "shrunk to a constant"),
        # Training
        (lambda: fit_deep(*nnchap.nile(), width=2), "flat: ReLU neurons have died"),
        (lambda: fit_curve(*nnchap.wave(), 30, learning_rate=5, steps=1), "loss rose"),
        # Sound fits. In the last two, one row makes no pattern in the residuals.
        (lambda: fit_network(frame, price), ""),
        (lambda: fit_deep([0, 1, 2], [5, 5, 5]), ""),
        (lambda: fit_network(from_r("ISLR", "Hitters"), "Salary"), ""),
        (lambda: fit_network(from_r("datasets", "airquality"), "Ozone"), ""),
    ],
)
def test_what_could_mislead_is_noted_and_nothing_else(fit, words):
    result = fit()
    assert words in " ".join(result.notes)
    assert words in " ".join(str(result).split())
    assert bool(result.notes) == bool(words)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("repeats", [1, 10])
def test_noise_in_the_residuals_is_no_pattern(seed, repeats):
    x = np.repeat(np.linspace(0, 50, 400 // repeats), repeats)
    noise = np.sort(np.random.default_rng(seed).standard_t(3, (400 // repeats, repeats))).ravel()
    assert fit_curve(x, x / 50 + noise, 3, method="lm").notes == ()


def overlapping(seed):
    y = np.arange(100) % 2
    return np.random.default_rng(seed).normal(y + y, size=(2, 100)).T, y


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        (([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]), {}, ["classes may overlap"]),
        *((overlapping(seed), {}, ["classes may overlap"]) for seed in range(4)),
        (nnchap.rings(), {}, ["stalled"]),
        (nnchap.moons(), {}, ["stalled"]),
        (nnchap.xor(), {"seed": 7}, ["stalled with 2 of 4", "another seed or more width"]),
        (nnchap.xor(), {"steps": 600}, ["more steps"]),
        (nnchap.xor(), {}, []),
    ],
)
def test_a_classifier_gives_one_reason_for_its_errors(data, settings, words):
    fit = fit_classifier(*data, **settings)
    assert all(each in str(fit) for each in words)
    assert bool(fit.notes) == bool(words)
    assert fit.stalled == ("stalled" in str(words))
    assert ("overlap" in str(fit)) == ("overlap" in str(words))


@pytest.mark.parametrize("level", [0, 0.5])
def test_equal_starting_weights_are_visible_with_their_reason(level):
    def start(inputs, *activations):
        weights = [np.full((3, inputs), level), [[level] * 3]]
        return Network(weights, [[level] * 3, [level]], *activations)

    classifier = nnchap.fit_xor(steps=500, init=start(2, "sigmoid", "sigmoid"))
    for fit in [classifier, fit_curve(*nnchap.nile(), steps=50, init=start(1, "tanh"))]:
        assert "equal weights" in str(fit)
        assert "3 of them act as 1" in str(fit)
        close(np.ptp(fit.network.hidden(fit.X), axis=1), 0 * fit.y)


@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        *((nnchap.xor()[0], y, y) for y in [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 1]]),
        ([0, 0, 0, 1, 1], [0, 1, 1, 1, 1], [2 / 3, 2 / 3, 2 / 3, 1, 1]),
    ],
)
def test_classes_that_are_separable_even_in_part_warn_and_still_classify(X, y, expected):
    with pytest.warns(UserWarning, match="separable.*not finite"):
        fit = fit_neuron(X, y)
    close(fit.predict(X), expected, 1e-6)
    assert "not finite" in str(fit)


@pytest.mark.parametrize("y_codes", [(1, 2), ("no", "yes"), (True, False)])
@pytest.mark.parametrize("x_codes", [(2, 1), ("well", "ill")])
def test_classes_left_among_the_inputs_are_noted_however_coded(x_codes, y_codes):
    y, copy = [y_codes[int(k)] for k in dear], [x_codes[int(k)] for k in dear]
    assert "copy is the same as y" in str(fit_network({"size": size, "copy": copy}, y, steps=1))
    copy[0] = x_codes[int(not dear[0])]
    assert "the same as" not in str(fit_network({"size": size, "copy": copy}, y, steps=1))


@pytest.mark.parametrize(("step", "words"), [(0.9e-4, "repeats a few"), (0.9e-10, "gets weight 0")])
def test_rounding_is_suspected_up_to_its_threshold(step, words):
    for factor, noted in [(1, True), (1.25, False)]:
        x = 1 + factor * step * (np.arange(60) % 2)
        assert (words in str(fit_neuron(np.c_[size, x], price, "identity"))) == noted


@pytest.mark.parametrize(
    ("miss", "spread", "wild"), [(12.1, 1, [0]), (11.9, 1, []), (20, 6.2, [0]), (20, 6.3, [])]
)
def test_a_row_is_wild_if_it_is_both_far_and_weighty(miss, spread, wild):
    residuals = np.r_[miss, 0, 0, np.tile([-1, 1], 49), -1]
    assert diagnosis.wild_rows(residuals, np.tile([-spread, spread], 51)) == wild


@pytest.mark.parametrize(("top", "shift", "noted"), [(6.1, 0, 1), (5.9, 0, 0), (9, -1, 0)])
def test_skew_is_noted_past_its_threshold_if_y_has_a_logarithm(top, shift, noted):
    y = np.repeat([1, 2, top], 10) + shift
    assert len(notes.of_tails(standardized(prepare(np.arange(30), y)), 0 * y)) == noted


@pytest.mark.parametrize(("columns", "noted"), [(200, True), (60, True), (59, False)])
def test_as_many_columns_as_rows_is_noted(columns, noted):
    rng = np.random.default_rng(0)
    fit = fit_network(rng.normal(size=(60, columns)), rng.random(60) < 0.5, 2)
    assert (f"With {columns} columns for 60 rows" in str(fit)) == noted
    assert "classified correctly on the training rows" in str(fit)


@pytest.mark.parametrize(("share", "noted"), [(0.055, 1), (0.045, 0)])
def test_a_pattern_is_noted_past_its_threshold(share, noted):
    x = np.linspace(-1, 1, 1000)
    ripple = np.sqrt(2 * share) * np.cos(10 * np.pi * x)
    slope = np.sqrt(1 - share)
    data = standardized(prepare(x, slope * x / x.std() + ripple))
    assert len(notes.of_residuals(data, Network([[[slope]]], [[0]]), "")) == noted


@pytest.mark.parametrize(("slope", "noted"), [(0.049, 1), (0.051, 0)])
def test_a_flat_fit_is_noted_past_its_threshold(slope, noted):
    data = standardized(prepare(*nnchap.wave()))
    assert len(notes.of_shrinkage(data, Network([[[slope]]], [[0]]))) == noted


def test_too_many_neurons_are_noted_past_the_threshold_and_the_advice_helps():
    x, between = np.arange(12), np.arange(11) + 0.5
    fits = {width: fit_curve(x, 3 * x, width, method="lm") for width in (4, 5, 30)}
    assert fits[4].notes == ()
    assert "Try fit_network" in fits[5].notes[0]
    advised = fit_network(x, 3 * x, width=30)
    assert error(advised, between, 3 * between) < error(fits[30], between, 3 * between) / 10


@pytest.mark.parametrize(("gap", "noted"), [(0.26, True), (0.24, False)])
def test_a_gap_is_noted_past_its_threshold_and_a_smaller_width_helps(gap, noted):
    x = np.r_[np.linspace(0, 0.4, 60), np.linspace(0.4 + gap, 1, 60)]
    wide, narrow = (fit_curve(x, x, width, method="lm") for width in (30, 4))
    assert ("No x lies between" in str(wide)) == noted
    inside = np.linspace(0.4, 0.4 + gap)
    assert error(narrow, inside, inside) < error(wide, inside, inside)


@pytest.mark.parametrize(
    ("data", "widths", "seed", "bound"),
    [(nnchap.wave(), (3, 12), 1, 0.01), *((swings, (8, 30), seed, 0.02) for seed in (1, 2, 3))],
)
def test_more_width_removes_a_pattern(data, widths, seed, bound):
    narrow, wide = (fit_network(*data, width, seed) for width in widths)
    assert "more width" in narrow.notes[0]
    assert wide.notes == ()
    assert wide.mse < bound * narrow.mse


def test_a_lognormal_y_gets_advice_that_helps():
    rng = np.random.default_rng(13)
    X = rng.normal(size=(5250, 5))
    y = np.exp(X[:, 0] + X[:, 1] / 2 + 0.5 * rng.normal(size=5250))
    plain, logged = fit_network(X[:250], y[:250]), fit_network(X[:250], np.log(y[:250]))
    assert "its logarithm" in plain.notes[0]
    assert logged.notes == ()
    misses = np.exp(logged.network(X[250:])) - y[250:]
    assert np.sqrt(np.mean(misses**2)) < 0.8 * error(plain, X[250:], y[250:])


def slipped_plane(rng):
    X = rng.uniform(0, 10, (1080, 3))
    truth = 20 + X @ [2, -1, 0.5]
    y = truth[:80] + rng.normal(size=80)
    y[7] *= 10
    return X[:80], y, X[80:], truth[80:]


def raised_line(rng):
    x = rng.normal(size=1100)
    y = x + 0.3 * rng.normal(size=1100)
    y[7] += 10
    return x[:100], y[:100], x[100:], y[100:]


@pytest.mark.parametrize("make", [slipped_plane, raised_line])
def test_one_wild_y_is_named_and_not_chased(make):
    good = 0
    for seed in range(20):
        X, y, *new = make(np.random.default_rng(seed))
        fit, line = fit_network(X, y), fit_neuron(X, y, "identity")
        assert "at row 7 " in str(line)
        assert "more width, more steps" not in str(fit)
        good += error(fit, *new) < 2 * error(line, *new) and "at row 7 " in str(fit)
    assert good >= 18


def test_dropping_the_wild_row_helps():
    X, y, *new = slipped_plane(np.random.default_rng(0))
    mended = fit_network(np.delete(X, 7, 0), np.delete(y, 7))
    assert error(mended, *new) < error(fit_network(X, y), *new) / 5
    assert mended.notes == ()
