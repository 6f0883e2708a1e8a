"""The book in a reader's hands: on a phone, by keyboard, with scripts off, and on paper."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.weight import EVERYTHING, weigh

from ..browser.pages import PHONE
from ..helpers import HOUSE_PAGES, ROOT, SECTIONS

STEMS = [path.stem for path in SECTIONS]

# Whatever reaches past the screen, or has more in it than it shows. A reader's own table may be of
# any width, so it scrolls in a box, which must itself fit.
CUT = """() => [...document.querySelectorAll("article *")]
  .filter((node) => !node.matches("math *, .nn-unseen, .nn-unseen *, .nn-rows *"))
  .filter((node) => !node.matches("input, select, option"))
  .filter((node) => node.checkVisibility())
  .filter((node) => {
    const drawn = node.matches("math[display]") ? [...node.children] : [node];
    const boxes = drawn.map((part) => part.getBoundingClientRect());
    const mayScroll = node.matches(".nn-rows");
    const clips = getComputedStyle(node).overflowX !== "visible" && !mayScroll;
    const outside = boxes.some(({ left, right }) => left < 0 || right > innerWidth);
    return outside || (clips && node.scrollWidth > node.clientWidth + 1);
  })
  .map((node) => node.textContent.slice(0, 60))"""
LIGHTNESS = """(node) => ["color", "backgroundColor"].map((part) => {
  const [red, green, blue, alpha = 1] = getComputedStyle(node)[part].match(/[\\d.]+/g).map(Number);
  return alpha ? (red + green + blue) / 765 : null;
})"""


def violations(page):
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    report = page.evaluate("axe.run({ preload: false })")
    assert report["passes"]
    return [(found["id"], found["nodes"][0]["html"][:200]) for found in report["violations"]]


@pytest.mark.parametrize("name", HOUSE_PAGES)
def test_a_page_fits_any_screen_with_every_fold_open(reader, name):
    page = reader.open(name, viewport={"width": 320, "height": 640}, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.evaluate(EVERYTHING)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(CUT) == []
    assert violations(page) == []
    prose = " ".join(page.locator("article p").all_inner_texts())
    assert not re.search(r"\$|\\[a-z(]|(?<!\w)\*\*\w|Fig\. ", prose)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth && image.alt)")

    larger = page.add_style_tag(content="html { font-size: 150% }")
    page.wait_for_function("document.documentElement.scrollWidth === 320", timeout=10_000)
    larger.evaluate("(style) => style.remove()")

    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert page.evaluate(CUT) == []


def test_the_light_theme_is_accessible_too(reader):
    assert violations(reader.open("1-neuron", color_scheme="light")) == []


@pytest.mark.parametrize("name", [*STEMS, "index"])
def test_a_page_is_light(browser, site, name):
    first, whole, _ = weigh(browser, site, f"chapters/{name}.html")
    assert 30_000 < first <= 300_000
    assert first <= whole <= 600_000


def test_a_labs_script_is_light_and_holds_no_other_pages_labs(book):
    for script in book.glob("_static/labs-*.js"):
        assert len(gzip.compress(script.read_bytes())) <= 60_000
        assert ("function xorView" in script.read_text()) == (script.name == "labs-xor.js")


def test_the_front_page_bends_the_plane_unless_motion_is_reduced(reader):
    page = reader.open("index", **PHONE)
    canvas = page.locator(".hero canvas").last
    expect(canvas).to_be_in_viewport(ratio=1)
    before = canvas.evaluate("(c) => c.toDataURL()")
    expect(page.locator(".nn-counter")).to_have_text(re.compile(r"step \d,?\d\d+"))
    page.get_by_role("button", name="Pause").click()
    assert canvas.evaluate("(c) => c.toDataURL()") != before
    page = reader.open("index", reduced_motion="reduce")
    expect(page.locator(".nn-counter")).to_have_text("step 20,000")


def test_with_scripts_off_on_a_dark_phone(reader):
    page = reader.open("3-multilayer", java_script_enabled=False, color_scheme="dark", **PHONE)
    assert page.locator("math").count() > 50
    assert page.locator(".highlight pre").first.evaluate(LIGHTNESS)[0] > 0.7
    assert page.locator("header").evaluate(LIGHTNESS)[1] < 0.2
    expect(page.locator(".lab-mount img")).to_be_visible()
    expect(page.locator(".lab-mount p")).to_be_visible()
    wheel = re.search(r'"\./(.*\.whl)', page.locator(".install").inner_text())[1]
    expect(page.get_by_role("link", name=wheel)).to_have_attribute("href", f"../downloads/{wheel}")
    page.locator(".menu summary").click()
    page.locator(".drawer").get_by_role("link", name="Glossary").click()
    expect(page.locator("h1")).to_contain_text("Glossary")


def test_the_drawer_by_touch_and_by_keyboard(reader):
    page = reader.open("3-multilayer", **PHONE)
    menu, drawer = page.locator(".menu summary"), page.locator(".drawer")
    for key in ["Tab", "Tab", "Enter", "Tab", "Escape"]:
        page.keyboard.press(key)
    expect(drawer).to_be_hidden()
    expect(menu).to_be_focused()
    expect(menu).to_have_css("outline-style", "solid")
    menu.tap()
    drawer.get_by_role("link", name="Recap").tap()
    expect(drawer).to_be_hidden()
    expect(page.locator("#recap h2")).to_be_in_viewport()
    assert page.locator("math [tabindex], math[tabindex]").count() == 0


def test_a_choice_of_colours_is_kept_under_its_released_name(reader):
    page = reader.open("opening", color_scheme="light")
    page.evaluate("localStorage.mode = 'dark'")
    page.reload()
    assert page.locator("body").evaluate(LIGHTNESS)[1] < 0.2
    page.get_by_role("button", name="Colours: dark").click()
    page.reload()
    assert page.locator("body").evaluate(LIGHTNESS)[1] == 1


def test_a_dark_page_prints_light_and_whole(reader, tmp_path):
    page = reader.open("4-approximation", color_scheme="dark")
    still, live = page.locator(".lab-mount img").first, page.locator("[data-lab]").first
    expect(still).to_be_hidden()
    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(live).to_be_hidden()
    for part in ["article p", ".highlight .k", ".highlight .mi"]:
        assert page.locator(part).first.evaluate(LIGHTNESS)[0] < 0.5
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    page.pdf(path=tmp_path / "page.pdf")
    sheets = PdfReader(tmp_path / "page.pdf").pages
    text = " ".join(sheet.extract_text() for sheet in sheets)
    assert "Rolle" in text
    assert not re.search("Hint|Solution", text)
    assert sum(len(sheet.images) for sheet in sheets) >= page.locator("article img").count()


def test_download_saves_the_notebook_from_a_folder(reader):
    page = reader.open("2-limits")
    with page.expect_download() as download:
        page.get_by_role("link", name="2-limits.ipynb").click()
    assert download.value.suggested_filename == "2-limits.ipynb"
    assert json.loads(download.value.path().read_bytes()) == json.loads(SECTIONS[1].read_bytes())
    assert page.url.endswith("2-limits.html")
    steps = page.locator(".take-away").inner_text()
    assert f"@ {reader.base}/downloads/nnchap-" in steps
    assert "First download" not in steps
