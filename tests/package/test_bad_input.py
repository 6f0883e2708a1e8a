"""Bad input gets an error that names the argument, the cause and the remedy."""

import numpy as np
import pandas as pd
import pytest

import nnchap
from nnchap import Network, compare, fit_classifier, fit_curve, fit_deep, fit_network, fit_neuron
from nnchap.labs import CurveLab, DepthLab, NeuronLab, OverfitLab, XorLab
from nnchap.surveys import descent_errors, solves_xor

from .examples import frame, price, size

x, y = [0, 1, 2, 3], [0, 1, 1, 0]
BAD = (ValueError, TypeError)
xor, houses = nnchap.fit_xor(steps=1), fit_network(frame, price, steps=1)
rates = fit_neuron({"rate": size}, price, "identity")


@pytest.mark.parametrize("fit", [fit_neuron, fit_classifier, fit_curve, fit_deep, CurveLab])
@pytest.mark.parametrize(
    ("inputs", "targets", "message"),
    [
        ([0, 1, np.nan, 3], y, r"x has a missing value \(NaN\) at row 2.*Drop or fill"),
        (x, [0, np.inf, 1, -np.inf], r"y has an infinite value \(inf\) at row 1.*1 more"),
        (x, pd.array([True, False, None, True]), "y has a missing value.*row 2"),
        (np.ma.masked_equal(x, 3), y, "x has a missing value.*row 3"),
        (list(np.ma.masked_equal(np.c_[x], 3)), y, "x has a missing value.*row 3"),
        ([], [], "x is empty.*at least one"),
        (x, y[:3], "x and y have different lengths: 4 and 3"),
        ([5, 5, 5, 5], y, "x is constant.*two different values"),
        ([0, 1, "two", 3], y, "x must be.*row 2.*'two'.*Convert"),
        ([0, 1, 2, 3j], y, "x must be.*real numbers.*complex"),
        (pd.date_range("2000", periods=4), y, "x holds dates.*years"),
        ([[0], [1, 2], [3], [4]], y, "x has rows of different lengths"),
        (np.zeros((4, 1, 1)), y, r"x has shape \(4, 1, 1\)"),
        (x, np.eye(4), "y has 4 columns.*one column"),
        ([0, 1, 2, 1e200], y, "x has 1e\\+200 at row 3.*Rescale"),
        (np.arange(1_000_001), np.zeros(1_000_001), "1,000,001 rows.*sample"),
    ],
)
def test_bad_data(fit, inputs, targets, message):
    with pytest.raises(BAD, match=f"(?i){message}"):
        fit(inputs, targets)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"width": 0}, "width must be a whole number from 1 to 10,000, not 0"),
        ({"width": 2.5}, "width must be a whole number.*2.5"),
        ({"width": True}, "width must be a whole number.*True"),
        ({"seed": 2**31}, "seed must be a whole number from 0 to 2,147,483,647"),
        ({"steps": -1}, "steps must be a whole number from 0"),
        ({"learning_rate": -0.1}, "learning_rate must be positive.*-0.1"),
        ({"learning_rate": np.nan}, "learning_rate must be a finite number"),
        ({"activation": "gelu"}, "activation 'gelu'.*'identity', 'sigmoid', 'tanh', 'relu'"),
        ({"method": "adam"}, "method 'adam'.*'gd', 'lm'"),
        ({"init": "zeros"}, "init 'zeros'.*'spread', 'normal'"),
        ({"init": Network([[[1, 1]]], [[0]])}, r"init is Network\(2-1.*1 input"),
        *(({"decay": decay}, "decay must be") for decay in [-1, np.inf, 1e200, "auto", None]),
        ({"standardize": "no"}, "standardize must be True or False"),
    ],
)
def test_bad_settings(setting, message):
    with pytest.raises(BAD, match=message):
        fit_curve(x, y, **setting)


