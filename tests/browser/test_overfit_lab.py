"""The overfit lab shows the held-out error's turn, and lets the reader stop there."""

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import OverfitLab

from .pages import PHONE

BEST = 3  # the step with the lowest held-out error


def along(step):
    return np.log10(step + 1)


def on_chart(lab, step):
    return lab.at(along(step), 0.25)


def assert_stopped_at(lab, step):
    fit = OverfitLab(step=step).fit
    expect(lab.wait().status).to_contain_text(f"Step {step}:")
    expect(lab.canvas).to_have_attribute("aria-valuenow", str(step))
    assert lab.mse == pytest.approx(fit.mse, rel=1e-6)
    x = nnchap.wave()[0][2:-4:4]  # between the training points, where runs differ most
    assert lab.pixels(1).shows("network", x, fit.predict(x)).all()


def turn_in_pixels(chart):
    lowest, last = OverfitLab(step=BEST).held_out_mse, OverfitLab().held_out_mse
    return chart.place(0, lowest)[1] - chart.place(0, last)[1]


def test_the_chart_shows_pythons_errors_and_marks_the_lowest(reader):
    lab = reader.lab("overfit")
    chart = lab.pixels()
    twins = {step: OverfitLab(step=step) for step in [2, BEST, 4, 10, 30, 60, 150]}
    for step in [10, 30, 60, 150]:
        assert chart.shows("network", along(step), twins[step].fit.mse).all()
        assert chart.shows("class0", along(step), twins[step].held_out_mse).all()
    assert turn_in_pixels(chart) > 100

    lowest = twins[BEST].held_out_mse
    assert lowest == min(twin.held_out_mse for twin in twins.values())
    expect(lab.status).to_contain_text(f"lowest held-out error is {lowest:.3}, at step {BEST}.")
    # The ring's lower edge is 7 pixels under the line, where nothing else is blue.
    under = lowest - 7 * np.ptp(chart.up) / chart.frame["height"]
    assert chart.shows("class0", along(BEST), under, reach=1).all()
    assert not chart.shows("class0", along(10), under, reach=1).any()


def test_the_mouse_and_the_keys_replay_the_curve_without_training(reader):
    lab = reader.lab("overfit")
    mouse, chart = lab.page.mouse, lab.canvas
    reports = lab.page.evaluate("sent.length")
    mouse.move(*on_chart(lab, 200))
    mouse.down()
    for step in [20, BEST]:
        mouse.move(*on_chart(lab, step), steps=3)
        assert_stopped_at(lab, step)
    mouse.up()
    expect(lab.status).to_contain_text("That is the lowest held-out error")
    expect(lab.press("Undo").status).to_contain_text("At the end: training error all but 0")

    last = int(chart.get_attribute("aria-valuemax"))
    chart.press("ArrowLeft")
    expect(chart).to_have_attribute("aria-valuenow", str(last - 1))
    for key in ["Home", "ArrowLeft", "ArrowRight", "ArrowUp"]:
        chart.press(key)
    assert_stopped_at(lab, 2)
    chart.press("End")
    assert lab.settings["step"] == "300"
    assert lab.page.evaluate("sent.length") == reports


def test_a_finger_stops_early_on_a_phone(reader):
    lab = reader.lab("overfit", **PHONE)
    assert turn_in_pixels(lab.pixels()) > 40
    lab.touch(on_chart(lab, 200), on_chart(lab, BEST))
    assert_stopped_at(lab, BEST)
    lab.touch(on_chart(lab, 8))
    assert_stopped_at(lab, 8)
    lab.touch(on_chart(lab, 240))  # just short of the run's end
    assert lab.settings["step"] == "300"
