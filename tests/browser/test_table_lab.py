"""The table lab's view."""

import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import TableLab

from ..helpers import run
from .pages import LAPTOP, PHONE, scroll_to
from .pixels import WATCH, Pixels
from .tables import DROP, drop, paste, with_python

DRAWN = """({ paths, dots, words, fills }) =>
  ({ paths: paths.filter((path) => path.length), dots, words, fills })"""
# The boxes between a node and the lab that cut off some of what they hold.
CLIPPERS = """(node) => [...node.closest(".nn-lab").querySelectorAll("*")]
  .filter((box) => box.contains(node) && getComputedStyle(box).overflowY !== "visible")
  .map((box) => box.className)"""
STRETCHED = """(lab) => [...lab.querySelectorAll("canvas")]
  .filter((canvas) => canvas.checkVisibility())
  .some((canvas) => canvas.width !== canvas.clientWidth || canvas.height !== canvas.clientHeight)"""
HOLD = "() => { window.held = new Promise((go) => (window.release = go)) }"
MARKUP = "<img src=x onerror=alert(1)>"


def houses(rows=40, first="floorspace"):
    rng = np.random.default_rng(0)
    size, age = rng.uniform(30, 200, rows), rng.uniform(1, 50, rows)
    area = rng.choice(["north", "south", "quayside"], rows)
    price = size**2 / 50 + 60 * (area == "north") + rng.normal(0, 10, rows)
    cells = zip(size.round(1), area, age.round(1), price.round(1), strict=True)
    lines = [(first, "area", "age", "price"), *cells]
    return "\n".join("\t".join(map(str, line)) for line in lines)


def with_table(reader, text, status="done", **options):
    return paste(with_python(reader, WATCH, **options), text).wait(status)


def drawn(lab, selector):
    return lab.wait().root.locator(f"{selector} canvas").evaluate(DRAWN)


def assert_to_scale(pixels, values):
    """One straight map takes all of the values to their pixels, to within half a pixel."""
    pixels, values = np.ravel(pixels), np.ravel(values)
    assert np.ptp(pixels) > 20
    assert np.polyval(np.polyfit(values, pixels, 1), values) == pytest.approx(pixels, abs=0.5)


def test_the_pictures_show_pythons_numbers(reader):
    lab = with_table(reader, houses())
    result = nnchap.compare(nnchap.read_table(houses()), "price")
    expect(lab.root).to_have_attribute("data-verdict", result.verdict)
    expect(lab.status).to_contain_text(result.sentence[:40])

    scores, spreads = (np.array([*each.values()]) for each in (result.scores, result.spreads))
    picture = drawn(lab, ".nn-pictures")
    assert picture["words"][3::2] == [
        f"{score:.3f} ± {spread:.3f}" for score, spread in zip(scores, spreads, strict=True)
    ]
    baseline, *bars = np.array(picture["paths"])[:, :, 0]
    assert_to_scale(
        [baseline[0], *np.array(picture["dots"])[:, 0], *np.transpose(bars).ravel()],
        [result.baseline, *scores, *(scores - spreads), *(scores + spreads)],
    )

    pixels, heights = [], []
    for column, effect in enumerate(result.effects, 1):
        chart = drawn(lab, f"[data-column='{column}']")
        paths = np.array(chart["paths"])
        if effect.name == "area":
            pixels += [*np.array(chart["dots"])[:, 1], *paths[:, 0, 1]]
            heights += [*np.transpose(effect.networks).ravel(), *effect.line]
        else:
            assert_to_scale(paths[0, :, 0], effect.grid)
            pixels += [*paths[:, :, 1].ravel()]
            heights += [*np.ravel([*effect.networks, effect.line])]
    assert_to_scale(pixels, heights)  # all of the charts at once, so they share a scale

    # The pixels themselves, which also tell up from down, and the network's colour from the line's.
    bars = lab.pixels(downwards=True)
    assert bars.shows("network", scores, [0, 1, 2]).tolist() == [False, False, True]
    size = result.effects[0]
    chart = Pixels(lab.root.locator("[data-column='1'] canvas"))
    for fold in size.networks:
        assert chart.shows("network", size.grid, fold).all()
    assert not chart.shows("network", size.grid[0], size.line[0]).any()


def test_every_choice_reaches_python_and_the_copied_code(reader):
    lab = with_table(reader, houses(), **PHONE)
    lab.field("log floorspace").tap()
    lab.field("leave out age").tap()
    lab.choose("Predict", "area").choose("Class", "north").wait()
    result = run(lab.copy("Copy as Python").replace("result.plot()", ""))["result"]
    assert {effect.name for effect in result.effects} == {"log(floorspace)", "price"}
    score = f"{result.scores['bent']:.3f} ± {result.spreads['bent']:.3f}"
    assert score in drawn(lab, ".nn-pictures")["words"]
    expect(lab.root).to_contain_text("Probability that area is north")
    assert drawn(lab, "[data-column='3']")["words"] == ["left out"]
    expect(lab.choose("Groups", "age").wait().field("leave out age")).to_be_hidden()


