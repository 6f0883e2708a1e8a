"""Ordinary input in any form gives the same result as clean input."""

from decimal import Decimal
from enum import Enum, StrEnum

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnchap
from nnchap import fit_curve, fit_network, fit_neuron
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
    "list": lambda v: v.tolist(),
    "tuple": tuple,
    "int": lambda v: v.astype(int),
    "uint8": lambda v: v.astype(np.uint8),
    "float32": lambda v: v.astype(np.float32),
    "decimal": lambda v: [Decimal(n) for n in v],
    "column": lambda v: v[:, None],
    "masked": np.ma.array,
    "series": lambda v: pd.Series(v, index=range(50, 40, -1)),
    "nullable": lambda v: pd.Series(v).astype("Int64"),
    "category": lambda v: pd.Series(v).astype("category"),
    "frame": lambda v: pd.DataFrame({"v": v}),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", FITS)
def test_the_container_does_not_matter(name, form):
    clean, wrap = FITS[name](x, y), FORMS[form]
    categories = form == "category" and name in ("linear", "logistic")  # as fit_neuron reads them
    for fit in [FITS[name](x if categories else wrap(x), y), FITS[name](x, wrap(y))]:
        close(fit.predict(wrap(x)), clean.predict(x), 0)
        assert fit.mse == clean.mse == np.mean((clean.predict(x) - y) ** 2)


@pytest.mark.parametrize("name", FITS)
def test_booleans_are_zeros_and_ones(name):
    assert FITS[name](x > 3, y == 1).mse == FITS[name](1.0 * (x > 3), y).mse


@pytest.mark.parametrize(
    "kind",
    [
        dict,
        Table,
        pd.DataFrame,
        pa.table,
        lambda table: pl.from_arrow(pa.table(table)),
        lambda table: pd.DataFrame(table).to_dict("records"),
    ],
)
def test_any_table_fits_and_predicts_alike_with_y_by_name(kind):
    expected = fit_network(frame[["size", "town"]], price, steps=3).predict(frame)
    fit = fit_network(kind(HOUSES), "price", steps=3)
    close(fit.predict(kind(dict(reversed(HOUSES.items())))), expected, 0)
    row = {"town": town[4], "size": size[4], "sold": np.datetime64("2020")}
    close(fit.predict(row), expected[4:5])
    line = fit_neuron(kind({"price": price, "size": size}), "price", "identity")
    close(line.predict(kind(HOUSES)), fit_neuron(size, price, "identity").predict(size), 0)


@pytest.mark.parametrize(
    "X",
    [
        frame,
        frame.astype({"town": "category"}),
        frame.assign(town=pd.Categorical(town, ["York", "Hull", "Ely", "Bath"])),
        frame.assign(town=frame.town.map({"Bath": 4, "Ely": 6, "York": 8}).astype("category")),
        frame.convert_dtypes(),
        frame.to_numpy(),
        frame.to_numpy().tolist(),
    ],
)
def test_text_becomes_the_indicator_columns_of_rs_lm(X):
    by_hand = pd.get_dummies(frame, drop_first=True)[["size", "town_Ely", "town_York", "new"]]
    fit = fit_network(X, price)
    close(fit.X, by_hand.to_numpy(float), 0)
    close(fit.predict(X), fit_network(by_hand, price).predict(by_hand), 0)
    assert fit.mse < 0.02 * price.var()
    assert fit.classes is None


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


@pytest.mark.parametrize("pair", [("no", "yes"), (False, True), (0, 1), (-1, 1), (1.5, 2.0)])
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.Categorical])
def test_two_classes_of_any_type(pair, kind):
    two = fit_network(frame, kind([pair[k] for k in dear.tolist()]), steps=15)
    assert repr(two.classes) == repr(pair)
    close(two.predict(frame), fit_network(frame, dear, steps=15).predict(frame), 0)
    assert np.mean((two.predict(frame) > 0.5) == dear) > 0.85


@pytest.mark.parametrize(("base", "mixin"), [(Enum, str), (Enum, None), (StrEnum, None)])
def test_string_enums_are_their_text(base, mixin):
    words = np.where(dear, "yes", "no").tolist()
    members = list(map(base("Answer", {"N": "no", "Y": "yes"}, type=mixin), words))
    fit = fit_network(size, members, steps=3)
    assert repr(fit.classes) == "('no', 'yes')"
    close(fit.predict(size), fit_network(size, words, steps=3).predict(size), 0)
    close(fit_network(members, price, steps=3).predict(words[:2]).shape, [2])


def tuples(table):
    return list(table.itertuples(index=False))


