"""Drives the built book as a reader would."""

from functools import partial
from itertools import pairwise

import numpy as np
from playwright.sync_api import expect

from nnchap.labs._rules import RULES

from ..engine.node import link, network
from ..helpers import OPTIONAL, ROOT, need, run
from .pixels import Pixels

PAGES = {
    "neuron": "2-limits",
    "xor": "3-multilayer",
    "curve": "4-approximation",
    "build": "4-approximation",
    "overfit": "4-approximation",
    "depth": "4-approximation",
    "surface": OPTIONAL,
    "table": OPTIONAL,
}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}

expect.set_options(timeout=60_000)

# Keeps what the real worker last sent, so that a test can read the page's network.
LISTEN = """window.sent = [];
window.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    this.addEventListener("message", ({ data }) => {
      if (!data.results) return;
      window.last = data;
      sent.push(data.results[0]?.history.length);
    });
  }
};"""

# This event comes just before the page's deferred scripts run.
ALONE = """document.addEventListener("readystatechange", () => {
  for (const place of document.querySelectorAll("[data-lab-state]")) {
    if (JSON.parse(place.dataset.labState)._kind !== "KIND") delete place.dataset.labState;
  }
}, { once: true });"""


def scroll_to(part, block="start"):
    part.evaluate("(node, block) => node.scrollIntoView({ block, behavior: 'instant' })", block)


class Reader:
    def __init__(self, browser, base):
        self.browser, self.base = browser, base
        self.contexts, self.complaints, self.requests = [], [], []

    def open(self, name, fragment="", prepare=lambda page: None, **options):
        need(name)
        context = self.browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **options
        )
        self.contexts.append(context)
        context.route(self._is_outside, self._refuse)
        page = context.new_page()
        page.add_init_script(LISTEN)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.complaints.append(m.text))
        page.on("request", lambda request: self.requests.append(request.url))
        prepare(page)
        page.goto(f"{self.base}/chapters/{name}.html{fragment}")
        if options.get("java_script_enabled", True):
            page.evaluate("async () => { await document.fonts.ready }")
        return page

    def lab(self, kind, fragment="", prepare=lambda page: None, alone=True, **options):
        """Alone, the page's other labs stay still pictures, which saves their training."""

        def ready(page):
            if alone:
                page.add_init_script(ALONE.replace("KIND", kind))
            prepare(page)

        return LabPage(self.open(PAGES[kind], fragment, ready, **options), kind, ready).wait()

    def _is_outside(self, url):
        return not url.startswith((self.base, "blob:", "data:"))

    def _refuse(self, route):
        self.complaints.append(f"outside request: {route.request.url}")
        route.abort()

    def close(self):
        for context in self.contexts:
            context.close()