def test_a_table_stays_text_stays_in_its_tab_and_can_be_forgotten(reader):
    lab = with_table(reader, houses(first=MARKUP))
    page = lab.page
    lab.field(f"log {MARKUP}").check()
    expect(lab.wait().root.get_by_role("columnheader").first).to_have_text(MARKUP)
    assert lab.root.locator("img").count() == 0
    page.wait_for_url("**logged=1&**")
    kept = page.evaluate("JSON.stringify([localStorage, history.state, location.href])")
    for word in ["img", "quayside", "price"]:
        assert word not in kept + lab.copy("Copy link")

    verdict = lab.status.inner_text()
    expect(lab.reload().status).to_have_text(verdict)
    expect(lab.field("Your table")).to_have_value(houses(first=MARKUP))

    lab.press("Forget").wait("idle")
    assert "quayside" not in page.evaluate("JSON.stringify(sessionStorage)") + page.content()
    assert "onerror" not in lab.root.inner_html()
    assert page.desk.source is None
    lab.press("Undo").wait("idle")


def test_a_file_is_chosen_or_dropped_and_a_slip_loses_nothing(reader):
    lab = with_table(reader, houses())
    with lab.page.expect_file_chooser() as chooser:
        lab.press("Choose a file")
    wide = houses(30, first="größe").encode("utf-16")
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": wide})
    expect(lab.root.get_by_role("columnheader").first).to_have_text("größe")
    expect(lab.press("Put it back").wait().status).to_contain_text("40 rows")

    lab.root.evaluate(DROP, ["a.csv", "1" * 3_000_001])
    expect(lab.message).to_contain_text("over 3 MB")
    expect(lab.status).to_contain_text("40 rows")
    expect(drop(lab, "a.csv", houses(4)).wait("error").status).to_contain_text("which need 10")
    expect(lab.root.get_by_role("row")).to_have_count(5)


def test_a_run_shows_progress_and_stops_by_keyboard(reader):
    lab = with_table(reader, houses())
    lab.page.evaluate(HOLD)
    lab.tab_to(lab.field("leave out age"), "Space")
    expect(lab.status).to_contain_text("Fitting")
    lab.page.evaluate(f"() => {{ release(); ({HOLD})() }}")
    expect(lab.root.get_by_role("img", name="R², 1 fold: line")).to_be_visible()
    expect(lab.root.get_by_role("progressbar")).to_be_in_viewport()
    assert lab.root.get_attribute("data-verdict") is None
    expect(lab.field("leave out age")).to_be_focused()
    lab.button("Stop").press("Enter")
    lab.page.evaluate("release()")
    expect(lab.wait("idle").button("Run")).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(lab.wait().root).to_be_focused()
    asked = lab.page.evaluate("asked")
    lab.press("Undo").wait()
    assert lab.page.evaluate("asked") == asked


def test_a_big_table_is_offered_a_sample(reader):
    lab = with_python(reader).more().enter("Hidden width", "1")
    expect(drop(lab, "a.csv", houses(5_100)).wait("error").status).to_contain_text("too many")
    expect(lab.press("Use a sample of 5,000 rows").wait().status).to_contain_text("5,000 rows")


def test_python_is_not_fetched_until_it_is_asked_for(reader):
    lab = with_python(reader).choose("Table", "penguins")
    assert lab.wait().page.evaluate("asked") == 0
    lab.field("leave out island").check()
    lab.wait().page.goto(lab.page.url.split("#")[0])
    assert lab.wait("idle").page.evaluate("asked") == 0
    lab.press("Run").wait()


def test_the_plain_book_opens_what_is_stored_and_says_what_is_not(reader):
    lab = reader.lab("table")
    expect(lab.root).to_contain_text("To use your own table")
    expect(lab.challenge("straighten").goal).to_contain_text("The line scores 0.60")
    lab.field("log water").check()
    expect(lab.wait("error").status).to_contain_text("need Python")
    lab.press("Undo").field("log age").check()
    expect(lab.wait().goal).to_contain_text("Solved. The line scores 0.8")
    lab.field("Table").select_option("penguins")
    result = TableLab(table="penguins").result
    expect(lab.root).to_have_attribute("data-verdict", result.verdict)
    expect(lab.field("Notes")).to_contain_text("Missing values")
    slope = result.coefficients["bill_depth_mm"]
    expect(lab.root.locator(".nn-coefficients")).to_contain_text(f"bill_depth_mm {slope:.5g}")


def test_axe_finds_no_violation_with_a_readers_table(reader):
    lab = with_table(reader, houses(first="x" * 200), color_scheme="dark", **PHONE)
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 360
    lab.page.evaluate(HOLD)
    for status in ["done", "training"]:
        assert lab.wait(status).violations() == []
        lab.field("leave out age").check()


def test_an_unclear_decimal_mark_is_asked_for_and_kept(reader):
    text = "size;price\n" + "".join(f"{k};1.{10 * k}\n" for k in range(10, 40))
    lab = with_table(reader, text, "error")
    lab.press("Decimal comma: 1,5").wait().reload()
    expect(lab.root.get_by_role("cell", name="1100")).to_be_visible()
    assert "decimal=','" in lab.copy("Copy as Python")


