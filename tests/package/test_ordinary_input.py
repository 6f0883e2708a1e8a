"""Ordinary input in any form gives the same result as clean input."""

from decimal import Decimal
from enum import Enum

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnchap
from nnchap import fit_curve, fit_network, fit_neuron
from nnchap._arrays import magnitudes
from nnchap.table.table import Table

from ..helpers import close
from .examples import HOUSES, dear, frame, price, size, town, u

x = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3])
y = np.array([1.0, 0, 0, 1, 1, 1, 0, 0, 1, 0])

FITS = {
    "linear": lambda x, y: fit_neuron(x, y, "identity"),
    "gd": lambda x, y: fit_curve(x, y, 4, steps=60),
    "lm": lambda x, y: fit_curve(x, y, 4, method="lm", steps=5),
    "deep": lambda x, y: nnchap.fit_deep(x, y, 3, 2, steps=5),
    "logistic": fit_neuron,
    "classifier": lambda x, y: nnchap.fit_classifier(x, y, steps=60),
}
REGRESSIONS = ["linear", "gd", "lm", "deep"]
FORMS = {
    "tuple": lambda v: tuple(v.tolist()),
    "uint8": lambda v: v.astype(np.uint8),
    "decimal": lambda v: [Decimal(n) for n in v],
    "masked column": lambda v: np.ma.array(v[:, None]),
    "nullable series": lambda v: pd.Series(v, index=range(50, 40, -1), dtype="Int64"),
    "frame": lambda v: pd.DataFrame({"v": v}),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", FITS)
def test_the_container_does_not_matter(name, form):
    clean, wrap = FITS[name](x, y), FORMS[form]
    for fit in [FITS[name](wrap(x), y), FITS[name](x, wrap(y)), FITS[name](x, y == 1)]:
        close(fit.predict(wrap(x)), clean.predict(x), 0)
        assert fit.mse == clean.mse == np.mean((clean.predict(x) - y) ** 2)


def records(table):
    return pd.DataFrame(table).to_dict("records")


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pa.table, records])
def test_any_table_fits_and_predicts_alike_with_y_by_name(kind):
    expected = fit_network(frame[["size", "town"]], price, steps=3).predict(frame)
    fit = fit_network(kind(HOUSES), "price", steps=3)
    close(fit.predict(kind(dict(reversed(HOUSES.items())))), expected, 0)
    row = {"town": town[4], "size": size[4], "sold": np.datetime64("2020")}
    close(fit.predict(row), expected[4:5])


CODED = frame.assign(town=frame.town.map({"Bath": 4, "Ely": 6, "York": 8}).astype("category"))


@pytest.mark.parametrize("X", [frame, CODED, frame.convert_dtypes(), frame.to_numpy().tolist()])
def test_text_becomes_the_indicator_columns_of_rs_lm(X):
    by_hand = pd.get_dummies(frame, drop_first=True)[["size", "town_Ely", "town_York", "new"]]
    fit = fit_network(X, price)
    close(fit.X, by_hand.to_numpy(float), 0)
    close(fit.predict(X), fit.network(fit.X), 0)
    assert fit.mse < 0.02 * price.var()


WARDS = [None, *(str(k % 12) for k in range(59))]


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"ward": pd.Categorical(WARDS)}),
        pl.DataFrame({"ward": pl.Series(WARDS, dtype=pl.Categorical)}),
        pl.DataFrame({"ward": pl.Series(WARDS, dtype=pl.Enum(WARDS[1:13]))}),
        pa.table({"ward": pa.array(WARDS).cast(pa.int64()).dictionary_encode()}),
    ],
)
def test_each_librarys_categories_stay_categories(table):
    fit = fit_neuron(table, price, "identity")
    means = pd.Series(price).groupby(np.array(WARDS, str)).transform("mean")
    close(fit.predict(table), means.to_numpy())


ANSWERS = list(Enum("Answer", {"N": "no", "Y": "yes"}))


@pytest.mark.parametrize("pair", [("no", "yes"), (False, True), (-1, 1), (1.5, 2.0), ANSWERS])
@pytest.mark.parametrize("kind", [list, np.array, pd.Categorical])
def test_two_classes_of_any_type(pair, kind):
    two = fit_network(frame, kind([pair[k] for k in dear.tolist()]), steps=15)
    assert repr(two.classes) == repr(("no", "yes") if pair is ANSWERS else pair)
    close(two.predict(frame), fit_network(frame, dear, steps=15).predict(frame), 0)
    assert np.mean((two.predict(frame) > 0.5) == dear) > 0.85


