"""What every lab shares: a layout that holds still and keeps the result in view, and Present."""

import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.book.scenes import SCENES
from nnchap.labs._rules import RULES

from ..engine.test_build import WIDEST
from ..helpers import weekly
from .pages import LAPTOP, PAGES, PHONE, LabPage, scroll_to

# For each control: scrolled to as a reader would, is it clear of the stage, with the stage in view?
# The table lab's form comes before its stage, and its switches after.
HIDDEN_EFFECTS = """(lab) => [...lab.querySelectorAll(
    ".nn-body :is(.nn-controls, .nn-switches) :is(input, select, button)")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    control.scrollIntoView({ block: "end", behavior: "instant" });
    scrollBy({ top: Math.max(0, lab.getBoundingClientRect().top), behavior: "instant" });
    const seen = (node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      const ends = [3, height - 3].map((dy) => document.elementFromPoint(x + width / 2, y + dy));
      return ends.every((end) => node.contains(end));
    };
    return ![control, ...lab.querySelectorAll(".nn-pictures canvas, .nn-status")].every(seen);
  })
  .map((control) => control.outerHTML)"""
# A table's rows scroll sideways, and a long name over its chart ends in an ellipsis.
CUT = """(lab) => [lab, ...lab.querySelectorAll("div, p, button, label")]
  .filter((node) => !node.matches(".nn-rows, .nn-cards .nn-caption"))
  .filter((node) => node.clientWidth && node.scrollWidth > node.clientWidth + 1)
  .map((node) => node.className || node.textContent)"""
SCROLLS = """(lab) => [lab, lab.querySelector(".nn-controls")]
  .map((node) => node.scrollHeight - node.clientHeight + node.scrollWidth - node.clientWidth)"""
HEIGHTS = """(lab) => [...lab.querySelectorAll("canvas:not(.nn-scores)")]
  .filter((canvas) => canvas.checkVisibility())
  .map((canvas) => canvas.clientHeight)"""
SCROLLERS = """(lab) => [lab, ...lab.querySelectorAll("div")]
  .filter((node) => node.clientHeight > 1 && node.scrollHeight > node.clientHeight + 1)
  .map((node) => node.className)"""


def top(locator):
    return locator.bounding_box()["y"]


@pytest.mark.parametrize("name", sorted(set(PAGES.values())))
def test_every_scene_opens_in_one_tap_and_fits_a_laptop(reader, name):
    page = reader.open(name, **LAPTOP)
    contents = page.locator(".side").bounding_box()["width"]

    def check_fit(lab, where):
        scroll_to(lab.wait().root)
        box = lab.root.bounding_box()
        assert contents < box["x"] < contents + 40, where
        assert 1280 - 40 < box["x"] + box["width"] < 1280, where
        # A table has any number of notes and curves, so its lab need only fit down to the verdict.
        end = lab.root.locator(".nn-stage").bounding_box() if lab.kind == "table" else box
        assert -1 < box["y"] < end["y"] + end["height"] < 720, where
        assert min(lab.root.evaluate(HEIGHTS)) >= 140, where
        assert lab.root.evaluate(SCROLLERS) == [], where

    for kind in [kind for kind in PAGES if PAGES[kind] == name]:
        lab = LabPage(page, kind)
        for scene in SCENES[kind].values():
            check_fit(lab.scene(scene["label"]), scene["label"])
            expect(lab.root.locator(".nn-scenes [aria-pressed=true]")).to_have_text(scene["label"])
        for challenge in RULES[kind]["challenge"]["options"].keys() - {"none"}:
            check_fit(lab.challenge(challenge), challenge)


def test_a_scene_in_the_text_opens_and_back_returns_to_the_sentence(reader):
    lab = reader.lab("xor", **LAPTOP).more().press("Add triangle")
    page = lab.page
    mention = page.locator("a.scene", has_text="A stalled run")
    lab.enter("Hidden width", "3")
    for _ in range(2):  # the second time, the address is already the scene's
        scroll_to(mention)
        place = top(mention)
        mention.click()
        expect(lab.root).to_be_in_viewport(ratio=0.99)
        expect(lab.root).to_be_focused()
        expect(lab.field("Hidden width")).to_have_value("2")
        assert lab.wait().mse == pytest.approx(nnchap.fit_xor(seed=7).mse)
    page.go_back()
    expect(mention).to_be_in_viewport()
    expect(mention).to_be_focused()
    page.wait_for_function(
        "([link, y]) => Math.abs(link.getBoundingClientRect().y - y) < 2",
        arg=[mention.element_handle(), place],
    )
    expect(lab.wait().button("A stalled run")).to_have_attribute("aria-pressed", "true")
    mine = lab.press("Undo").settings
    assert (mine["width"], mine["seed"], mine["points"]) == ("3", "1", "0.5,0.5,1")

    page.goto(f"{reader.base}/chapters/teaching.html")  # which mentions the same scene
    mention.click()
    expect(lab.field("Seed")).to_have_value("7")
    expect(lab.root).to_be_in_viewport(ratio=0.99)
    assert lab.press("Undo").settings == mine
    page.go_back()
    expect(mention).to_be_in_viewport()