def test_a_pair_is_mapped_and_a_new_row_predicted(reader):
    X = np.random.default_rng(0).uniform(-1, 1, (150, 2)).round(2)
    text = "a,year,y\n" + "".join(f"{a},{2024 + b / 4},{a * b:.2f}\n" for a, b in X)
    lab = with_table(reader, text, **PHONE)
    expect(lab.status).to_contain_text("what a does depends on year")
    expect(lab.root.get_by_role("img", name="A map of a across, year up")).to_be_visible()
    ends = drawn(lab, "[data-column='2']")["words"][-2:]
    assert list(map(float, ends)) == pytest.approx([2023.76, 2024.24], abs=0.015)
    lab.press("Predict a new row").field("New a").fill("0.5")
    lab.field("New year").fill("2024.2")
    said = lab.press("Predict this row").root.locator(".nn-prediction")
    expect(said).to_contain_text("9 times in 10")
    assert float(said.inner_text().split()[4][:-1]) == pytest.approx(0.4, abs=0.02)


def test_the_lab_goes_in_the_order_of_the_job_and_nothing_hides_its_notes(reader):
    header, *rows = houses().split("\n")
    constants = "".join(f"\tsame{k}" for k in range(9))
    text = "\n".join([header + constants, *(row + "\t1" * 9 for row in rows)])
    lab = with_table(reader, text, **LAPTOP).press("Predict a new row")
    expect(lab.field("Notes").get_by_role("listitem")).to_have_count(9)
    cards, form = lab.root.locator(".nn-cards"), lab.root.locator("form")
    for press in ["Present", "Exit"]:
        scroll_to(lab.press(press).root)
        assert lab.status.evaluate(CLIPPERS) == lab.field("Notes").evaluate(CLIPPERS) == []
    before = [lab.field("Your table"), lab.field("Groups"), lab.status, lab.field("Notes")]
    boxes = [part.bounding_box() for part in [*before, cards, form]]
    assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
    assert min(box["width"] for box in boxes[-2:]) > lab.root.bounding_box()["width"] - 40


def test_present_holds_each_of_the_books_tables_with_nothing_to_scroll(reader):
    lab = with_python(reader, **LAPTOP).press("Present")
    lab.field("log age").check()
    for table in ["concrete", "diabetes", "airfoil", "penguins"]:
        assert (
            lab.choose("Table", table).wait().root.evaluate("(lab) => lab.scrollHeight") == 720
        ), table


def test_no_curve_is_squashed_and_a_map_has_the_colour_of_its_class(reader):
    X = np.random.default_rng(0).uniform(-1, 1, (150, 2)).round(2)
    kinds = np.array(["low", "mid", "top"])[np.digitize(X.prod(axis=1), [-0.05, 0.05])]
    lines = [f"{a},{b},{kind}" for (a, b), kind in zip(X, kinds, strict=True)]
    lab = with_python(reader, WATCH, **LAPTOP).press(
        "Present"
    )  # where no change of height redraws it
    paste(lab, "a,town,y\n" + "".join(f"{k / 7},{'vwxyz'[k % 5]},{k + k % 3}\n" for k in range(40)))
    assert not lab.wait().drawn().root.evaluate(STRETCHED)

    paste(lab, "\n".join(["a,b,kind", *lines])).wait()
    pair = lab.root.locator(".nn-pair")
    shown = re.search(r"probability of (\w+)", pair.inner_text())[1]
    legend = lab.root.locator(".nn-inputs > .nn-caption b").nth(["low", "mid", "top"].index(shown))
    assert legend.get_attribute("style") == f"color: {drawn(lab, '.nn-pair')['fills'][0]}"


def test_the_form_passes_numbers_keeps_what_was_typed_and_can_be_stopped(reader):
    rows = (f"{1.875 + k / 4};{k % 7};{18.75 + 2.5 * k}".replace(".", ",") for k in range(30))
    lab = with_table(reader, "\n".join(["x;z;y", *rows]), **PHONE)
    said = lab.root.locator(".nn-prediction")

    def assert_predicts(y):
        lab.button("Predict this row").tap()
        expect(said).to_contain_text("From the line")
        assert float(said.inner_text().split()[4][:-1]) == pytest.approx(y, abs=0.1)

    expect(lab.press("Predict a new row").field("New x")).to_have_value("1.875")
    assert_predicts(18.75)
    lab.field("New x").clear()
    lab.field("New x").press_sequentially("2,125")
    lab.field("leave out z").tap()
    expect(lab.wait().field("New z")).to_have_count(0)
    assert_predicts(21.25)

    # A stored answer has no fit behind it, so the first prediction takes a while.
    lab.scene("A line is enough").wait().page.evaluate(HOLD)
    expect(lab.press("Predict this row").field("Progress of the prediction")).to_be_visible()
    expect(said).to_contain_text("Fitting")
    lab.button("Stop").press("Enter")
    expect(said).to_have_text("Stopped.")
    expect(lab.button("Predict this row")).to_be_focused()
    lab.page.evaluate("release()")
    lab.press("Predict this row")
    expect(said).to_contain_text("From the line")