WRONG_VALUES = [
    # Tables and classes
    (lambda: fit_curve(*nnchap.xor()), "x has 2 columns.*fit_network"),
    (
        lambda: fit_neuron(x, [-1, 1, 1, -1]),
        "y must hold.*0 and 1.*are -1, 1. Recode.*identity",
    ),
    (lambda: fit_classifier(x, list("abab")), "labels are 'a', 'b'. Recode.*fit_network"),
    (lambda: fit_neuron(x, list("abca")), "3 classes.*labels are 'a', 'b', 'c'. Recode"),
    (lambda: fit_network(frame, pd.Categorical(np.arange(60) % 3)), "3 classes"),
    (lambda: fit_network(frame, price > -99), "one class only, True"),
    (lambda: fit_network({"town": ["York"] * 60}, price), "No input is left.*constant"),
    (lambda: fit_network([f"id{k}" for k in range(9000)], range(9000)), "fewer categories"),
    (lambda: fit_classifier({"age": [1, 2, None, 4]}, y), "Column 'age' of X has a missing value"),
    (lambda: fit_network(x, pd.Series(["yes", "no", None, "no"])), "y has a missing value.*row 2"),
    (lambda: fit_curve([0, 1e-310], [0, 1]), "span only 1e-310. Rescale"),
    (lambda: fit_curve([0.3, 0.1 + 0.2], [0, 1]), "constant, up to rounding.*subtract its mean"),
    (lambda: fit_neuron([0, 1e-299], [0, 1e20], "identity"), "too large to store. Rescale"),
    (lambda: fit_neuron({"a": x, "b": x[:3]}, y), "'b' of X has 3 row.*first column has 4"),
    (lambda: fit_neuron({"a": x, "b": y}, "B"), r"'B', but no columns.*\['a', 'b'\]"),
    (lambda: fit_neuron(pd.DataFrame(np.c_[x, y], columns=["t", "t"]), "t"), "2 columns of X"),
    (lambda: nnchap.read_table(__file__, sheet=1), "has no sheets"),
    # New rows
    (lambda: xor.predict(np.ones((5, 3))), r"3 column.*takes 2.*\(n, 2\)"),
    (lambda: xor.predict([[0, np.nan]]), "'x2' has a missing value.*row 0"),
    (lambda: houses.predict(frame.assign(town="Hull")), "'town'.*'Hull'.*not seen.*'York'"),
    (lambda: houses.predict(frame.assign(size="big")), "'size'.*'big'"),
    (lambda: rates.predict({"rate": "7%"}), "'rate' had no % signs"),
    (lambda: rates.predict(nnchap.read_table("rate\n€7\n")), "'rate' had no € signs"),
    (lambda: rates.network(np.ones((5, 2))), "2 column.*network takes 1"),
    # Training
    (lambda: fit_neuron(x, y, "tanh"), "'sigmoid', 'identity'"),
    (lambda: fit_network(x, y, decay=-1), 'decay must be "auto" or'),
    (lambda: fit_curve(*nnchap.wave(), learning_rate=5), r"at step \d+ with learning_rate=5\b"),
    (lambda: fit_curve(*nnchap.wave(), learning_rate=1e300), r"diverged.*learning_rate=1e\+300\b"),
    (lambda: fit_curve(*nnchap.wave(), 250), r"diverged at step \d+"),
    (lambda: descent_errors(*nnchap.wave(), 300, [1]), "width=300.*smaller width"),
    (lambda: solves_xor(2, []), "seeds must hold"),
    # Networks
    (lambda: rates.network.hidden(x), "no hidden layer"),
    (lambda: Network([[[1], [1]], [[1]]], [[0, 0], [0]]), r"weights\[1\].*2 neurons"),
    (lambda: nnchap.interpolant(np.sin, 1, 1, 4), "a must be less than b"),
    (lambda: nnchap.interpolant(np.log, 0, 1, 4), r"f\(0\) is -inf. Choose a domain"),
    (lambda: nnchap.count_pieces(xor.network), "relu"),
    # Labs
    (lambda: XorLab(widht=3), "Unknown setting 'widht'.*'width'"),
    (lambda: setattr(XorLab(), "widht", 3), "Unknown setting 'widht'.*'width'"),
    (lambda: XorLab(width=9), "width must be a whole number from 1 to 8"),
    (lambda: XorLab(points=[[0, 0, 0.5]]), "class, 0 or 1"),
    (lambda: XorLab(data="own").fit, "points is empty"),
    (lambda: NeuronLab(w1=11), "w1 must be from -10 to 10"),
    (lambda: DepthLab(weights="x"), "'built', 'trained'"),
    (lambda: CurveLab(np.log), r"f\(-2\) is nan. Choose a domain.*-2 to 2"),
    (lambda: CurveLab(*nnchap.wave(2001)), "up to 2,000 rows"),
    (lambda: OverfitLab(decay=101), "decay must be from 0 to 100"),
    (lambda: CurveLab(decay=np.nan), "decay must be a finite number"),
]
WRONG_TYPES = [
    (lambda: fit_classifier(list("abab"), y), "holds 'a'.*fit_network"),
    (lambda: fit_network(x, "mpg"), r"not its name. Pass table\['mpg'\]"),
    (lambda: compare("houses.csv", "price"), r"read_table\('houses.csv'\)"),
    (lambda: nnchap.read_table(frame), "path, or pasted text, not a DataFrame"),
    (lambda: solves_xor(2, 20, 10), r"seeds must be a list or range.*not 20"),
    (lambda: nnchap.interpolant(3, 0, 1, 4), "f must be a function"),
    (lambda: CurveLab(x), "both x and y"),
    (lambda: CurveLab(abs, target="jump"), "one target"),
    (lambda: CurveLab(domain=(0, 10)), r"CurveLab\(np.sin, domain=\(0, 10\)\)"),
]


@pytest.mark.parametrize(("call", "message"), WRONG_VALUES + WRONG_TYPES)
def test_other_mistakes(call, message):
    with pytest.raises(TypeError if (call, message) in WRONG_TYPES else ValueError, match=message):
        call()
