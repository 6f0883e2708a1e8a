"""The labs in a reader's hands: typing, a finger, the keyboard, and Play."""

import re

import pytest
from playwright.sync_api import expect

import nnchap

from ..engine.test_build import WAVE
from .pages import PHONE
from .pixels import Pixels

BY_HAND = {"neurons": [[1, 1, -0.5, 2], [1, 1, -1.5, -2]], "output_bias": -1, "step": 0}
DRAWN = {"target": "drawn", "method": "lm"}
HINGES = {"hinges": [[-1.5, 0], [-0.5, 1], [1, 0]], "end": 0}


@pytest.mark.parametrize(
    ("kind", "label", "pieces", "shown", "linked"),
    [
        ("xor", "Value", "-0.00271828", "-0.00271828", "neurons=-0.00271828,"),
        ("xor", "Seed", "20,000", "20000", "seed=20000&"),
        ("neuron", "Weight w1", "1,5", "1.5", "w1=1.5&"),
        ("neuron", "Weight w1", ["−5.64"], "-5.64", "w1=-5.64&"),  # as a paste arrives
    ],
)
def test_a_number_means_what_was_typed(reader, kind, label, pieces, shown, linked):
    lab = reader.lab(kind)
    if label == "Value":
        lab.press("By hand").wait()
    field, keyboard = lab.field(label), lab.page.keyboard
    field.select_text()
    for piece in pieces:
        keyboard.press(piece) if len(piece) == 1 else keyboard.insert_text(piece)
        assert lab.wait().message.count() == 0
        assert field.get_attribute("aria-invalid") is None
    assert linked in lab.copy("Copy link")
    expect(field).to_have_value(shown)
    field.select_text()
    field.press("-")  # what is left unfinished changes nothing
    assert linked in lab.copy("Copy link")


@pytest.mark.parametrize(
    ("kind", "settings", "label", "numbers", "reason"),
    [
        ("xor", BY_HAND, "Seed", ["2.5", "1,5"], ""),
        ("xor", {"width": 6}, "Hidden width", ["12"], "from 1 to 8."),
        ("curve", {}, "Hidden width", ["0", "2.5", "129"], "whole number from 1 to 128."),
        ("curve", {"method": "lm"}, "Steps", ["60000"], ""),
        ("build", HINGES, "Knot", ["-1.5"], ""),
    ],
)
def test_a_refused_number_changes_nothing(reader, kind, settings, label, numbers, reason):
    lab = reader.lab(kind).set(**settings).more()
    if kind == "xor":
        lab.press("Settings")
    if kind == "build":
        lab.choose("Dot", "neuron h₃")
    before, field = lab.wait().settings, lab.field(label)
    shown = field.input_value()
    for keys in numbers:
        field.select_text()
        field.press_sequentially(f"{keys}\n")
        expect(lab.wait().message).to_contain_text(f"{reason} The lab is still using {shown}.")
        expect(field).to_have_value(keys.replace(",", "."))  # until the box is left
        assert lab.settings == before
        expect(field).to_have_value(shown)
        field.select_text()
        field.press_sequentially(keys)
        field.fill(shown)  # the slip is put right
        assert lab.settings == before


@pytest.mark.parametrize(("keys", "width"), [("200", "8"), ("9", "9")])
def test_a_finger_enters_a_number_and_the_next_number_spares_its_drawing(reader, keys, width):
    lab = reader.lab("curve", **PHONE).set(target="drawn", steps=10)
    field = lab.field("Hidden width")
    field.fill("8")
    expect(lab.field("Hidden width slider")).to_have_value("30")
    lab.touch(lab.spot(0.3, 0.8), lab.spot(0.45, 0.2), lab.spot(0.7, 0.9))
    assert lab.mse > 0
    expect(lab.field("Hidden width slider")).to_have_value("8")
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type(f"{keys}\n")
    after = lab.wait().settings
    assert after["width"] == width
    assert after["drawing"]
    if width == "9":
        assert lab.press("Undo").settings == after | {"width": "8"}
    assert lab.press("Undo").settings == after | {"width": "8", "drawing": ""}


def test_a_refused_number_does_not_spoil_the_tap_that_enters_it(reader):
    lab = reader.lab("curve", **PHONE).set(width=8, steps=10)
    lab.field("Hidden width").fill("200")
    lab.button("Reset").tap()
    expect(lab.message).to_contain_text("still using 30.")
    expect(lab.field("Hidden width")).to_have_value("30")


