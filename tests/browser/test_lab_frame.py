"""What every lab shares: a result that stays in view, work that is never lost, and Present."""

import json
import re

import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.book.scenes import SCENES
from nnchap.labs._rules import RULES

from ..helpers import ROOT
from .pages import LAPTOP, PAGES, PHONE, LabPage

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
        lab.wait().root.evaluate("(lab) => lab.scrollIntoView({ behavior: 'instant' })")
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
        mention.evaluate("(link) => link.scrollIntoView({ behavior: 'instant' })")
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


def test_a_scene_opens_from_another_page_over_the_readers_work(reader):
    lab = reader.lab("xor", **LAPTOP).press("Another").wait()
    page = lab.page
    page.goto(page.url.split("#")[0].replace(PAGES["xor"], "teaching"))
    mention = page.locator("a.scene", has_text="A stalled run")
    mention.click()
    expect(lab.field("Seed")).to_have_value("7")
    expect(lab.root).to_be_in_viewport(ratio=0.99)
    expect(lab.press("Undo").field("Seed")).to_have_value("2")
    page.go_back()
    expect(mention).to_be_in_viewport()


def test_present_has_reset_and_escape_returns_to_the_lab(reader):
    lab = reader.lab("depth", **LAPTOP).scene("One tent").wait()
    lab.root.evaluate("(lab) => lab.scrollIntoView({ behavior: 'instant' })")
    lab.page.evaluate("scrollBy({ top: -40, behavior: 'instant' })")
    place = top(lab.root)
    lab.press("Present")
    expect(lab.button("Reset")).to_be_in_viewport(ratio=1)
    expect(lab.press("Reset").field("Depth")).to_have_value("3")
    lab.page.keyboard.press("Escape")
    expect(lab.button("Present")).to_be_focused()
    assert top(lab.wait().root) == pytest.approx(place, abs=1)


@pytest.mark.parametrize("kind", PAGES)
def test_the_picture_and_result_are_in_view_from_every_control(reader, kind):
    lab = reader.lab(kind, **PHONE)
    lab.more()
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


def test_a_swipe_over_a_slider_scrolls_and_edits_nothing(reader):
    lab = reader.lab("xor", **PHONE)
    before = lab.mse
    for name in ["Training step", "Hidden width slider"]:
        x, y = lab.spot(0.6, 0.5, lab.field(name))
        scrolled = lab.page.evaluate("scrollY")
        assert lab.touch((x, y), (x + 3, y - 100)).mse == before
        assert lab.page.evaluate("scrollY") > scrolled


def test_work_survives_reloads_navigation_and_challenges(reader):
    lab = reader.lab("xor").more().press("Add triangle")
    page, address = lab.page, lab.page.url
    expect(page).to_have_url(re.compile(r"#lab=xor.*points=0\.5,0\.5,1&"))
    lab.press("Add circle")
    page.reload()  # before the address has caught up
    mine = "0.5,0.5,1;0.5,0.5,0"
    assert lab.wait().settings["points"] == mine

    page.locator("a[rel=prev]").click()
    page.go_back()
    assert lab.wait().settings["points"] == mine
    page.locator("a[rel=prev]").click()
    page.goto(address.split("#")[0])
    expect(lab.wait().message).to_contain_text("As you left it")
    lab.challenge("rings")
    assert lab.wait().settings["points"] == mine

    assert lab.press("Reset").settings["points"] == ""
    page.reload()
    assert lab.wait().press("Undo").settings["points"] == mine


def test_back_undoes_a_link_but_not_later_work(reader):
    lab = reader.lab("xor").press("Another")
    page = lab.page
    expect(page).to_have_url(re.compile("seed=2"))
    page.evaluate("location.hash = 'recap'")
    page.wait_for_function("history.state")
    page.reload()
    lab.wait().press("Another")
    expect(page).to_have_url(re.compile("seed=3"))
    page.go_back()
    assert lab.wait().settings["seed"] == "3"
    page.evaluate("location.hash = 'lab=xor&seed=9&v=1'")
    expect(lab.field("Seed")).to_have_value("9")
    page.go_back()
    expect(lab.field("Seed")).to_have_value("3")


def test_what_a_released_book_kept_opens_whole(reader):
    """A record is a list of links, so the released links are its samples too."""
    cases = json.loads((ROOT / "tests/data/links-v1.json").read_text())
    (link,) = (case["link"] for case in cases if "data=moons" in case["link"])
    lab = reader.lab("xor")
    lab.page.evaluate(
        "(links) => localStorage.setItem(`nnchap:${location.pathname}:xor`, JSON.stringify(links))",
        ["#lab=xor&seed=5&v=1", link],
    )
    lab.page.reload()
    assert (
        dict(pair.split("=") for pair in link[1:].split("&")).items() <= lab.wait().settings.items()
    )
    expect(lab.press("Undo").field("Seed")).to_have_value("5")


def test_a_whole_drag_is_one_step_of_undo(reader):
    lab = reader.lab("curve", **PHONE).set(method="lm")
    slider = lab.field("Hidden width slider")
    slider.evaluate("(node) => node.scrollIntoView({ block: 'end' })")
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    lab.touch(*[(box["x"] + share * box["width"], middle) for share in (0.28, 0.6)])
    dragged = lab.field("Hidden width").input_value()
    assert int(dragged) > 60
    lab.press("Another")
    for name, width, seed in [
        ("Undo", dragged, "123"),
        ("Undo", "30", "123"),
        ("Redo", dragged, "123"),
    ]:
        expect(lab.press(name).field("Hidden width")).to_have_value(width)
        expect(lab.field("Seed")).to_have_value(seed)


def test_play_is_one_step_of_undo_and_leaves_a_message_alone(reader):
    lab = reader.lab("xor").press("Play")
    lab.copy("Copy link")
    counter = lab.root.locator(".nn-counter")
    expect(counter).not_to_have_text(counter.inner_text())
    expect(lab.message).to_be_visible()
    lab.button("Undo").click(delay=120)
    expect(counter).to_have_text("step 20,000")
    expect(lab.button("Undo")).to_be_disabled()


@pytest.mark.parametrize("kind", PAGES)
def test_present_fills_a_projector_with_nothing_to_scroll(reader, kind):
    lab = reader.lab(kind, **LAPTOP)
    lab.press("Present")
    if kind in ("neuron", "depth", "surface"):  # More would open onto nothing
        expect(lab.root.locator("summary")).to_be_hidden()
    else:
        lab.more()
    lab.wait()
    assert lab.root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert lab.root.evaluate(SCROLLS) == [0, 0]
    assert lab.status.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") >= 20
    for canvas in lab.root.locator("canvas:visible").all():
        expect(canvas).to_be_in_viewport(ratio=1)
        assert canvas.bounding_box()["height"] > 50
    lab.page.keyboard.press("Escape")
    expect(lab.button("Present")).to_be_in_viewport()
    assert lab.root.bounding_box()["width"] < 1000


def test_the_still_stays_until_the_lab_has_started(reader):
    page = reader.open("3-multilayer")
    still = page.locator(".lab-mount img")
    LabPage(page, "xor").wait()
    expect(still).to_be_hidden()
    page.add_init_script("window.Worker = function () { throw new Error('forbidden') }")
    page.reload()
    expect(LabPage(page, "xor").wait("error").status).to_contain_text("Web Worker")
    expect(still).to_be_visible()