class LabPage:
    def __init__(self, page, kind, prepare=lambda page: None):
        self.page, self.kind, self.prepare = page, kind, prepare
        self.root = page.locator(f"[data-lab={kind}]")
        self.status = self.root.locator(".nn-status")
        self.message = self.root.get_by_role("alert")
        self.diagram = self.root.locator("[data-diagram]")
        self.goal = self.root.locator(".nn-challenge")
        self.counter = self.root.locator(".nn-counter")
        self.canvas = self.root.locator("canvas").first
        self.caption = self.root.locator(".nn-caption").first

    def drawn(self):
        """A lab shows a change in the next frame, and a test can be quicker than that."""
        self.page.evaluate(
            "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        return self

    def wait(self, status="done"):
        self.drawn()
        if self.kind != "neuron":
            expect(self.root).to_have_attribute("data-status", status)
        return self

    def reload(self, status="done"):
        self.page.reload()
        return self.wait(status)

    def store(self, storage, records):
        """Write the browser's records, by their names after the page's path, and reload."""
        for name, value in records.items():
            key = f"`nnchap:${{location.pathname}}:{name}`"
            self.page.evaluate(f"(value) => {storage}[{key}] = JSON.stringify(value)", value)
        return self.reload()

    def second_tab(self):
        page = self.page.context.new_page()
        self.prepare(page)
        page.goto(self.page.url.split("#")[0])
        return LabPage(page, self.kind)

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def enter(self, label, text):
        """Type a number, and press Enter."""
        self.field(label).fill(text)
        self.field(label).press("Enter")
        return self.drawn()

    def choose(self, label, option):
        self.field(label).select_option(option)
        return self.drawn()

    def pick(self, place):
        """Move so many places along the diagram, whose inputs come first."""
        for _ in range(place):
            self.diagram.locator("canvas").press("ArrowRight")
        return self.wait()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.drawn()

    def scene(self, label):
        scenes = self.root.get_by_role("group", name="Scenes and challenges")
        scenes.get_by_role("button", name=label, exact=True).click()
        return self.drawn()

    def challenge(self, name):
        """Open a challenge, or end it if it is open."""
        return self.press(f"Challenge: {RULES[self.kind]['challenge']['options'][name]}")

    def tab_to(self, target, *keys):
        """Press Tab until the target has the focus, without leaving the lab. Then press keys."""
        while not target.evaluate("(node) => node === document.activeElement"):
            self.page.keyboard.press("Tab")
            assert self.root.locator(":focus").count(), f"Tab never reaches {target}"
        for key in keys:
            self.page.keyboard.press(key)

    def more(self):
        self.root.locator("summary").click()
        return self.drawn()

    def follow(self, fragment):
        self.page.evaluate(
            """(hash) => new Promise((done) => {
              history.replaceState(null, "", "#");
              addEventListener("hashchange", () => done(), { once: true });
              location.hash = hash;
            })""",
            fragment,
        )
        return self

    def set(self, status="done", **settings):
        """Every setting not given goes to its default."""
        for name, rule in RULES[self.kind].items():
            if rule["type"] == "columns" and name in settings:
                settings[name] = [settings[name]]  # written as one row is
        return self.follow(link(self.kind, settings)).wait(status)

    def copy(self, what):
        self.press(what)
        expect(self.message).to_contain_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def python(self):
        """The lab that the copied code makes."""
        return run(self.wait().copy("Copy as Python"))["lab"]

    @property
    def settings(self):
        """As they stand in the lab's link."""
        return dict(pair.split("=") for pair in self.copy("Copy link").split("#")[1].split("&"))

    def holds(self, fragment):
        """Whether the lab has every setting that a link gives."""
        return set(fragment[1:].split("&")) <= set(map("=".join, self.settings.items()))

    def picture(self, index=0):
        return self.wait().root.locator("canvas").nth(index).evaluate("(c) => c.toDataURL()")

    def pixels(self, index=0, **options):
        return Pixels(self.wait().root.locator("canvas").nth(index), **options)

    def spot(self, across, down, part=None):
        """A place in the window, given as fractions of the first picture's size."""
        scroll_to(self.root)
        box = (part or self.canvas).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def at(self, x, y):
        """The same, given in the picture's own coordinates."""
        return tuple(np.add(self.spot(0, 0), Pixels(self.canvas).place(x, y)))

    def mouse(self, start, end):
        """Drag from one place in the window to another."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()
        return self.drawn()

    def drag(self, *pixels, rest=0):
        """Put a finger down at the first place, and move it through the others."""
        send = partial(
            self.page.context.new_cdp_session(self.page).send, "Input.dispatchTouchEvent"
        )
        send({"type": "touchStart", "touchPoints": [dict(zip("xy", pixels[0], strict=True))]})
        self.page.wait_for_timeout(rest)
        for start, end in pairwise(pixels):
            for x, y in np.linspace(start, end, 5)[1:]:
                send({"type": "touchMove", "touchPoints": [{"x": x, "y": y}]})
        send({"type": "touchEnd", "touchPoints": []})
        return self

    def touch(self, *pixels, rest=0):
        """The same, and wait for the result."""
        return self.drag(*pixels, rest=rest).wait()

    def scrolls(self, start, end):
        """Whether a finger that moves so scrolls the page down."""
        before = self.page.evaluate("scrollY")
        return self.touch(start, end).page.evaluate("scrollY") > before

    def violations(self):
        self.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
        report = self.page.evaluate(f"axe.run('[data-lab={self.kind}]', {{ preload: false }})")
        assert report["passes"]
        return [(found["id"], found["nodes"][0]["html"]) for found in report["violations"]]

    @property
    def mse(self):
        return float(self.root.get_attribute("data-mse"))

    @property
    def worst(self):
        return float(self.wait().root.locator("[data-worst]").get_attribute("data-worst"))

    def network(self, index=0):
        net = self.page.evaluate(
            "(i) => ({ ...last.results[i].net, theta: [...last.results[i].net.theta] })", index
        )
        return network(net)