@pytest.mark.parametrize(
    ("kind", "settings", "starts"),
    [
        ("neuron", {"w1": 2, "w2": 2, "b": -3, "gate": "and"}, [(0.75, 0.75), (0, 0)]),
        ("curve", DRAWN, [(0, -1), (0, 1)]),
        ("build", WAVE, [(-0.22, -0.5), (0.5, -1)]),  # on the curve, and off it
    ],
)
def test_a_wobble_or_a_scroll_on_a_picture_edits_nothing(reader, kind, settings, starts):
    lab = reader.lab(kind, **PHONE).set(**settings)
    before = lab.settings
    for start in starts:
        x, y = lab.at(*start)
        assert lab.touch((x, y), (x + 2, y + 2)).scrolls((x, y), (x + 5, y - 90))
    assert lab.settings == before


def test_on_a_phone_a_swipe_over_a_slider_scrolls_and_its_buttons_keep_to_its_range(reader):
    lab = reader.lab("xor", **PHONE)
    before = lab.mse
    for name in ["Training step", "Hidden width slider"]:
        x, y = lab.spot(0.6, 0.5, lab.field(name))
        assert lab.scrolls((x, y), (x + 3, y - 100))
        assert lab.mse == before
    for name, width in [("One fewer", "1"), ("One fewer", "1"), ("One more", "2")]:
        expect(lab.press(name).field("Hidden width")).to_have_value(width)


def test_the_keyboard_alone_is_enough(reader):
    lab = reader.lab("xor")
    lab.field("Hidden width slider").press("ArrowRight")
    lab.tab_to(lab.field("Seed"), "ArrowUp")
    lab.field("Training step").press("Home")
    assert lab.wait().mse == pytest.approx(nnchap.fit_xor(3, 2, 0).mse)
    lab.tab_to(lab.root.locator("summary"), "Enter")
    lab.tab_to(lab.button("Add circle"), "Enter")
    expect(lab.status).to_contain_text("of 5 points")

    lab = reader.lab("curve").set(**DRAWN)
    lab.button("Undo").focus()
    lab.tab_to(lab.canvas, "ArrowUp", "ArrowRight")
    assert ";0;0.1;0.1;0.1;0;" in lab.wait().copy("Copy link")


def test_play_pauses_on_pythons_step_is_one_step_of_undo_and_leaves_a_message_alone(reader):
    lab = reader.lab("xor").press("Play")
    lab.copy("Copy link")
    expect(lab.counter).not_to_have_text(lab.counter.inner_text())
    expect(lab.message).to_be_visible()
    lab.button("Undo").click(delay=120)
    expect(lab.counter).to_have_text("step 20,000")
    expect(lab.button("Undo")).to_be_disabled()

    expect(lab.press("Play").counter).to_have_text(re.compile(r"step [1-9]\d{1,2}$|step \d,\d+$"))
    step = int(re.sub(r"\D", "", lab.press("Pause").wait().counter.inner_text()))
    assert lab.mse == pytest.approx(nnchap.fit_xor(steps=step).mse)


def test_reduced_motion_gets_a_few_stills(reader):
    lab = reader.lab("xor", reduced_motion="reduce")
    lab.field("Training step").fill("170")
    start = int(lab.settings["step"])
    lab.wait().counter.evaluate(
        """(node) => {
          window.shown = [];
          const observer = new MutationObserver(() => shown.push(node.textContent));
          observer.observe(node, { childList: true });
        }"""
    )
    expect(lab.press("Play").counter).to_have_text("step 20,000")
    steps = [int(re.sub(r"\D", "", text)) for text in lab.page.evaluate("shown")]
    assert len(steps) <= 3
    assert min(steps) > start, "Play never goes back"


def test_divergence_leaves_the_lab_usable(reader):
    lab = reader.lab("curve").more()
    good = lab.mse
    lab.enter("Learning rate", "5")
    with pytest.raises(ValueError, match="diverged") as python:
        nnchap.fit_curve(*nnchap.wave(), learning_rate=5)
    words = re.search(r"diverged at step \d+ ", str(python.value))[0]
    expect(lab.wait("error").status).to_contain_text(words)
    assert lab.root.get_attribute("data-mse") is None
    red, green, *_ = Pixels(lab.root.locator("canvas").last).image.T
    assert ((red > 0.59) & (green < 0.35)).sum() > 20, "the loss is still drawn"
    lab.copy("Copy link")
    expect(lab.status).to_contain_text("diverged")
    lab.enter("Learning rate", "0.02")
    assert lab.wait().mse == good


def test_controls_mean_what_they_show(reader):
    lab = reader.lab("curve").set(width=3).more()
    lab.enter("Steps", "35")
    expect(lab.choose("Method", "lm").field("Learning rate")).to_be_disabled()
    expect(lab.status).to_contain_text("35 steps")
    expect(lab.enter("Steps", "").field("Steps")).to_have_value("20")

    lab = reader.lab("depth").set(width=5)
    expect(lab.field("Hidden width")).to_be_disabled()
    expect(lab.field("Hidden width")).to_have_value("2")
    expect(lab.choose("Weights", "trained").field("Hidden width")).to_have_value("5")
    expect(lab.press("Another").field("Seed")).to_have_value("2")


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
