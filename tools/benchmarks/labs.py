"""The labs in Chromium, beside the npm package convnetjs, and the weight of the pages."""

from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

import nnchap

from ..pages import ROOT
from ..weight import weigh
from .report import row

SITE = ROOT / "_build" / "site"
BOOK = ROOT / "_build" / "html"
SETTLED = "[data-started]:not([data-status=training])"
# For each lab, a slider and the values that it is moved to.
MOVES = {
    "neuron": ("Bias b", [-3, 0, 3]),
    "xor": ("Hidden width", [3, 8, 2]),
    "curve": ("Hidden width", [5, 30, 128]),
    "build": ("Height", [-1, 0, 1]),
    "overfit": ("Hidden width", [5, 64, 30]),
    "depth": ("Depth", [2, 5, 8]),
    "surface": ("Hidden width", [3, 32, 8]),
}


def change(page: Page, kind: str, label: str, value: float) -> dict[str, float]:
    page.locator(f"[data-lab={kind}]").scroll_into_view_if_needed()
    return dict(page.evaluate("(to) => measure.change(...to)", [kind, label, value]))


def against_convnet(page: Page) -> None:
    x, y = nnchap.wave()
    z = (y - y.mean()) / y.std()
    start = nnchap.fit_curve(x, z, steps=0).network
    parts = [*start.weights[0], start.biases[0], *start.weights[1], start.biases[1]]
    work = {"x": x.tolist(), "y": z.tolist(), "start": [part.tolist() for part in parts]}
    expected = nnchap.fit_curve(x, y).mse
    page.add_script_tag(path=ROOT / "node_modules/convnetjs/build/convnet.js")

    turns = []
    for _ in range(6):
        change(page, "curve", "Hidden width", 1)
        ours = change(page, "curve", "Hidden width", 30)
        theirs = page.evaluate("(work) => measure.convnet(work)", work)
        np.testing.assert_allclose([ours["mse"], y.var() * theirs["mse"]], expected, rtol=1e-6)
        turns.append((ours["done"], theirs["done"]))
    quick, slow = np.median(turns[1:], axis=0)  # the first is a warm-up
    times = f"{slow / quick:.1f}× as fast ({quick:,.0f} ms against {slow:,.0f} ms)"
    row("Curve lab, drawing as it goes, against convnetjs", times)


def run(browser: Browser) -> None:
    for path in sorted(BOOK.glob("chapters/[2-9]-*.html")):  # the first has only the neuron lab
        page = browser.new_page()
        page.add_init_script(path=Path(__file__).with_name("in-page.js"))
        page.goto(path.as_uri())
        page.wait_for_function(f"!document.querySelector('[data-lab-state]:not(:has({SETTLED}))')")
        if path.stem == "4-approximation":
            against_convnet(page)
        for kind, (label, values) in MOVES.items():
            if page.locator(f"[data-lab={kind}]").count():
                ms = [change(page, kind, label, value)["first"] for value in values * 5]
                row(f"Redraw, {kind} lab", f"{np.median(ms):.0f} ms (slowest {max(ms):.0f} ms)")
        page.close()

    names = [f"chapters/{path.name}" for path in SITE.glob("chapters/*.html")]
    weights = {name: weigh(browser, SITE, name) for name in names}
    for k, work in enumerate(["first view", "page, with every picture and lab"]):
        name = max(weights, key=lambda name: weights[name][k])
        row(f"Heaviest {work}, gzipped", f"{weights[name][k] / 1e3:.0f} kB ({Path(name).name})")
