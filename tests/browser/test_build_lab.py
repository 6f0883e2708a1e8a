"""The build lab, used with a mouse, a finger and the keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from nnchap.labs import BuildLab
from nnchap.labs.build import TARGETS

from ..engine.test_build import BUMP, RAMP, WAVE, WIDEST
from ..helpers import close
from .pages import PHONE
from .pixels import Pixels

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def drag(lab, start, end):
    return lab.mouse(lab.at(*start), lab.at(*end)).wait()


def slide(lab, start, end):
    return lab.touch(lab.at(*start), lab.at(*end))


@pytest.mark.parametrize(("move", "screen"), [(drag, {}), (slide, PHONE), (slide, NARROW)])
def test_the_ramp_leads_to_the_bump_and_the_wave(reader, move, screen):
    lab = reader.lab("build", **screen)
    layout = lab.at(-2, -1), lab.canvas.bounding_box()
    expect(lab.button("Next")).to_be_hidden()
    move(lab, (0.5, -0.5), (-1, 0))
    move(lab, (2, 0.5), (2, 1))
    before = lab.worst
    assert lab.press("Add neuron").worst == pytest.approx(before)
    move(lab, (0, 1 / 3), (0, 1))
    expect(lab.status).to_contain_text("✓ Solved. 2 neurons.")
    assert (lab.at(-2, -1), lab.canvas.bounding_box()) == layout  # nothing moved under the hand

    lab.press("Next").wait()
    expect(lab.status).not_to_contain_text("Solved")
    move(lab, (2, 1), (2, 0))
    lab.press("Add neuron")
    move(lab, (1, 0.5), (1, 0))
    expect(lab.status).to_contain_text("✓ Solved. 3 neurons.")
    expect(lab.press("Next").field("Target")).to_have_value("wave")
    expect(lab.status).to_contain_text("at most 10 neurons")


def test_the_keyboard_alone_solves_the_ramp(reader):
    lab = reader.lab("build")
    lab.button("Undo").focus()
    lab.tab_to(lab.canvas, "Space", *["ArrowLeft"] * 30, *["ArrowUp"] * 10)
    lab.tab_to(lab.canvas, "Space", *["ArrowUp"] * 10, "Enter", "Enter", "Delete")
    lab.tab_to(lab.canvas, *["ArrowUp"] * 13, "Shift+ArrowUp", "Shift+ArrowUp")
    assert lab.worst == 0
    expect(lab.root.locator(".nn-unseen[aria-live]")).to_contain_text(
        "Height 1. h₂ (green): knot 0"
    )
    lab.tab_to(lab.button("Next"), "Enter")
    expect(lab.field("Target")).to_have_value("bump")
    expect(lab.canvas).to_be_focused()


def test_a_wobbling_tap_picks_a_dot_and_a_finger_on_one_does_not_scroll(reader):
    lab = reader.lab("build", **PHONE).set(**WAVE)
    before = lab.settings
    x, y = lab.at(0, 0.5)
    lab.touch((x, y), (x + 4, y - 5))
    expect(lab.caption).to_contain_text("h₆ (green): knot 0")
    assert lab.settings == before

    for j, height in [(7, -0.5), (8, 0)]:  # straight down and straight up, with neither dot picked
        knot, old = WAVE["hinges"][j]
        start, end = lab.at(knot, old), lab.at(knot, height)
        top = lab.page.evaluate("scrollY")
        lab.touch(start, end)
        assert lab.page.evaluate("scrollY") == top
        moved = lab.settings["hinges"].split(";")[j].split(",")
        close(np.array(moved, dtype=float), [knot, height], 0.03)


def test_the_pictures_show_what_python_computes(reader):
    lab = reader.lab("build").set(**WAVE, compare="dots")
    twin = BuildLab(**WAVE, compare="dots")
    net, f = twin.network, TARGETS["wave"]
    x = np.linspace(-1.93, 1.93, 24)[1:]  # the first is under the mark of the worst error

    picture = lab.pixels()
    assert picture.shows("network", x, net(x)).all()
    assert picture.shows("target", x, f(x)).all()
    assert picture.shows("class0", x, twin.rival(x), reach=4).all()  # it is dashed
    for knot, height in WAVE["hinges"]:
        assert picture.around(knot, height, 3)[:, 3].min() == 1  # a dot, and not only a line

    errors = Pixels(lab.field("Network minus target"))
    assert errors.shows("network", x, net(x) - f(x)).all()
    assert errors.shows("class0", x, twin.rival(x) - f(x), reach=4).all()

    lab.choose("Dot", "neuron h₄").wait()
    added = net.hidden(x)[:, 3] * net.weights[1][0, 3]
    assert Pixels(lab.field("What each neuron adds")).shows("other", x, added).all()
    in_view = abs(added) < 1.5
    assert lab.pixels().shows("other", x[in_view], added[in_view]).all()


def test_a_knot_passes_its_neighbour_but_never_shares_its_place(reader):
    lab = reader.lab("build").set(**RAMP).choose("Dot", "neuron h₁")
    lab.enter("Knot", "0")
    expect(lab.message).to_contain_text("Another dot")
    lab.enter("Knot", "0.5")
    expect(lab.caption).to_contain_text("h₂ (green): knot 0.5")
    assert lab.settings["hinges"] == "0,1;0.5,0"
    for _ in range(10):
        lab.canvas.press("ArrowLeft")
    assert lab.settings["hinges"] == "-0.05,0;0,1"

    expect(lab.set("error", hinges=[[0, 1], [0, -1]]).status).to_contain_text("a knot of its own")
    expect(drag(lab, (0, 1), (-1, 0)).status).to_contain_text("1 neuron.")


def test_the_picture_and_the_diagram_share_their_pick(reader):
    lab = reader.lab("build").set(**BUMP)
    lab.page.mouse.click(*lab.at(0, 1))
    expect(lab.diagram.locator(".nn-caption")).to_contain_text("h₂ = ReLU")
    lab.diagram.locator("canvas").press("ArrowRight")
    expect(lab.caption).to_have_text("h₃ (green): knot 1, weight 1")
    assert lab.press("Remove").settings["hinges"] == "-1,0;0,1"
    expect(lab.press("Undo").field("Knot")).to_be_disabled()  # the pick would name another dot


def test_the_width_stops_at_both_ends(reader):
    lab = reader.lab("build").set(**WIDEST)
    expect(lab.press("Add neuron").message).to_contain_text("up to 32 neurons")
    expect(lab.press("Remove").message).to_contain_text("First pick a neuron")
    expect(lab.more().press("Clear").press("Remove").message).to_contain_text("no neuron")
    expect(lab.press("Add neuron").status).to_contain_text("1 neuron.")


def test_the_rivals_follow_the_width_and_match_python(reader):
    lab = reader.lab("build").set(**WAVE, compare="trained").choose("Dot", "neuron h₃")
    lab.press("Remove").wait()
    twin = BuildLab(**WAVE | {"hinges": np.delete(WAVE["hinges"], 2, 0)}, compare="trained")
    x = np.linspace(-2, 2, 4001)
    close(lab.python().network(x), twin.network(x), 1e-9)
    close(lab.network()(x), twin.rival(x), 1e-6)
    close(lab.worst, twin.worst_error, 1e-9)
    score = np.max(abs(twin.rival(x) - TARGETS["wave"](x)))
    expect(lab.status).to_contain_text(f"Training (blue) has worst error {score:.3g},")
