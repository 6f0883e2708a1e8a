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
def test_a_table_is_fresh_each_time_and_credited(load):
    for part in load():
        part[:] = np.nan
    assert all(np.isfinite(part).all() for part in load())
    credits = (files("nnchap") / "data" / "README.md").read_text(encoding="utf-8")
    assert f"## {load.__name__}.csv" in credits


def test_penguins_are_read_with_their_gaps_and_credited():
    table = nnchap.read_table(nnchap.table_path("penguins"))
    assert len(table["sex"]) == 344
    assert np.unique(table["sex"][table["sex"] != ""], return_counts=True)[1].tolist() == [165, 168]
    assert "## penguins.csv" in (files("nnchap") / "data" / "README.md").read_text(encoding="utf-8")


def test_airfoil_has_the_published_rows_and_is_credited():
    noise = nnchap.read_table(nnchap.table_path("airfoil"))["noise"]
    assert (len(noise), round(noise.mean(), 3)) == (1503, 124.836)
    assert "## airfoil.csv" in (files("nnchap") / "data" / "README.md").read_text(encoding="utf-8")
