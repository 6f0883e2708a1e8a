"""The labs in Firefox and in WebKit, which is Safari's engine."""

import json
import os
import shutil
from urllib.parse import parse_qsl

import numpy as np
import pytest

from nnchap.labs import CurveLab, DepthLab, XorLab
from tools import drivers

from ..engine.node import link
from ..helpers import HOUSE_PAGES, weekly
from .pages import PAGES

# These drivers cannot run a script ahead of a page's own, so a copy of the book carries this one.
WATCH = """window.complaints = [];
addEventListener("error", (e) => complaints.push(e.message ?? e.target.outerHTML), true);
addEventListener("unhandledrejection", (e) => complaints.push(String(e.reason)));
console.error = (...words) => complaints.push(words.join(" "));
addEventListener("pointerdown", (e) => (window.pointer = e.pointerType), true);
for (const storage of [sessionStorage, localStorage]) storage.clear();"""
IDLE = """() => [...document.querySelectorAll("[data-lab-state]")]
  .every((place) => place.querySelector("[data-started]:not([data-status=training])"))"""
# A canvas's ink is its mean opacity.
READ = """() => [...document.querySelectorAll("[data-lab]")].map((lab) => ({
  kind: lab.dataset.lab,
  started: lab.dataset.started,
  mse: Number(lab.dataset.mse ?? 0),
  result: lab.querySelector(".nn-status").textContent,
  ink: [...lab.querySelectorAll("canvas")].filter((c) => c.clientWidth).map((c) => {
    const { data } = c.getContext("2d").getImageData(0, 0, c.width, c.height);
    return data.filter((_, i) => i % 4 === 3).reduce((a, b) => a + b) / 255 / (data.length / 4);
  }),
}))"""
POINTER = {"firefox": "touch", "webkit": "mouse"}  # WebKitGTK's driver has no touch
SIZE = {"width": 360, "height": 800}


class Visitor:
    def __init__(self, driver, book):
        self.driver, self.book = driver, book

    def open(self, page, fragment=""):
        self.driver.open(f"{self.book.as_uri()}/{page}{fragment}")
        return self.labs()

    def lab(self, kind, **settings):
        """Opened by a link."""
        labs = self.open(f"chapters/{PAGES[kind]}.html", link(kind, settings))
        if settings:  # the lab then writes its whole address
            self.driver.wait("() => location.hash.includes('challenge=')")
        return next(lab for lab in labs if lab["kind"] == kind)

    def labs(self):
        """Once they have finished training. Any script error so far fails the test."""
        self.driver.wait(f"() => complaints.length || ({IDLE})()")
        self.driver.settle()
        assert self.driver.evaluate("() => complaints") == []
        return self.driver.evaluate(READ)

    def touch(self, *places):
        """Places are fractions of the lab's first picture. Gives the address's new points."""
        before = self.driver.evaluate("() => location.hash")
        find = "document.querySelector('[data-lab] canvas')"
        self.driver.evaluate(
            f"() => {find}.scrollIntoView({{ block: 'center', behavior: 'instant' }})"
        )
        self.driver.settle()
        box = self.driver.evaluate(f"() => {find}.getBoundingClientRect().toJSON()")
        self.driver.touch(
            *[(box["x"] + u * box["width"], box["y"] + v * box["height"]) for u, v in places]
        )
        assert self.driver.evaluate("() => pointer") == POINTER[self.driver.name]
        self.driver.wait("(before) => location.hash !== before", before, seconds=20)
        self.labs()
        settings = dict(parse_qsl(self.driver.evaluate("() => location.hash.slice(1)")))
        return json.loads(f"[{settings['points']}]")


@pytest.fixture(scope="module")
def watched(book, tmp_path_factory):
    copy = shutil.copytree(book, tmp_path_factory.mktemp("watched") / "html")
    for page in copy.rglob("*.html"):
        html = page.read_text().replace("<head>", f"<head><script>{WATCH}</script>", 1)
        page.write_text(html)
    return copy


@pytest.fixture(scope="module", params=drivers.BROWSERS)
def visitor(request, watched):
    reason = drivers.obstacle(request.param)
    if reason and not os.environ.get(drivers.REQUIRED):
        pytest.skip(reason)
    with drivers.launch(request.param) as driver:
        driver.resize(**SIZE)
        yield Visitor(driver, watched)


@pytest.fixture(scope="module")
def in_chromium(browser, book):
    """The labs of every page that has any."""
    found = {}
    for path in sorted(book.rglob("*.html")):
        if mounts := path.read_text().count("<div data-lab-state="):
            with browser.new_page(viewport=SIZE, offline=True) as page:
                page.goto(path.as_uri())
                page.wait_for_function(IDLE)
                page.evaluate("new Promise(requestAnimationFrame)")
                labs = found[path.relative_to(book).as_posix()] = page.evaluate(READ)
            assert len(labs) == mounts
    kinds = {kind for kind, page in PAGES.items() if page in HOUSE_PAGES}
    assert {lab["kind"] for labs in found.values() for lab in labs} >= kinds
    return found


def test_every_lab_starts_and_shows_what_chromium_does(visitor, in_chromium):
    for page, expected in in_chromium.items():
        for lab, model in zip(visitor.open(page), expected, strict=True):
            where = f"the {model['kind']} lab in {page}"
            assert lab["started"] == "true", where
            assert lab["result"] == model["result"], where
            assert lab["mse"] == pytest.approx(model["mse"], rel=1e-6, abs=1e-12), where
            assert any(lab["ink"]), where
            assert lab["ink"] == pytest.approx(model["ink"], rel=0.3), where


@pytest.mark.parametrize(
    "case",
    [
        (XorLab, {"data": "moons", "width": 3, "points": [[0.1, 0.2, 1]]}),
        *weekly((CurveLab, {"target": "spike", "method": "lm", "width": 4, "noise": 0.3})),
        *weekly((DepthLab, {"weights": "trained", "depth": 3, "width": 3, "seed": 9})),
    ],
)
def test_a_link_opens_on_pythons_numbers(visitor, case):
    widget, settings = case
    lab = visitor.lab(widget.KIND, **settings)
    assert lab["mse"] == pytest.approx(widget(**settings).fit.mse, rel=1e-6)


def test_a_tap_adds_a_point_and_a_drag_moves_it(visitor):
    visitor.lab("xor")
    visitor.driver.evaluate(
        """() => [...document.querySelectorAll("[data-lab] label")]
          .find((label) => label.textContent === "A tap adds").control.value = "triangle" """
    )
    assert visitor.touch((0.56, 0.44)) == pytest.approx([0.5, 0.5, 1], abs=0.05)
    # Straight down, which would scroll the page if the point did not take the finger.
    moved = visitor.touch(*[(0.56, down) for down in np.linspace(0.44, 0.69, 4)])
    assert moved == pytest.approx([0.5, 0, 1], abs=0.05)
    assert visitor.labs()[0]["mse"] == pytest.approx(XorLab(points=[moved]).fit.mse, rel=1e-6)
