"""The labs in a reader's hands: mouse, finger, keyboard and screen reader."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import XorLab

from ..helpers import ROOT, SECTIONS, run, solutions, weekly
from .pages import PAGES, PHONE

RED_PIXELS = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, i) => i % 4 === 0 && red > 150 && data[i + 1] < 90).length;
}"""


def test_xor_defeats_the_neuron_that_solves_and(reader):
    lab = reader.lab("neuron")
    for label, value in [("Weight w1", "2"), ("Weight w2", "2"), ("Bias b", "-3")]:
        lab.enter(label, value)
    for gate, right in [("AND", 4), ("OR", 2), ("XOR", 1)]:
        lab.field("Points").select_option(label=gate)
        expect(lab.status).to_contain_text(f"{gate}: {right} of 4")


def test_a_finger_slides_and_turns_the_boundary(reader):
    lab = reader.lab("neuron", **PHONE).set(w1=2, w2=0, b=-1, gate="and")
    lab.swipe(lab.at(0.5, 0.5), lab.at(0.8, 0.5))
    assert lab.field("Weight w2").input_value() == "0"
    assert float(lab.field("Bias b").input_value()) == pytest.approx(-1.6, abs=0.02)
    lab.swipe(lab.at(0.8, 1), lab.at(0.3, 1))
    assert float(lab.field("Weight w2").input_value()) > 0.5


def test_a_wobble_or_a_scroll_leaves_a_solved_gate_alone(reader):
    lab = reader.lab("neuron", **PHONE).set(w1=2, w2=2, b=-3, gate="and")
    for place in [(0.75, 0.75), (0, 0)]:
        x, y = lab.spot(*lab.at(*place))
        lab.touch((x, y), (x + 2, y + 2))
        before = lab.page.evaluate("scrollY")
        lab.touch((x, y), (x + 5, y - 90))
        assert lab.page.evaluate("scrollY") > before
    assert [lab.settings[name] for name in ("w1", "w2", "b")] == ["2", "2", "-3"]


def test_a_line_off_the_plot_can_be_brought_back(reader):
    lab = reader.lab("neuron").set(w1=1, w2=1, b=20)
    expect(lab.status).to_contain_text("off the plot")
    expect(lab.press("Centre the line").field("Bias b")).to_have_value("-1")
    expect(lab.status).not_to_contain_text("off the plot")


def test_a_gate_prints_its_outputs(reader):
    lab = reader.lab("neuron").set(w1=2, w2=3, b=-1, gate="and")
    for output in nnchap.sigmoid([-1, 2, 1, 4]):
        expect(lab.status).to_contain_text(f"{output:.3f}")


def test_a_finger_draws_but_a_scroll_does_not(reader):
    lab = reader.lab("curve", **PHONE).set(target="drawn", method="lm")
    assert lab.swipe((0.5, 0.9), (0.51, 0.1)).mse == 0
    assert lab.swipe((0.5, 0.2)).mse == 0
    assert lab.swipe((0.3, 0.8), (0.45, 0.2), (0.7, 0.9)).mse > 0
    assert lab.press("Undo").wait().mse == 0


def test_the_keyboard_alone_is_enough(reader):
    lab = reader.lab("xor")
    lab.field("Hidden width slider").press("ArrowRight")
    lab.tab_to(lab.field("Seed"), "ArrowUp")
    lab.field("Training step").press("Home")
    assert lab.wait().mse == pytest.approx(nnchap.fit_xor(3, 2, 0).mse)
    lab.tab_to(lab.root.locator("summary"), "Enter")
    lab.tab_to(lab.button("Add circle"), "Enter")
    expect(lab.status).to_contain_text("of 5 points")

    lab = reader.lab("curve").set(target="drawn", method="lm")
    lab.button("Undo").focus()
    lab.tab_to(lab.root.locator("canvas").first, "ArrowUp", "ArrowRight")
    assert ";0;0.1;0.1;0.1;0;" in lab.wait().copy("Copy link")


def test_a_stall_says_so(reader):
    lab = reader.lab("xor")
    lab.enter("Seed", "7")
    expect(lab.status).to_contain_text(re.compile("stalled.*another seed or more width"))


def test_a_swinging_loss_is_not_called_a_stall(reader):
    point = [[0.49, 0.49, 0]]
    lab, fit = reader.lab("xor").set(points=point), XorLab(points=point).fit
    expect(lab.status).to_contain_text("overshoot")
    assert "overshoot" in str(fit)
    assert not fit.stalled
    # Rounding decides where such a run ends, so page and Python are compared before the swings.
    early = XorLab(points=point, step=10_000).fit
    assert lab.set(points=point, step=10_000).mse == pytest.approx(early.mse, rel=1e-7)


def test_plus_and_minus_step_the_width_within_its_range(reader):
    lab = reader.lab("xor", **PHONE)
    for name, width in [("One fewer", "1"), ("One fewer", "1"), ("One more", "2")]:
        expect(lab.press(name).field("Hidden width")).to_have_value(width)


