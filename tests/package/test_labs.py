"""The labs as Python objects."""

import math

import numpy as np
import pytest

import nnchap
from nnchap.labs import CurveLab, DepthLab, OverfitLab, XorLab
from nnchap.labs._rules import RULES, checked


@pytest.mark.parametrize("kind", RULES)
def test_every_setting_has_a_type_that_accepts_its_default(kind):
    for name, rule in RULES[kind].items():
        assert rule["type"] in {"choice", "switch", "whole", "number", "rows", "columns"}
        assert checked(name, rule["default"], rule) == rule["default"]


@pytest.mark.parametrize("domain", [3, (3,), (0, 1, 2), (2, 1), (1, 1), (0, math.inf), "ab"])
def test_a_bad_domain_is_shown_a_good_one(domain):
    with pytest.raises(ValueError, match=r"two finite numbers.*such as domain=\(0, 3\)"):
        CurveLab(abs, domain=domain)


def test_a_setting_that_has_no_effect_warns():
    with pytest.warns(UserWarning, match="width has no effect until you set weights='trained'"):
        assert DepthLab(width=4).weights == "built"
    with pytest.warns(UserWarning, match="learning_rate has no effect until you set method='gd'"):
        CurveLab(method="lm", learning_rate=0.1)


@pytest.mark.parametrize(
    ("twin", "settings"),
    [
        (XorLab, {"step": 20}),
        (CurveLab, {"steps": 20}),
        (OverfitLab, {"step": 5}),
        (DepthLab, {"weights": "trained"}),
    ],
)
def test_a_fit_is_kept_until_a_setting_changes(twin, settings):
    lab = twin(**settings)
    first = lab.fit
    assert lab.fit is first
    lab.seed = 2
    assert lab.fit.mse == twin(**settings, seed=2).fit.mse != first.mse


def test_a_fit_follows_rows_edited_in_place():
    lab = XorLab(step=5, points=[[0.5, 0.5, 1]])
    assert len(lab.fit.y) == 5
    lab.points.append([0.2, 0.2, 0])
    assert len(lab.fit.y) == 6


def test_reset_follows_code_until_the_lab_is_shown_and_never_the_reader():
    lab = XorLab(step=5)
    lab.width = 4
    lab.set_state({"seed": 7})
    assert (lab._initial["width"], lab._initial["seed"]) == (4, 1)
    lab._ipython_display_()
    lab.width = 6
    assert lab._initial["width"] == 4
    lab._ipython_display_()
    assert (lab._initial["width"], lab._initial["seed"]) == (6, 1)


def test_a_lab_takes_any_function_or_arrays():
    x = np.linspace(0, 5, 200)
    expected = nnchap.fit_curve(x, np.sqrt(x), 4, method="lm").mse
    for lab in [CurveLab(math.sqrt, domain=[0, 5]), CurveLab(list(x), np.sqrt(x)[:, None])]:
        assert (lab.points[0][0], lab.points[-1][0]) == (0, 5)
        lab.width, lab.method = 4, "lm"
        assert lab.fit.mse == expected


@pytest.mark.parametrize("method", ["gd", "lm"])
def test_the_overfit_lab_is_the_curve_lab_on_one_noisy_point_in_four(method):
    shared = {"width": 7, "seed": 2, "noise": 0.3, "method": method, "decay": 0.02}
    lab, curve = OverfitLab(step=9, **shared), CurveLab(steps=9, every=4, **shared)
    assert (len(lab.fit.y), len(lab.fit.history)) == (50, 10)
    assert (lab.fit.mse, lab.held_out_mse) == (curve.fit.mse, curve.held_out_mse)
