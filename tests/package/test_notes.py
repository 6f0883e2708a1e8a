"""A fit that could mislead says so, a sound one says nothing, and a note's first remedy helps."""

import numpy as np
import pandas as pd
import pytest

import nnchap
from nnchap import Network, compare, fit_classifier, fit_curve, fit_deep, fit_network, fit_neuron

from ..helpers import close
from .examples import HOUSES, blurred, dear, frame, from_r, price, rare_class, size, u

tens = np.tile(u[:10], 20)  # repeats pin down nothing between the points
apart = np.r_[np.linspace(0, 1, 50), np.linspace(9, 10, 50)]
dense, repeated = np.linspace(0, 50, 400), np.repeat(np.arange(12), 30)
normal = np.random.default_rng(0).normal(size=(250, 5))
tenth = (np.float32(u) + np.float32(0.1)) - np.float32(u)
cars = pd.DataFrame({"mpg": np.sqrt(u), "wt": u % 7})


def sine(x, noise):
    rng = np.random.default_rng(0)
    x = rng.permutation(x)
    return x, rng.normal(np.sin(1.5 * x), noise)


@pytest.mark.parametrize(
    ("fit", "words"),
    [
        # The inputs
        (lambda: fit_curve(tens, 3 * tens, 4, steps=1), "to pin down 4 neurons"),
        (lambda: fit_deep(tens, 3 * tens, steps=1), "to pin down 32 neurons"),
        (lambda: fit_curve(blurred, blurred, 30, steps=1), "to pin down 30 neurons"),
        (lambda: fit_curve(apart, 3 * apart, 12, steps=1), "too far apart"),
        (lambda: fit_neuron(np.c_[u, tenth], u, "identity"), "x2 varies by only"),
        (lambda: fit_neuron(cars, cars.mpg, "identity"), "Input mpg is the same as y"),
        (lambda: fit_network({"size": size, "k": 2 - dear}, dear), "Input k is the same as y"),
        (lambda: compare(HOUSES | {"k": np.round(price / 1e3, 4)}, "price"), "Input k is the same"),
        (lambda: fit_network(normal[:5], size[:5], 2), "With 5 columns for 5 rows"),
        # The target
        (lambda: fit_classifier(u, 0 * u, steps=10), "one class only"),
        (lambda: fit_network(frame, np.arange(60) % 3, 2), "a few whole numbers (0, 1, 2)"),
        (lambda: fit_network(normal, np.exp(normal[:, :2].sum(axis=1))), "Fit its logarithm"),
        # What the fit misses
        (lambda: fit_classifier(*rare_class(False), steps=2000), "only: it finds 0 of the 14"),
        (lambda: fit_classifier(*rare_class(True), steps=2000), "more steps, or fit_network"),
        (lambda: fit_curve(*sine(dense, 0.7), steps=1000), "clear pattern"),
        (lambda: fit_curve(*sine(repeated, 0.7)), "clear pattern"),
        (lambda: fit_network(*sine(dense, 0), 8), "Try more width"),
        # Training
        (lambda: fit_deep(*nnchap.nile(), width=2), "flat: ReLU neurons have died"),
        (lambda: fit_curve(*nnchap.wave(), 30, learning_rate=5, steps=1), "loss rose"),
        # Sound fits. The first three take the advice of a note above.
        (lambda: fit_network(tens, np.sqrt(tens), 30), ""),
        (lambda: fit_network(normal, normal[:, :2].sum(axis=1)), ""),
        (lambda: fit_network(*sine(dense, 0), 30), ""),
        (lambda: fit_network({"size": size, "k": np.r_[~dear[:1], dear[1:]]}, dear), ""),
        (lambda: fit_network(normal[:, 0], np.exp(1.5 * normal[:, 0]) - 1), ""),  # y has no log
        (lambda: fit_network(normal[:, 0], normal[:, :2] @ [0.4, 1]), ""),
        (lambda: fit_curve(*sine(np.delete(dense, np.s_[150:220]) / 20, 0.1), method="lm"), ""),
        (lambda: fit_neuron(np.c_[u % 7, 99.5 + u % 3], u % 7 + u % 3, "identity"), ""),
        (lambda: fit_network(frame, np.zeros(60), 2), ""),
        (lambda: fit_deep([0, 1, 2], [5, 5, 5]), ""),
        (lambda: fit_network(from_r("ISLR", "Hitters"), "Salary"), ""),  # one row is no pattern
    ],
)
def test_what_could_mislead_is_noted_and_nothing_else(fit, words):
    result = fit()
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
        (nnchap.xor(), {"seed": 7}, ["stalled with 2 of 4", "another seed or more width"]),
        (nnchap.xor(), {"steps": 600}, ["more steps"]),
        (nnchap.xor(), {}, []),
    ],
)
def test_a_classifier_gives_one_reason_for_its_errors(data, settings, words):
    fit = fit_classifier(*data, **settings)
    assert all(each in str(fit) for each in words)
    assert len(fit.notes) == bool(words)
    assert fit.stalled == ("stalled" in str(words))


def test_equal_starting_weights_are_visible_with_their_reason():
    start = Network([np.ones((3, 2)), np.ones((1, 3))], [np.ones(3), [1]], "sigmoid", "sigmoid")
    assert "3 of them act as 1" in str(nnchap.fit_xor(steps=5, init=start))
    start = Network([np.zeros((3, 1)), np.zeros((1, 3))], [np.zeros(3), [0]])
    assert "equal weights" in str(fit_curve(*nnchap.nile(), steps=5, init=start))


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


@pytest.mark.parametrize(("rows", "slopes", "slip"), [(80, [6, -3, 1.5], 200), (100, [3], 30)])
def test_one_wild_y_is_named_and_not_chased(rows, slopes, slip):
    good = 0
    for rng in map(np.random.default_rng, range(20)):
        X, new = rng.normal(size=(2, rows, len(slopes)))
        y = X @ slopes + rng.normal(size=rows)
        y[7] += slip
        fits = fit_network(X, y), fit_neuron(X, y, "identity")
        assert "at row 7 " in str(fits[1])
        assert "clear pattern" not in str(fits[0])
        ours, line = (np.linalg.norm(fit.network(new) - new @ slopes) for fit in fits)
        good += ours < 2 * line and "at row 7 " in str(fits[0])
    assert good >= 18
