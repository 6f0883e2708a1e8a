"""The slides: a page and a PDF for each class, and a picture of each lab's scene.

`python -m slides.part SITE` writes them again in a site that is already built.
"""

import html
import shutil
import sys
from pathlib import Path
from string import Template

from playwright.sync_api import Browser, Page, TimeoutError, ViewportSize

from nnchap.book.maths import FONT
from nnchap.labs import _bundle
from tools.browser import chromium
from tools.parts import PartError
from tools.serving import served
from tools.site import exercises
from tools.site.exercises import address, bundle, credit, npm_licence, standard

from . import decks
from .excerpts import Book

HERE = Path(__file__).parent
SOURCE, WEB = HERE / "slides.md", HERE / "web"
SCREEN = ViewportSize(width=1280, height=720)
SHARPNESS = 1.5  # of a lab's picture, which then suits a projector of 1920×1080
SETTLED = "[data-started]:not([data-status=training])"
ONLY_THE_LAB = "h2, .nn-bar, .controls { visibility: hidden !important }"
# Most of a lab's work is drawing its training, which nobody is watching here.
FEW_FRAMES = """const frame = requestAnimationFrame;
window.requestAnimationFrame = (draw) =>
  document.querySelector("[data-status=training]") ? setTimeout(draw, 400) : frame(draw);"""
# The links of a PDF would lead to the server that printed it.
UNLINK = """document.querySelectorAll("a[href^='../']").forEach((a) => a.removeAttribute("href"))"""


def _pages(site: Path, source: Path, python: str) -> list[decks.Deck]:
    found = decks.read(source, Book(site))
    static = site / "_static"
    bundle(static / "slides.js", web=WEB)
    bundle(static / "slides.css", "--external:*.ttf", web=WEB)
    terms = standard("MIT", "2018+, MarkedJS, and 2011-2018, Christopher Jeffrey")
    credit(site, [npm_licence("reveal.js")])
    credit(site, [("marked, which is part of reveal.js's speaker view", terms)])
    shutil.copy(FONT, static / "whole-maths.ttf")
    sheets = [static / name for name in ["maths.css", "lab.css", "slides.css"]]
    worker = f"{_bundle.join(_bundle.HERE / 'js/engine/worker.js')}.serve();"
    template = Template((WEB / "slides.html").read_text(encoding="utf-8"))
    (site / "slides").mkdir(exist_ok=True)
    for number, deck in enumerate(found, 1):
        page = template.substitute(
            title=html.escape(deck.title),
            number=number,
            sheets="".join(f'<link rel="stylesheet" href="{address(s)}">' for s in sheets),
            python=python,
            script=address(static / "slides.js"),
            worker=html.escape(worker),
            slides="\n".join(map(str, deck.slides)),
        )
        (site / "slides" / f"{number}.html").write_text(page, encoding="utf-8")
    return found


def _photograph(page: Page, url: str, deck: decks.Deck, folder: Path) -> None:
    """The pictures stand in for the labs in print, in the speaker view and in the overview."""
    for at, slide in enumerate(deck.slides):
        for picture in slide.select(".lab > img"):
            page.goto(f"{url}#/{at + 1}")
            place = page.locator("section").nth(at).locator(".lab")
            lab = place.locator(SETTLED)
            try:
                lab.wait_for(timeout=120_000)
            except TimeoutError:
                errors = page.page_errors()
                raise PartError(f"The lab at {page.url} never ran: {errors}") from None
            if lab.get_attribute("data-status") == "error":
                said = lab.locator(".nn-status").inner_text()
                raise PartError(f"The lab at {page.url} failed: {said}")
            place.screenshot(path=folder / str(picture["data-src"]), quality=90, style=ONLY_THE_LAB)


def _print(page: Page, url: str, target: Path) -> None:
    page.goto(f"{url}?print-pdf")
    page.locator(".pdf-page").first.wait_for()
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.evaluate("async () => { await document.fonts.ready }")
    page.evaluate(UNLINK)
    page.pdf(
        path=target, prefer_css_page_size=True, print_background=True, outline=True, tagged=True
    )


def write(browser: Browser, site: Path, python: str, source: Path = SOURCE) -> str:
    """`python` is the tags that give a page Python. Returns the links, for the teaching notes."""
    folder, items = site / "slides", ""
    found = _pages(site, source, python)
    with (
        served(site) as base,
        browser.new_page(viewport=SCREEN, device_scale_factor=SHARPNESS) as page,
    ):
        page.add_init_script(FEW_FRAMES)
        for number, deck in enumerate(found, 1):
            url = f"{base}/slides/{number}.html"
            _photograph(page, url, deck, folder)
            _print(page, url, folder / f"{number}.pdf")
            items += (
                f'<li><a href="../slides/{number}.html">Slides for class {number}</a>: '
                f"{html.escape(deck.title)}. "
                f'Also as <a href="../slides/{number}.pdf">a PDF</a>.</li>'
            )
    return f"<ul>{items}</ul>"


if __name__ == "__main__":
    built = Path(sys.argv[1])
    if not (built / "licences.txt").exists():
        sys.exit(f"{built} is not a built site. Run make site first.")
    shutil.rmtree(built / "python", ignore_errors=True)
    (built / "licences.txt").unlink()
    tags = exercises.write(built)
    try:
        with chromium() as opened:
            write(opened, built, tags)
    except PartError as error:
        sys.exit(str(error))
    print("Wrote", built / "slides")