@pytest.mark.parametrize("kind", PAGES)
def test_the_picture_and_result_are_in_view_from_every_control(reader, kind):
    lab = reader.lab(kind, **PHONE).more()
    for width, height in [(360, 640), (320, 568), (740, 360), (1280, 720)]:
        lab.page.set_viewport_size({"width": width, "height": height})
        assert lab.wait().root.evaluate(HIDDEN_EFFECTS) == [], width
        assert lab.root.evaluate(CUT) == [], width


def test_a_message_is_beside_its_cause_and_goes_with_the_next_change(reader):
    lab = reader.lab("curve", **PHONE).more()
    result = lab.status.inner_text()
    lab.enter("Noise", "7")
    expect(lab.message).to_be_in_viewport(ratio=1)
    gap = lab.message.bounding_box()["y"] - lab.field("Noise").bounding_box()["y"]
    assert 0 < gap < 60
    assert lab.copy("Copy link") == lab.field("Copied text").input_value()
    expect(lab.message).to_be_in_viewport()
    expect(lab.status).to_have_text(result)
    lab.press("Another")
    expect(lab.field("Copied text")).to_have_count(0)


def test_a_challenge_shows_its_goal_on_a_phone(reader):
    lab = reader.lab("overfit", **PHONE)
    button = lab.button("Challenge: Cure it with a penalty")
    scroll_to(button, "end")
    button.tap()
    expect(lab.goal).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("kind", PAGES)
def test_present_fills_a_projector_with_nothing_to_scroll_until_escape(reader, kind):
    lab = reader.lab(kind, **LAPTOP)
    scroll_to(lab.root)
    lab.page.evaluate("scrollBy({ top: -40, behavior: 'instant' })")
    place = top(lab.root)
    lab.press("Present")
    if kind in ("neuron", "depth", "surface"):  # More would open onto nothing
        expect(lab.root.locator("summary")).to_be_hidden()
    else:
        lab.more()
    assert lab.wait().root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert lab.root.evaluate(SCROLLS) == [0, 0]
    assert lab.status.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") >= 20
    expect(lab.button("Reset")).to_be_in_viewport(ratio=1)
    for canvas in lab.root.locator("canvas:visible").all():
        expect(canvas).to_be_in_viewport(ratio=1)
        assert canvas.bounding_box()["height"] > 50
    if kind == "build":  # with every control on show
        assert lab.set(**WIDEST, challenge="wave", compare="trained").root.evaluate(SCROLLS) == [
            0,
            0,
        ]
    if kind == "depth":
        expect(lab.enter("Depth", "1").press("Reset").field("Depth")).to_have_value("3")
    lab.page.keyboard.press("Escape")
    expect(lab.button("Present")).to_be_focused()
    expect(lab.button("Present")).to_be_in_viewport()
    assert lab.wait().root.bounding_box()["width"] < 1000
    assert top(lab.root) == pytest.approx(place, abs=1)


CHANGES = {
    "neuron": [{"gate": "xor", "w1": -9.99, "w2": -9.99, "b": -19.99}, {"activation": "relu"}],
    "xor": [{"seed": 7}, {"width": 8, "data": "rings"}, {"step": 132}],
    "curve": [
        {"noise": 0.3, "parts": True, "method": "lm", "target": "drawn"},
        {"width": 128, "steps": 9},
    ],
    "depth": [{"depth": 8}, {"depth": 5, "weights": "trained"}],
}


@pytest.mark.weekly
@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "phone"])
@pytest.mark.parametrize("kind", CHANGES)
def test_the_layout_never_jumps(reader, kind, screen):
    lab = reader.lab(kind, **screen)
    height = pytest.approx(lab.root.bounding_box()["height"], abs=0.5)
    for settings in CHANGES[kind]:
        assert lab.set(**settings).root.bounding_box()["height"] == height, settings


@pytest.mark.parametrize("theme", ["light", *weekly("dark")])
@pytest.mark.parametrize("kind", ["xor", "curve", *weekly(*sorted({*PAGES} - {"xor", "curve"}))])
def test_axe_finds_no_violation_and_the_pictures_follow_the_theme(reader, kind, theme):
    lab = reader.lab(kind, color_scheme=theme, **PHONE).more()
    lab.root.get_by_role("button", name="Challenge:").first.click()
    if kind == "curve":
        lab.choose("Target", "drawn")
    lab.wait().copy("Copy as Python")
    assert lab.violations() == []
    before, other = lab.picture(), "dark" if theme == "light" else "light"
    lab.page.evaluate(f"document.documentElement.dataset.theme = '{other}'")
    assert lab.picture() != before


def test_the_still_stays_until_the_lab_has_started(reader):
    lab = reader.lab("xor")
    still = lab.page.locator(".lab-mount img")
    expect(still).to_be_hidden()
    lab.page.add_init_script("window.Worker = function () { throw new Error('forbidden') }")
    expect(lab.reload("error").status).to_contain_text("Web Worker")
    expect(still).to_be_visible()
