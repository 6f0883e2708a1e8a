"""Nothing that a reader makes in a lab is lost."""

import pytest
from playwright.sync_api import expect

from ..engine.test_build import BUMP
from .pages import PHONE, LabPage

BACK = "Back to my work"
BY_HAND = {"neurons": [[1, 1, -0.5, 2], [1, 1, -1.5, -2]], "output_bias": -1, "step": 0}


def test_a_drawing_outlasts_any_number_of_scenes_and_steps(reader):
    lab = reader.lab("curve").set(target="drawn", drawing=[[0], [1], [0]], steps=10)
    mine = lab.settings
    assert mine["drawing"] == "0;1;0"
    expect(lab.button(BACK)).to_be_disabled()
    lab.scene("Two neurons")
    for _ in range(22):
        lab.press("One more")
    lab.scene("A jump")
    lab.page.goto(f"{reader.base}/chapters/index.html")
    lab.page.goto(f"{reader.base}/chapters/4-approximation.html")
    assert lab.press(BACK).settings == mine
    assert lab.press(BACK).settings["width"] == "24"
    assert lab.press(BACK).settings == mine


@pytest.mark.parametrize("replace", ["Reset", "Challenge: Fewest neurons", "link"])
def test_whatever_replaces_work_puts_it_aside(reader, replace):
    lab = reader.lab("curve").set(target="jump", steps=10)
    mine = lab.settings
    lab.set(steps=5) if replace == "link" else lab.press(replace)
    assert lab.settings != mine
    assert lab.press(BACK).settings == mine


def test_a_reload_that_loses_the_historys_state_does_not_reopen_an_old_address(reader):
    lab = reader.lab("xor").set(seed=5).set(seed=6)
    lab.page.wait_for_timeout(500)  # for the lab to write its address
    lab.page.evaluate("history.replaceState(null, '', '#lab=xor&seed=5&v=1')")
    lab.page.reload()
    assert lab.wait().settings["seed"] == "6"


def test_an_older_tab_does_not_overwrite_a_newer_one(reader):
    older = reader.lab("xor")
    newer = LabPage(older.page.context.new_page(), "xor")
    newer.page.goto(older.page.url)
    mine = newer.wait().more().press("Add circle").settings
    newer.page.close()
    expect(older.button(BACK)).to_be_enabled()
    older.scene("A stalled run").page.reload()
    assert older.settings["seed"] == "7"
    assert older.press(BACK).settings == mine


@pytest.mark.parametrize(
    ("kind", "settings", "label", "keys"),
    [
        ("xor", BY_HAND, "Seed", "2.5"),
        ("xor", BY_HAND, "Seed", "1,5"),
        ("curve", {"method": "lm"}, "Steps", "60000"),
        ("build", {"hinges": [[-1.5, 0], [-0.5, 1], [1, 0]], "end": 0}, "Knot", "-1.5"),
    ],
)
def test_a_refused_number_changes_nothing(reader, kind, settings, label, keys):
    lab = reader.lab(kind).set(**settings).more()
    if kind == "xor":
        lab.press("Settings")
    if kind == "build":
        lab.field("Dot").select_option(index=3)
    before, field = lab.wait().settings, lab.field(label)
    shown = field.input_value()
    field.select_text()
    field.press_sequentially(keys)
    field.press("Enter")
    expect(lab.message).to_contain_text(f"still using {shown}.")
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
    lab.swipe((0.3, 0.8), (0.45, 0.2), (0.7, 0.9))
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


def test_a_comma_may_group_thousands(reader):
    lab = reader.lab("xor")
    lab.field("Seed").select_text()
    lab.page.keyboard.type("20,000\n")
    assert lab.settings["seed"] == "20000"


def test_a_rival_is_compared_with_the_readers_own_network(reader):
    lab = reader.lab("build").set(**BUMP, challenge="bump")
    mine = lab.settings
    assert lab.scene("Against training").wait().settings == mine | {"compare": "trained"}
    expect(lab.status).to_contain_text("Training (blue) has worst error")
    expect(lab.button("Against training")).to_have_attribute("aria-pressed", "true")


def test_a_tap_adds_a_point_whenever_the_lab_asks_for_one(reader):
    lab = reader.lab("xor").set("error", data="own")
    lab.page.reload()
    expect(lab.wait("error").status).to_contain_text("Tap the input space")
    lab.page.mouse.click(*lab.spot(0.5, 0.5))
    assert lab.settings["points"]