@pytest.mark.parametrize("b", [u % 3, u % 3 == 1, np.where(u % 3, "p", "q")])
def test_new_rows_in_any_form_are_read_by_name_or_else_in_order(b):
    table = pd.DataFrame({"c": 1, "b": b, "a": u})
    fit = fit_network(table[["a", "b"]], u + 9 * (u % 3), steps=5)
    expected, bare = fit.network(fit.X), table[["a", "b"]].to_numpy().tolist()
    series, named = [row for _, row in table.iterrows()], list(table.itertuples())
    for rows in [table, series, named, bare]:
        close(fit.predict(rows), expected, 0)
    for row in [table[4:5], series[4], named[4], bare[4], bare[4:5], pd.Series(bare[4])]:
        close(fit.predict(row), expected[4:5], 1e-12)
    for rows, names in [
        (table[["a", "c"]], "'a', 'c'"),
        (tuples(table[["c", "b"]]), "'c', 'b'"),
        (table.a[:2], "'a'"),
        (pd.Series({"B": 1, "A": 0}), "'B', 'A'"),
    ]:
        with pytest.raises(ValueError, match=rf"columns \[{names}\].*\['a', 'b'\]"):
            fit.predict(rows)


@pytest.mark.parametrize(
    ("names", "form", "refused"),
    [
        ([False, True], lambda t: t.iloc[:, ::-1], lambda t: t.iloc[:, :1]),
        (["a", "top speed"], tuples, lambda t: tuples(t.iloc[:, ::-1])),
        (list("abtt"), lambda t: t.iloc[:, [1, 0, 2, 3]], lambda t: t.iloc[:, :3]),
        (list("abtt"), tuples, lambda t: t.iloc[:, :3]),
    ],
)
def test_odd_names_are_told_apart(names, form, refused):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(60, len(names))), columns=names)
    fit = fit_neuron(table, price, "identity")
    close(fit.predict(form(table)), fit.network(table.to_numpy()), 0)
    with pytest.raises(ValueError, match="Pass the fitted ones"):
        fit.predict(refused(table))


@pytest.mark.parametrize("name", FITS)
def test_a_lone_input_is_picked_from_a_frame_or_a_row_or_comes_bare(name):
    table = pd.DataFrame({"other": -x, "v": x, "text": "a"})
    fit = FITS[name](table[["v"]], y)
    close(fit.predict(table), fit.predict(x), 0)
    for row in [table.iloc[0], 3]:
        close(fit.predict(row), fit.predict([3]), 0)
    close(FITS[name](pd.DataFrame(x), y).predict(pd.Series(x)), fit.predict(x), 0)
    with pytest.raises(ValueError, match=r"columns \['other'\].*\['v'\]"):
        fit.predict(table[["other"]])


sizes = st.integers(-100, 100).map(lambda power: 10.0**power)
origins = st.floats(-1e4, 1e4)


@given(st.sampled_from(list(FITS)), sizes, origins)
def test_the_units_of_x_do_not_matter(name, size, origin):
    moved = size * (x + origin)
    close(FITS[name](moved, y).predict(moved), FITS[name](x, y).predict(x), 1e-7)


@given(st.sampled_from(REGRESSIONS), sizes, origins)
def test_the_units_of_y_do_not_matter(name, size, origin):
    fitted = FITS[name](x, size * (y + origin)).predict(x)
    close(fitted / size - origin, FITS[name](x, y).predict(x), 1e-7)


@given(st.sampled_from(list(FITS)), st.permutations(range(len(x))))
def test_row_order_does_not_matter(name, order):
    close(FITS[name](x[order], y[order]).predict(x), FITS[name](x, y).predict(x))


@given(st.sampled_from(REGRESSIONS), st.floats(-1e9, 1e9))
def test_a_constant_y_is_fitted(name, level):
    fit = FITS[name](x, np.full(len(x), level))
    close(fit.predict([0, 4.5]), [level, level], 1e-12 * (1 + abs(level)))
    assert not fit.notes


@pytest.mark.parametrize("name", FITS)
def test_the_callers_things_are_left_alone(name):
    mine, state = [x.copy(), y.copy()], np.random.get_state()  # noqa: NPY002
    fit = FITS[name](*mine)
    fit.predict(mine[0])
    nnchap.sigmoid(mine[0])
    close(mine, [x, y], 0)
    np.testing.assert_equal(np.random.get_state(), state)  # noqa: NPY002
    before = fit.mse
    mine[1] += 1
    assert fit.mse == before


def test_the_callers_table_is_left_alone():
    table = Table(HOUSES)
    fit_network(table, "price", steps=1)
    assert [*table.items()] == [*HOUSES.items()]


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
