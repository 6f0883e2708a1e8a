"""The tables that ship with the package."""

from importlib.resources import files

import numpy as np
import pytest
from sklearn.datasets import load_diabetes

import nnchap


def test_concrete_has_the_published_rows_and_ranges():
    X, y = nnchap.concrete()
    assert (X.shape, y.shape) == ((1030, 8), (1030,))
    assert [*X[0], y[0]] == [540, 0, 0, 162, 2.5, 1040, 676, 28, 79.99]
    assert (X[:, 7].min(), X[:, 7].max(), y.min(), y.max()) == (1, 365, 2.33, 82.6)


def test_diabetes_is_scikit_learns_unscaled_copy():
    theirs = load_diabetes(return_X_y=True, scaled=False)
    for ours, expected in zip(nnchap.diabetes(), theirs, strict=True):
        np.testing.assert_allclose(ours, expected, rtol=1e-12)


@pytest.mark.parametrize("load", [nnchap.concrete, nnchap.diabetes])
def test_a_table_is_fresh_each_time(load):
    for part in load():
        part[:] = np.nan
    assert all(np.isfinite(part).all() for part in load())


def test_penguins_and_airfoil_have_the_published_rows():
    sex = nnchap.read_table(nnchap.table_path("penguins"))["sex"]
    assert np.unique(sex, return_counts=True)[1].tolist() == [11, 165, 168], "gaps come first"
    noise = nnchap.read_table(nnchap.table_path("airfoil"))["noise"]
    assert (len(noise), round(noise.mean(), 3)) == (1503, 124.836)


@pytest.mark.parametrize("name", ["concrete", "diabetes", "penguins", "airfoil"])
def test_a_table_is_credited(name):
    assert f"## {name}.csv" in (files("nnchap") / "data" / "README.md").read_text(encoding="utf-8")