def test_new_rows_in_any_form_are_read_by_name_or_else_in_order():
    table = pd.DataFrame({"c": 1, "b": np.where(u % 3, "p", "q"), "a": u})
    fit = fit_network(table[["a", "b"]], u + 9 * (u % 3), steps=5)
    series, named = [row for _, row in table.iterrows()], list(table.itertuples())
    for rows in [series, named, table[["a", "b"]].to_numpy().tolist()]:
        close(fit.predict(rows), fit.network(fit.X), 0)
        close(fit.predict(rows[4]), fit.network(fit.X[4]))
    close(fit.predict(pd.Series(rows[4])), fit.network(fit.X[4]))
    with pytest.raises(ValueError, match=r"columns \['B', 'A'\].*\['a', 'b'\]"):
        fit.predict(pd.Series({"B": 1, "A": 0}))


@pytest.mark.parametrize(("names", "order"), [([False, True], [1, 0]), ("abtt", [1, 0, 2, 3])])
def test_odd_names_are_told_apart(names, order):
    table = pd.DataFrame(np.random.default_rng(1).random((60, len(names))), columns=list(names))
    fit = fit_neuron(table, price, "identity")
    for rows in [table.iloc[:, order], list(table.itertuples(index=False))]:
        close(fit.predict(rows), fit.network(table.to_numpy()), 0)
    with pytest.raises(ValueError, match="Pass the fitted ones"):
        fit.predict(table.iloc[:, :-1])


@pytest.mark.parametrize("name", FITS)
def test_a_lone_input_is_picked_from_a_frame_or_a_row_or_comes_bare(name):
    table = pd.DataFrame({"other": -x, "v": x, "text": "a"})
    fit = FITS[name](table[["v"]], y)
    for new, values in [(table, x), (table.v, x), (table.iloc[0], [3]), (3, [3])]:
        close(fit.predict(new), fit.predict(values), 0)


sizes = st.integers(-100, 100).map(lambda power: 10.0**power)
origins = st.floats(-1e4, 1e4)


@given(st.sampled_from(list(FITS)), sizes, origins, st.permutations(range(len(x))))
def test_the_units_of_x_and_the_order_of_rows_do_not_matter(name, size, origin, order):
    moved = size * (x + origin)
    close(FITS[name](moved[order], y[order]).predict(moved), FITS[name](x, y).predict(x), 1e-7)


@given(st.sampled_from(REGRESSIONS), sizes, origins)
def test_the_units_of_y_do_not_matter(name, size, origin):
    fitted = FITS[name](x, size * (y + origin)).predict(x)
    close(fitted / size - origin, FITS[name](x, y).predict(x), 1e-7)


def test_rounding_goes_by_a_columns_largest_value_but_spares_exact_whole_numbers():
    X = np.array([[1, 1, 1], [-3.5, 2**52, -(2**53)]])
    assert magnitudes(X).tolist() == [3.5, 0, 2**53]


@given(st.sampled_from(REGRESSIONS), st.floats(-1e9, 1e9))
def test_a_constant_y_is_fitted(name, level):
    fit = FITS[name](x, np.full(len(x), level))
    close(fit.predict([0, 4.5]), [level, level], 1e-12 * (1 + abs(level)))
    assert not fit.notes


@pytest.mark.parametrize("name", FITS)
def test_the_callers_things_are_left_alone(name):
    table, state = Table({"x": x.copy(), "y": y.copy()}), np.random.get_state()  # noqa: NPY002
    fit = FITS[name](table, "y")
    fit.predict(table["x"])
    nnchap.sigmoid(table["x"])
    np.testing.assert_equal(table, {"x": x, "y": y})
    np.testing.assert_equal(np.random.get_state(), state)  # noqa: NPY002
    table["y"] += 1
    assert fit.mse == FITS[name](x, y).mse


@given(st.integers(0, 2**31 - 2))
def test_a_seed_repeats_and_another_differs(seed):
    first, again, other = (fit_curve(x, y, 3, s, steps=5).mse for s in (seed, seed, seed + 1))
    assert first == again != other


def test_whole_numbers_come_in_several_types():
    assert nnchap.fit_xor(3.0, np.int64(2), 1e2).mse == nnchap.fit_xor(3, 2, 100).mse


def test_training_continues_from_a_given_network_without_changing_it():
    year, flow = nnchap.nile()
    half = fit_curve(year, flow, 5, steps=50)
    before = half.mse
    whole = fit_curve(year, flow, init=half.network, steps=50)
    assert whole.mse == pytest.approx(fit_curve(year, flow, 5, steps=100).mse, rel=1e-9)
    assert half.mse == before
