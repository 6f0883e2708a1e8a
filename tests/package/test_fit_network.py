"""fit_network reads a reader's own table, and says what it did with it."""

import numpy as np
import pandas as pd
import pytest

from nnchap import fit_network

from ..helpers import close

rng = np.random.default_rng(0)
frame = pd.DataFrame(
    {
        "size": rng.normal(50, 10, 90),
        "town": rng.choice(["York", "Bath", "$\\Ely$"], 90),
        "new": rng.random(90) < 0.5,
    }
)
price = (frame["size"] - 50) ** 2 / 50 + 5 * (frame.town == "York") + rng.normal(0, 0.3, 90)
dear = price > price.median()
fit = fit_network(frame, price)


def test_text_becomes_the_indicator_columns_of_rs_lm():
    by_hand = pd.get_dummies(frame, drop_first=True)[["size", "town_Bath", "town_York", "new"]]
    close(fit.X, by_hand.to_numpy(float), 0)
    close(fit.predict(frame), fit_network(by_hand, price).predict(by_hand), 0)
    assert fit.mse < 0.02 * price.var()
    assert (fit.classes, fit.notes) == (None, ())


@pytest.mark.parametrize(
    "form",
    [
        lambda X: X.astype({"town": "category"}),
        lambda X: X.assign(town=pd.Categorical(X.town, ["York", "Hull", "Bath", "$\\Ely$"])),
        lambda X: X.assign(
            town=X.town.map({"$\\Ely$": 4, "Bath": 6, "York": 8}).astype("category")
        ),
        lambda X: X.convert_dtypes(),
        lambda X: X.to_numpy(),
        lambda X: X.to_numpy().tolist(),
    ],
)
def test_the_form_of_the_table_does_not_matter(form):
    close(fit_network(form(frame), price).predict(form(frame)), fit.predict(frame), 0)


def test_new_rows_come_in_any_form():
    expected = fit.predict(frame)[3:4]
    whole = frame.assign(price=price).iloc[:, ::-1]
    for row in [whole.iloc[3:4], whole.iloc[3], frame.iloc[3].tolist(), [frame.iloc[3].tolist()]]:
        close(fit.predict(row), expected)


@pytest.mark.parametrize("pair", [("no", "yes"), (False, True), (0, 1), (-1, 1), (1.5, 2.0)])
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.Categorical])
def test_two_classes_of_any_type(pair, kind):
    two = fit_network(frame, kind([pair[k] for k in dear]), steps=15)
    assert repr(two.classes) == repr(pair)
    close(two.predict(frame), fit_network(frame, dear, steps=15).predict(frame), 0)
    assert np.mean((two.predict(frame) > 0.5) == dear) > 0.85


def test_the_summary_gives_the_penalty_and_the_class_predicted():
    assert "(chosen from the data)" in str(fit)
    loose, tight = (fit_network(frame, price, decay=decay) for decay in (0, 30))
    assert "weight decay 30 (given)" in str(tight)
    assert "effective parameters of 49" in str(tight)
    assert loose.mse < fit.mse < tight.mse
    assert "probability of 'yes'" in str(fit_network(frame, np.where(dear, "yes", "no"), steps=1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_network(frame, frame.town), "3 classes.*'Bath', 'York'"),
        (lambda: fit_network(frame, pd.Categorical(np.arange(90) % 3)), "3 classes"),
        (lambda: fit_network(frame, ["a"] * 90), "one class only, 'a'"),
        (lambda: fit_network(frame, price > -99), "one class only, True"),
        (lambda: fit_network(frame, price[:5]), "different lengths: 90 and 5"),
        (lambda: fit_network(frame[:0], price[:0]), "empty"),
        (
            lambda: fit_network(frame.assign(town="York")[["town"]], price),
            "No input is left.*constant",
        ),
        (lambda: fit.predict(frame.assign(town="Hull")), "'town'.*'Hull'.*not seen.*'York'"),
        (lambda: fit.predict(frame.assign(size="big")), "'size'.*'big'"),
        (lambda: fit.predict(frame.drop(columns="town")), "Pass the fitted ones"),
        (lambda: fit.predict([[50, "York"]]), "2 column.*takes 3"),
        (lambda: fit_network(frame, price, decay=-1), 'decay must be "auto" or'),
        (lambda: fit_network(frame, price, decay="none"), 'decay must be "auto" or'),
        (lambda: fit_network([f"id{k}" for k in range(9000)], range(9000)), "fewer categories"),
    ],
)
def test_what_cannot_be_fitted_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    ("X", "y", "note"),
    [
        (frame, np.arange(90) % 3, "a few whole numbers (0, 1, 2)"),
        (frame, np.zeros(90), "y is constant"),
        ([0, 0, 0, 1, 1, 1] * 9, [0.5, 2, 7] * 18, "shrunk to a constant"),
    ],
)
def test_what_could_mislead_is_noted(X, y, note):
    assert note in str(fit_network(X, y, 2))


@pytest.mark.parametrize("y", [price, np.where(dear, "$\\dear$", "_cheap")])
@pytest.mark.parametrize("names", [["size"], ["town"], ["size", "new"], ["size", "town", "new"]])
def test_any_inputs_can_be_plotted(names, y):
    assert fit_network(frame[names], y, steps=5).plot().png()


def test_the_plot_ranks_the_inputs_by_name():
    X = pd.DataFrame(rng.normal(size=(200, 12)), columns=list("abcdefghijkl"))
    bars = fit_network(X, 3 * X.k + X.c**2, 3).plot().axes[1]
    assert [label.get_text() for label in bars.get_yticklabels()][-2:] == ["c", "k"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_sine_with_more_swings_than_neurons_gets_advice_that_works(seed):
    x = np.linspace(0, 50, 400)
    y = np.sin(1.5 * x)
    assert "more width" in " ".join(fit_network(x, y, seed=seed).notes)
    wider = fit_network(x, y, width=30, seed=seed)
    assert wider.mse < 0.02 * y.var()
    assert not wider.notes
