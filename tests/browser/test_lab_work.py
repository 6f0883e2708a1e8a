"""Nothing that a reader makes in a lab is lost."""

import re

from playwright.sync_api import expect

from ..engine.test_build import BUMP
from .pages import PHONE, scroll_to
from .test_lab_links import RELEASED

BACK = "Back to my work"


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


def test_a_reload_that_loses_the_historys_state_does_not_reopen_an_old_address(reader):
    lab = reader.lab("xor").set(seed=5).set(seed=6)
    lab.page.wait_for_timeout(500)  # for the lab to write its address
    lab.page.evaluate("history.replaceState(null, '', '#lab=xor&seed=5&v=1')")
    assert lab.reload().settings["seed"] == "6"


def test_an_older_tab_does_not_overwrite_a_newer_one(reader):
    older = reader.lab("xor")
    newer = older.second_tab()
    mine = newer.wait().more().press("Add circle").settings
    newer.page.close()
    expect(older.button(BACK)).to_be_enabled()
    assert older.scene("A stalled run").reload().settings["seed"] == "7"
    assert older.press(BACK).settings == mine


def test_a_rival_is_compared_with_the_readers_own_network(reader):
    lab = reader.lab("build").set(**BUMP, challenge="bump")
    mine = lab.settings
    assert lab.scene("Against training").wait().settings == mine | {"compare": "trained"}
    expect(lab.status).to_contain_text("Training (blue) has worst error")
    expect(lab.button("Against training")).to_have_attribute("aria-pressed", "true")


def test_a_tap_adds_a_point_whenever_the_lab_asks_for_one(reader):
    lab = reader.lab("xor").set("error", data="own")
    expect(lab.reload("error").status).to_contain_text("Tap the input space")
    lab.page.mouse.click(*lab.spot(0.5, 0.5))
    assert lab.settings["points"]


def test_work_survives_reloads_navigation_and_challenges(reader):
    lab = reader.lab("xor").more().press("Add triangle")
    page, address = lab.page, lab.page.url
    expect(page).to_have_url(re.compile(r"#lab=xor.*points=0\.5,0\.5,1&"))
    lab.press("Add circle").reload()  # before the address has caught up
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
    assert lab.reload().press("Undo").settings["points"] == mine


def test_back_undoes_a_link_but_not_later_work(reader):
    lab = reader.lab("xor").press("Another")
    page = lab.page
    expect(page).to_have_url(re.compile("seed=2"))
    page.evaluate("location.hash = 'recap'")
    page.wait_for_function("history.state")
    lab.reload().press("Another")
    expect(page).to_have_url(re.compile("seed=3"))
    page.go_back()
    assert lab.wait().settings["seed"] == "3"
    page.evaluate("location.hash = 'lab=xor&seed=9&v=1'")
    expect(lab.field("Seed")).to_have_value("9")
    page.go_back()
    expect(lab.field("Seed")).to_have_value("3")


def test_what_a_released_book_kept_opens_whole(reader):
    """A record is a list of links, so the released links are its samples too."""
    (link,) = (case["link"] for case in RELEASED if "data=moons" in case["link"])
    lab = reader.lab("xor").store("localStorage", {"xor": ["#lab=xor&seed=5&v=1", link]})
    assert lab.holds(link)
    expect(lab.press("Undo").field("Seed")).to_have_value("5")


def test_a_whole_drag_is_one_step_of_undo(reader):
    lab = reader.lab("curve", **PHONE).set(method="lm")
    slider = lab.field("Hidden width slider")
    scroll_to(slider, "end")
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    lab.touch(*[(box["x"] + share * box["width"], middle) for share in (0.28, 0.6)])
    dragged = lab.field("Hidden width").input_value()
    assert int(dragged) > 60
    lab.press("Another")
    for name, width in [("Undo", dragged), ("Undo", "30"), ("Redo", dragged)]:
        expect(lab.press(name).field("Hidden width")).to_have_value(width)
        expect(lab.field("Seed")).to_have_value("123")