def test_playing_pausing_and_scrubbing(reader):
    lab = reader.lab("xor")
    counter = lab.root.locator(".nn-counter")
    lab.press("Play")
    expect(counter).to_have_text(re.compile(r"step [1-9]\d{1,2}$|step \d,\d+$"))
    lab.press("Pause").wait()
    step = int(re.sub(r"\D", "", counter.inner_text()))
    assert lab.mse == pytest.approx(nnchap.fit_xor(steps=step).mse)
    lab.field("Training step").fill("0")
    assert lab.wait().mse == pytest.approx(nnchap.fit_xor(steps=0).mse)


def test_reduced_motion_gets_a_few_stills(reader):
    lab = reader.lab("xor", reduced_motion="reduce")
    lab.field("Training step").fill("170")
    start = int(lab.settings["step"])
    lab.wait().root.locator(".nn-counter").evaluate(
        """(node) => {
          window.shown = [];
          const observer = new MutationObserver(() => shown.push(node.textContent));
          observer.observe(node, { childList: true });
        }"""
    )
    lab.press("Play")
    expect(lab.root.locator(".nn-counter")).to_have_text("step 20,000")
    steps = [int(re.sub(r"\D", "", text)) for text in lab.page.evaluate("shown")]
    assert len(steps) <= 3
    assert min(steps) > start, "Play never goes back"


def test_bad_fields_and_divergence_leave_the_lab_usable(reader):
    lab = reader.lab("curve").more()
    good = lab.mse
    for text in ["0", "2.5", "129"]:
        lab.enter("Hidden width", text)
        expect(lab.wait().message).to_contain_text(
            "whole number from 1 to 128. The lab is still using 30"
        )
    lab.enter("Learning rate", "5")
    with pytest.raises(ValueError, match="diverged") as python:
        nnchap.fit_curve(*nnchap.wave(), learning_rate=5)
    expect(lab.wait("error").status).to_contain_text(
        re.search(r"diverged at step \d+ ", str(python.value))[0]
    )
    assert lab.root.get_attribute("data-mse") is None
    assert lab.root.locator("canvas").last.evaluate(RED_PIXELS) > 20, "the loss is still drawn"
    lab.press("Copy link")
    expect(lab.message).to_contain_text("Copied")
    expect(lab.status).to_contain_text("diverged")
    lab.enter("Learning rate", "0.02")
    assert lab.wait().mse == good
    expect(lab.field("Hidden width")).to_have_value("30")


@pytest.mark.weekly
def test_a_loss_that_soars_and_comes_back_is_reported(reader):
    settings = {"activation": "sigmoid", "learning_rate": 0.5}
    expect(reader.lab("curve").set(**settings).status).to_contain_text("overshoot")
    assert "overshoot" in str(nnchap.fit_curve(*nnchap.wave(), **settings))


def test_the_noise_floor_is_that_of_the_points_on_show(reader):
    lab = reader.lab("curve").set(noise=0.5, every=4, method="lm")
    _, y = nnchap.wave()
    seen, fresh = (0.5 * y.std() * nnchap.Stream(0).normal(400).reshape(2, -1)) ** 2
    floors = seen[::4].mean(), np.delete(fresh, np.s_[::4]).mean()
    expect(lab.status).to_contain_text("noise alone gives {:.3} and {:.3}".format(*floors))
    expect(lab.more().field("Noise")).to_have_accessible_description("× the sd of y")


def test_controls_mean_what_they_show(reader):
    lab = reader.lab("curve").set(width=3).more()
    lab.enter("Steps", "35")
    lab.field("Method").select_option("lm")
    expect(lab.field("Learning rate")).to_be_disabled()
    expect(lab.status).to_contain_text("35 steps")
    lab.enter("Steps", "")
    expect(lab.field("Steps")).to_have_value("20")

    lab = reader.lab("depth").set(width=5)
    expect(lab.field("Hidden width")).to_be_disabled()
    expect(lab.field("Hidden width")).to_have_value("2")
    lab.field("Weights").select_option("trained")
    expect(lab.field("Hidden width")).to_have_value("5")
    expect(lab.press("Another").field("Seed")).to_have_value("2")


def test_a_number_is_neither_rounded_nor_refused_while_it_is_typed(reader):
    lab = reader.lab("xor").press("By hand")
    field = lab.root.locator(".nn-panel [type=number]:visible").first
    field.select_text()
    for length, key in enumerate("-3.14159", 1):
        lab.page.keyboard.press(key)
        assert lab.wait().message.count() == 0, length
        assert field.get_attribute("aria-invalid") is None
    expect(field).to_have_value("-3.14159")
    assert "-3.14159" in re.split("[,;]", lab.settings["neurons"])

    # What is left unfinished changes nothing.
    field.select_text()
    field.press("-")
    field.blur()
    assert "-3.14159" in re.split("[,;]", lab.wait().settings["neurons"])


def test_a_typeset_minus_and_a_decimal_comma_mean_what_they_say(reader):
    lab = reader.lab("neuron")
    field = lab.field("Weight w1")
    field.select_text()
    lab.page.keyboard.insert_text("−5.64")  # as a paste arrives
    assert lab.wait().settings["w1"] == "-5.64"
    field.select_text()
    field.press_sequentially("1,5")
    assert lab.wait().settings["w1"] == "1.5"


