"""The slides: their source, their labs, the speaker view and the PDFs."""

import re
import shutil
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import nnchap
from nnchap.labs import XorLab
from tests.book.test_reading import violations
from tests.browser.pages import LAPTOP, LabPage
from tests.browser.pixels import Pixels
from tests.browser.test_site import visiting
from tests.browser.test_site import visitor as visitor
from tests.helpers import CHAPTER, OPTIONAL, ROOT, SECTIONS, need, soup
from tools import claims
from tools.parts import PartError
from tools.site import exercises

from .. import decks
from .. import part as slides
from ..excerpts import NUMBERED, SEVERAL, Book

# Each that is in the slides is, word for word, in the chapter, whose numbers tests/claims holds.
QUOTED = [
    "with a hundred inputs there are thousands of pairs",
    "0.017 0.985 0.985 0.017",
    "about one start in three fails to find it",
    "200 seeds at each width",
    r"$\sin 3x + 0.4 \cos 7x$",
    "five give the main oscillation, and thirty lie almost on top",
    "thirty neurons",
    "at width 32 their errors are more than a thousand times apart",
    "twenty neurons, two in each of ten layers, make 1,024 pieces",
    "one hidden layer would need at least 1,023",
    "eight neurons find two ridges among many inputs",
    "network of eight neurons",
    "score rises from 0.60 to 0.81",
    "ten measurements on each of 442 patients",
]
# What of a slide, with every press made, is off the slide, out of its box or over its neighbour.
SPILT = """(slide) => {
  const box = (node) => node.getBoundingClientRect();
  const within = (a, b) =>
    a.left > b.left - 2 && a.right < b.right + 2 && a.top > b.top - 2 && a.bottom < b.bottom + 2;
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const parts = [...slide.children].filter((part) => !part.matches(".lab ~ a, :has(+ .lab)"));
  const crowded = parts.filter((a) => parts.some((b) => a !== b && meet(box(a), box(b))));
  const outside = parts.filter((part) => !within(box(part), box(slide)));
  const wide = [...slide.querySelectorAll(".words :is(pre, table, math, .eqno), figure img")]
    .filter((node) => !within(box(node), box(node.closest(".words, figure"))));
  return [...crowded, ...outside, ...wide].map((node) => node.outerHTML.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def parts(book):
    return Book(book)


@pytest.fixture(scope="module")
def classes(parts):
    return decks.read(slides.SOURCE, parts)


@pytest.fixture
def show(visitor, classes):
    """Opens the slide that has some words in its heading, or is of that scene."""

    def open_at(words, **options):
        [(number, at)] = [
            (number, at)
            for number, deck in enumerate(classes, 1)
            for at, slide in enumerate(deck.slides, 1)
            if words in slide.select_one("h1, h2").text or slide.find(attrs={"data-scene": words})
        ]
        return open_deck(visitor, number, f"#/{at}", **options)

    return open_at


def open_deck(visitor, number, ending="", **options):
    page = visitor.open(f"../slides/{number}", ending, **LAPTOP | options)
    page.locator(".reveal.ready").wait_for(state="attached")
    return page


def heading(page):
    return page.locator("section.present :is(h1, h2)")


def read(tmp_path, parts, text):
    source = tmp_path / "slides.md"
    source.write_text(text.replace("N.", f"{CHAPTER}."), encoding="utf-8")
    return decks.read(source, parts)


def test_each_class_has_notes_and_questions(classes):
    assert len(classes) == 2
    for deck in classes:
        assert all(slide.select_one("aside.notes").text.strip() for slide in deck.slides)
        options = [slide.select(".options > li") for slide in deck.slides]
        right = [k for each in options for k, li in enumerate(each) if "right" in li["class"]]
        assert right
        assert max(Counter(right).values()) <= 2, "one letter would be a good guess"


def test_only_the_marked_answer_finds_the_ripple():
    def error(points=200, width=30, seed=123, init="normal"):
        x = np.linspace(-2, 2, points)
        return nnchap.fit_curve(x, np.sin(3 * x) + 0.4 * np.cos(7 * x), width, seed, init=init).mse

    wrong = [error(points=400), error(width=60), *(error(seed=seed) for seed in range(1, 6))]
    assert min(wrong) > 0.04 > 20 * error(init="spread")  # ignoring the ripple costs 0.08


def test_the_teaching_notes_keep_the_slides_time(classes):
    plans = (ROOT / "chapters/teaching.md").read_text(encoding="utf-8").split("**Class ")[1:]
    tables = (slides.HERE / "part.md").read_text(encoding="utf-8").split("Minutes of class")[1:]
    for plan, table, deck in zip(plans, tables, classes, strict=True):
        minutes = [int(slide["data-timing"]) // 60 for slide in deck.slides]
        rows = re.findall(r"^\| (\d+)–(\d+) \| (\d+)–(\d+) \|", table, re.MULTILINE)
        assert [row[:2] for row in rows] == re.findall(r"^\| (\d+)–(\d+) \|", plan, re.MULTILINE)
        assert int(rows[-1][-1]) == len(minutes), "Give slides/part.md the slides' numbers."
        for start, end, first, last in (map(int, row) for row in rows):
            assert (start, end) == (sum(minutes[: first - 1]), sum(minutes[:last]))


def test_every_number_is_the_chapters():
    def plain(text):
        return " ".join(text.replace("*", "").lower().split())

    printed = " ".join(claims.code(path) for path in SECTIONS)
    chapter = plain(" ".join(claims.prose(path) for path in SECTIONS) + printed)
    names = [NUMBERED, SEVERAL, decks.NOTES.pattern, r"\{\{.*\}\}", r'scene "[^"]*"', r"\(\d{4}\)"]
    labels = [r"^\d\. ", r"^Class \d"]
    text = re.sub("|".join(names + labels), " ", slides.SOURCE.read_text("utf-8"), flags=re.M)
    quoted = [phrase for phrase in QUOTED if phrase in plain(text)]
    assert [phrase for phrase in quoted if phrase not in chapter] == []
    assert claims.faults(plain(text), quoted) == []


def test_one_run_names_every_faulty_slide_with_its_line_and_its_cause(tmp_path, parts):
    faults = {
        "{{ Figure N.99 }}": "no Figure N.99",
        '{{ scene "Nowhere" }}': 'No lab has the scene "Nowhere"',
        "{{ table Nothing }}": 'no table that starts "Nothing"',
        r"{{ equation \delta }}": "More than one equation",
        "{{ film 3 }}": '"film 3" is not Figure',
        "See {{ Figure N.1 }} here": "a line of its own",
        "Notes: Show Figure\nN.3z.": "no Figure N.3z",
        "Exercises 1, 2 and 999": "no Exercise 999",
        r"$\nonsense$": "nonsense",
        "- [ ] a\n- [ ] b\n\nBecause.": "one option marked",
        "- [x] a\n- [ ] b\n\nNotes: No answer.": "and then its answer",
        '{{ Figure N.1 }}\n\n{{ scene "XOR" }}': "one lab or one figure",
    }
    text = "# Class\n\n" + "".join(f"## Mine\n\n{body}\n\n" for body in faults)
    with pytest.raises(PartError, match=r'slides\.md:3: slide "Mine"') as caught:
        read(tmp_path, parts, text)
    for line, cause in zip(str(caught.value).splitlines(), faults.values(), strict=True):
        assert cause.replace("N.", f"{CHAPTER}.") in line
    with pytest.raises(PartError, match="must start with the title"):
        read(tmp_path, parts, "## A slide")


def test_the_teaching_notes_lead_to_each_deck_and_its_licences_are_listed(site):
    links = soup(site / "chapters/teaching.html").select("a[href*='slides/']")
    assert [(site / "chapters" / link["href"]).exists() for link in links] == [True] * 4
    licences = (site / "licences.txt").read_text(encoding="utf-8-sig")
    assert {"reveal.js", "marked", "nnchap"} <= set(re.findall(r"={80}\n([\w.]+)", licences))
    assert "\N{BYTE ORDER MARK}" not in licences


def test_parts_are_the_books_own_and_text_stays_text(tmp_path, parts, book):
    text = "# A <b>\n\n## B\n\n{{ Figure N.3a }}\n\n{{ equation (N.2) }}\n\n<script>$a<b$"
    [deck] = read(tmp_path, parts, text)
    page = soup(book / "chapters/3-multilayer.html")
    slide = deck.slides[1]
    assert slide.img["src"] == page.select_one(f"#figure-{CHAPTER}-3a img")["src"]
    assert slide.math == page.select_one(f"#equation-{CHAPTER}-2 math")
    assert deck.title == "A <b>"
    assert "<script>a<b" in slide.text


@pytest.mark.parametrize("number", [1, 2])
def test_every_slide_fits_and_prints_on_one_page(visitor, site, classes, number):
    page = open_deck(visitor, number, "?print-pdf")
    deck = classes[number - 1]
    expect(page.locator(".pdf-page")).to_have_count(len(deck.slides))
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.evaluate("async () => { await document.fonts.ready }")
    assert page.locator(".slide").evaluate_all(f"(all) => all.flatMap({SPILT})") == []
    assert [url for url in visitor.requests if "whole-maths" in url] == []

    pages = PdfReader(site / "slides" / f"{number}.pdf").pages
    pictures = []
    for printed, slide in zip(pages, deck.slides, strict=True):
        assert (printed.mediabox.width, printed.mediabox.height) == (960, 540)
        title = slide.select_one("h1, h2").text
        words = printed.extract_text().replace("ﬁ", "fi").replace("ﬀ", "ff")
        assert "".join(title.split()) in "".join(words.split())
        assert "/Annots" not in printed
        assert len(printed.images) == len(slide.select("img"))
        pictures += [site / "slides" / image["data-src"] for image in slide.select(".lab img")]
    assert len({path.read_bytes() for path in pictures}) == len(pictures) > 0


def test_the_answer_comes_on_the_next_press(show):
    page = show("What does it predict")
    answer, right = page.locator(".present .answer"), page.locator(".present .right")
    border = "(li) => getComputedStyle(li).borderColor"
    unmarked = page.locator(".present .options > li").first.evaluate(border)
    expect(answer).to_be_hidden()
    assert right.evaluate(border) == unmarked
    page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()
    assert right.evaluate(border) != unmarked


def test_a_lab_keeps_its_keys_and_a_clicker_goes_on(show):
    page = show("Can one line")
    lab, title = LabPage(page, "neuron").wait(), heading(page).inner_text()
    lab.press("OR")
    for key in ["ArrowRight", "ArrowLeft", "Space", "Home", "End", "n", "b", "o"]:
        page.keyboard.press(key)
    lab.root.evaluate("() => document.activeElement.blur()")  # as when a button hides itself
    page.keyboard.press("ArrowRight")
    slider = lab.root.get_by_role("slider").first
    before = float(slider.input_value())
    slider.press("ArrowRight")
    changed = slider.input_value()
    assert float(changed) > before
    assert heading(page).inner_text() == title
    assert page.locator(".paused, .overview").count() == 0

    page.keyboard.press("PageDown")
    expect(heading(page)).to_contain_text("What does it predict")
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_value(changed)
    expect(lab.press("Reset").button("AND")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    assert page.locator(".overview").count() == 0
    page.keyboard.press("ArrowRight")
    expect(heading(page)).to_contain_text("What does it predict")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_finger_drags_in_a_scaled_lab_and_swipes_elsewhere(show):
    page = show("One hinge", viewport={"width": 1024, "height": 768}, has_touch=True)
    lab, title = LabPage(page, "build").wait(), heading(page).inner_text()
    canvas = lab.root.locator("canvas").first
    box = canvas.bounding_box()
    place = page.locator(".present .lab").bounding_box()
    assert lab.root.bounding_box() == pytest.approx(place, abs=1)
    assert canvas.evaluate("(c) => c.width") == pytest.approx(box["width"], abs=1)

    def pixel(x, y):
        across, down = Pixels(canvas).place(x, y)
        return box["x"] + across, box["y"] + down

    lab.touch(pixel(0.5, -0.5), pixel(-1, 0))
    assert float(lab.field("Knot").input_value()) == pytest.approx(-1, abs=0.02)
    assert heading(page).inner_text() == title
    words = page.locator(".present .words").bounding_box()
    lab.drag((600, words["y"] + 15), (300, words["y"] + 15))
    expect(heading(page)).to_have_text("The proof joins the dots")


def test_only_the_lab_on_show_trains_and_it_gives_pythons_answer(show):
    page = show("Another solution")
    lab = LabPage(page, "xor").wait()
    assert lab.mse == pytest.approx(XorLab(seed=2).fit.mse, rel=1e-6)
    with page.workers[0].expect_event("close"):
        page.keyboard.press("PageDown")
    expect(lab.status).to_contain_text("Training stalled")
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.locator(".present .lab > img")).to_be_visible()


def speaker_view(page):
    page.locator(".reveal.ready").wait_for(state="attached")
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    return opening.value


def test_the_speaker_view_has_the_notes_turns_the_page_and_serves_one_class(visitor, show):
    page = show("One neuron")
    opened, speaker = page.url, speaker_view(page)
    expect(speaker.locator(".speaker-controls-notes")).to_contain_text("Ask for a prediction")
    preview = speaker.frame_locator("#current-slide iframe")
    expect(preview.locator(".present .lab > img")).to_be_visible()
    assert preview.locator(".nn-lab").count() == 0
    LabPage(page, "neuron").press("AND")
    speaker.keyboard.press("ArrowRight")
    expect(heading(page)).to_have_text("Four points, three rules")

    page.wait_for_url(lambda url: url != opened)
    page.reload()
    page.locator(".reveal.ready").wait_for(state="attached")
    page.keyboard.press("ArrowLeft")
    expect(heading(preview)).to_have_text("What the weights do")
    with speaker.expect_event("close"):
        page.goto(f"{visitor.base}/slides/2.html")
    frame = speaker_view(page).locator("#current-slide iframe")
    expect(frame).to_have_attribute("src", re.compile("/2.html"))


@pytest.mark.weekly
@pytest.mark.parametrize("number", [1, 2])
def test_each_live_lab_is_in_its_scene_and_fits(visitor, classes, number):
    page = open_deck(visitor, number)
    for at, slide in enumerate(classes[number - 1].slides, 1):
        if place := slide.select_one(".lab"):
            page.goto(f"{page.url.split('#')[0]}#/{at}")
            root = page.locator(f'[data-scene="{place["data-scene"]}"] {slides.SETTLED}')
            scene = root.get_by_role("button", name=place["data-scene"], exact=True)
            expect(scene).to_have_attribute("aria-pressed", "true")
            assert root.locator("canvas").first.bounding_box()["width"] > 250
            for part in [root, root.locator(".nn-controls"), root.locator(".nn-charts")]:
                assert part.evaluate("(p) => p.scrollHeight - p.clientHeight") <= 1, at
            assert violations(page) == []


@pytest.mark.weekly
def test_a_lecturers_own_slides_have_python_and_any_symbol(browser, book, tmp_path):
    need(OPTIONAL)
    folder = shutil.copytree(book, tmp_path / "site")
    source = tmp_path / "mine.md"
    source.write_text('# Mine\n\n## $\\aleph$\n\n{{ scene "A line is enough" }}\n')
    slides.write(browser, folder, exercises.write(folder), source)
    with visiting(browser, folder) as reader:
        lab = LabPage(open_deck(reader, 1, "#/2"), "table").wait()
        scores = lab.root.locator(".nn-scores")
        before = scores.get_attribute("aria-label")
        lab.root.get_by_label("leave out").nth(2).check()
        lab.wait("training").wait()
        after = scores.get_attribute("aria-label")
        assert after != before
        assert any("whole-maths" in url for url in reader.requests)
        lab.page.keyboard.press("PageUp")
        expect(lab.root).to_have_count(0)
        lab.page.keyboard.press("PageDown")
        expect(scores).to_have_attribute("aria-label", after)


def test_a_link_that_comes_just_after_a_turn_reaches_its_slide(visitor):
    """reveal.js writes the address a second late. On a busy machine that fell between the two."""
    page = open_deck(visitor, 1, "#/2", reduced_motion="reduce")
    page.evaluate("""() => {
      const later = setTimeout;
      window.setTimeout = (job, wait) => (wait === 1000 ? (window.late = job) : later(job, wait));
    }""")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.evaluate("() => { location.hash = '#/24'; late() }")
    expect(heading(page)).to_have_text("The same answer from other features", timeout=5_000)
    LabPage(page, "xor").wait()
    assert page.url.endswith("#/24")
