"""Ordinary input in any form gives the same result as clean input."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnchap

from ..helpers import close

x = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3])
y = np.array([1.0, 0, 0, 1, 1, 1, 0, 0, 1, 0])

FITS = {
    "linear": lambda x, y: nnchap.fit_neuron(x, y, "identity"),
    "gd": lambda x, y: nnchap.fit_curve(x, y, 4, steps=60),
    "lm": lambda x, y: nnchap.fit_curve(x, y, 4, method="lm", steps=5),
    "deep": lambda x, y: nnchap.fit_deep(x, y, 3, 2, steps=5),
    "logistic": nnchap.fit_neuron,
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


def test_frames_are_matched_by_column_name():
    frame = pd.DataFrame({"a": x, "b": x % 2 == 0})
    fit = nnchap.fit_neuron(frame, y, "identity")
    expected = fit.predict(frame.to_numpy(float))
    close(fit.predict(frame[["b", "a"]]), expected, 0)
    close(fit.predict(frame.iloc[2][["b", "a"]]), expected[2:3], 1e-12)
    with pytest.raises(ValueError, match=r"columns \['a', 'c'\].*\['a', 'b'\]"):
        fit.predict(frame.rename(columns={"b": "c"}))


@pytest.mark.parametrize("name", FITS)
def test_a_fitted_column_is_picked_from_a_whole_frame(name):
    frame = pd.DataFrame({"other": -x, "v": x, "text": "a"})
    fit = FITS[name](frame[["v"]], y)
    close(fit.predict(frame), fit.predict(x), 0)
    with pytest.raises(ValueError, match=r"columns \['other'\].*\['v'\]"):
        fit.predict(frame[["other"]])


def test_a_series_is_not_mistaken_for_a_row_of_an_unnamed_frame():
    fit = nnchap.fit_neuron(pd.DataFrame(x), y, "identity")
    close(fit.predict(pd.Series(x)), fit.predict(x), 0)


def test_a_plot_shows_column_names_as_plain_text():
    names = [r"$\cost$ in $", "age"]
    figure = nnchap.fit_classifier(pd.DataFrame(np.c_[x, x % 2], columns=names), y, steps=1).plot()
    assert figure.png()
    assert [figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()] == names
    assert not figure.axes[0].xaxis.label.get_parse_math()


def test_one_point_gives_one_prediction():
    close(FITS["gd"](x, y).predict(3), FITS["gd"](x, y).predict([3]), 0)
    assert nnchap.fit_xor(steps=1).predict([0, 1]).shape == (1,)


@pytest.mark.parametrize("method", ["gd", "lm"])
def test_years_and_large_values_fit_as_well_as_scaled_ones(method):
    u, v = nnchap.wave(100)
    years = np.arange(1871, 1971)
    fit = nnchap.fit_curve(years, 1e8 + 1e6 * v, method=method)
    close((fit.predict(years) - 1e8) / 1e6, nnchap.fit_curve(u, v, method=method).predict(u), 1e-7)
    assert fit.mse < 0.003 * 1e12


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


@given(st.integers(0, 2**31 - 2))
def test_a_seed_repeats_and_another_differs(seed):
    first, again, other = (
        nnchap.fit_curve(x, y, 3, s, steps=5).mse for s in (seed, seed, seed + 1)
    )
    assert first == again != other


def test_whole_numbers_come_in_several_types():
    assert nnchap.fit_xor(3.0, np.int64(2), 1e2).mse == nnchap.fit_xor(3, 2, 100).mse


def test_training_continues_from_a_given_network_without_changing_it():
    year, flow = nnchap.nile()
    half = nnchap.fit_curve(year, flow, 5, steps=50)
    before = half.mse
    whole = nnchap.fit_curve(year, flow, init=half.network, steps=50)
    assert whole.mse == pytest.approx(nnchap.fit_curve(year, flow, 5, steps=100).mse, rel=1e-9)
    assert half.mse == before