def test_no_neuron_scene_that_asks_for_a_gate_opens_solved(reader):
    lab = reader.lab("neuron")
    for gate in ["AND", "OR", "XOR"]:
        expect(lab.scene(gate).wait().status).to_contain_text(re.compile("[0-3] of 4"))


def test_a_challenge_shows_its_goal_on_a_phone(reader):
    lab = reader.lab("overfit", **PHONE)
    button = lab.button("Challenge: Cure it with a penalty")
    button.evaluate("(node) => node.scrollIntoView({ block: 'end' })")
    button.tap()
    expect(lab.root.locator(".nn-challenge")).to_be_in_viewport(ratio=0.9)


def test_a_refused_number_stays_in_its_box_until_it_is_left(reader):
    lab = reader.lab("xor")
    field = lab.field("Hidden width")
    for keys in ["6", "12"]:
        field.select_text()
        field.press_sequentially(keys)
        field.press("Enter")
    expect(lab.wait().message).to_contain_text("from 1 to 8. The lab is still using 6")
    expect(field).to_have_value("12")
    assert lab.mse == pytest.approx(nnchap.fit_xor(6).mse, rel=1e-6)
    field.blur()
    expect(field).to_have_value("6")


@pytest.mark.weekly
def test_fast_dragging_drops_stale_runs_and_the_last_setting_wins(reader):
    lab = reader.lab("curve").set(width=1, steps=50_000)
    lab.field("Hidden width slider").evaluate(
        """async (slider) => {
          window.sent = [];
          for (const width of [...Array(40).keys()].map((i) => 128 - i).concat(2)) {
            slider.value = width;
            slider.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
          }
        }"""
    )
    assert lab.wait().mse == pytest.approx(nnchap.fit_curve(*nnchap.wave(), 2, steps=50_000).mse)
    lengths = lab.page.evaluate("sent")
    assert lengths.count(50_001) == 1, "only the last run finished"
    assert len(lengths) > 2, "and progress came in on the way"


@pytest.mark.weekly
@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        (
            "neuron",
            [{"gate": "xor", "w1": -9.99, "w2": -9.99, "b": -19.99}, {"activation": "relu"}],
        ),
        ("xor", [{"seed": 7}, {"width": 8, "data": "rings"}, {"step": 132}]),
        (
            "curve",
            [
                {"noise": 0.3, "parts": True, "method": "lm", "target": "drawn"},
                {"width": 128, "steps": 9},
            ],
        ),
        ("depth", [{"depth": 8}, {"depth": 5, "weights": "trained"}]),
    ],
)
def test_the_layout_never_jumps(reader, kind, changes, options):
    lab = reader.lab(kind, **options)
    height = lab.root.bounding_box()["height"]
    for settings in changes:
        assert lab.set(**settings).root.bounding_box()["height"] == pytest.approx(
            height, abs=0.5
        ), settings


@pytest.mark.parametrize("theme", ["light", *weekly("dark")])
@pytest.mark.parametrize(
    "kind", ["xor", "curve", *weekly(*sorted(PAGES.keys() - {"xor", "curve"}))]
)
def test_axe_finds_no_violation(reader, kind, theme):
    lab = reader.lab(kind, color_scheme=theme, **PHONE).more()
    lab.root.get_by_role("button", name="Challenge:").first.click()
    if kind == "curve":
        lab.field("Target").select_option("drawn")
    lab.wait().copy("Copy as Python")
    lab.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    report = lab.page.evaluate(f"axe.run('[data-lab={kind}]', {{ preload: false }})")
    assert report["passes"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in report["violations"]] == []


def test_the_pictures_follow_the_theme(reader):
    lab = reader.lab("xor", color_scheme="light")
    canvas = lab.root.locator("canvas").first
    light = canvas.evaluate("(c) => c.toDataURL()")
    lab.page.evaluate("document.documentElement.dataset.theme = 'dark'")
    lab.wait()
    assert canvas.evaluate("(c) => c.toDataURL()") != light


WORKED = [
    call
    for path in SECTIONS
    for code in solutions(path)
    for call in re.findall(r"^lab = (\w+\(.*?\))$", code, re.MULTILINE | re.DOTALL)
    if "challenge=" in call
]


@pytest.mark.parametrize("solution", WORKED)
def test_a_challenge_is_met_by_its_worked_solution_and_not_before(reader, solution):
    widget = run(f"from nnchap.labs import *\nlab = {solution}")["lab"]
    lab = reader.lab(widget.KIND)
    if lab.settings["challenge"] != widget.challenge:  # the build lab opens on its first
        lab.challenge(widget.challenge)
    verdict = lab.wait().root.locator(".nn-challenge")
    expect(verdict).to_be_visible()
    expect(verdict).not_to_contain_text("Solved")
    lab.set(**widget._state())
    expect(verdict).to_contain_text("Solved")
