"""The homework's problems and their part marks."""

import pytest
from tests.helpers import run

from .homework import GIVEN, NUMBERS, POINTS, SLIPS, cells


def marks(name, answers, tests):
    hidden = tests[f"{name}-test"].split("### BEGIN HIDDEN TESTS")[1]
    names = run("\n".join([tests["imports"], answers[f"{name}-answer"], hidden]))
    return round(names["_marks"](), 2)


def test_the_labs_open_and_agree_with_the_answers():
    text = cells(GIVEN)
    names = run("\n".join(text[name] for name in ["imports", "band-lab", "stopping-lab"]))
    band, stopping = names["band_lab"], names["stopping_lab"]
    band.neurons, band.output_bias = GIVEN["band_neurons"], -7.5
    assert abs(band.fit.predict(band.fit.X) - band.fit.y).max() < 0.1
    stopping.steps = GIVEN["stopping_steps"]
    assert (stopping.fit.mse, stopping.held_out_mse) == pytest.approx(GIVEN["stopping_best"], 1e-3)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_costs_only_its_part_and_the_visible_checks_do_not_give_it_away(slip):
    name, *_, left = SLIPS[slip]
    slipped = cells(GIVEN, [slip])
    assert marks(name, slipped, slipped) == left
    visible = slipped[f"{name}-test"].split("### BEGIN HIDDEN TESTS")[0]
    assert "assert" in visible
    if slip != "unfinished":
        run("\n".join([slipped["imports"], slipped[f"{name}-answer"], visible]))


@pytest.mark.weekly
@pytest.mark.parametrize("seed", [1, 2**31 - 1, *range(2027, 2045)])
def test_any_seed_gives_problems_that_its_own_answers_solve_and_last_years_do_not(seed):
    now, before = (cells(NUMBERS["draw"](s)) for s in (seed, seed - 1))
    assert {name: marks(name, now, now) for name in POINTS} == POINTS
    assert [name for name in POINTS if marks(name, before, now) == POINTS[name]] == []
