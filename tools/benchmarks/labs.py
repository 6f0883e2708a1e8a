"""The labs in Chromium, beside the npm package convnetjs, and the weight of the pages."""

import math
from pathlib import Path
from statistics import median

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


def open_page(browser: Browser, path: Path) -> Page:
    page = browser.new_page()
    page.add_init_script(path=Path(__file__).with_name("in-page.js"))
    page.goto(path.as_uri())
    page.wait_for_function(f"!document.querySelector('[data-lab-state]:not(:has({SETTLED}))')")
    return page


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

    def checked(result: dict[str, float], scale: float) -> float:
        if not math.isclose(scale * result["mse"], expected, rel_tol=1e-6):
            raise RuntimeError(f"Not the same work: error {scale * result['mse']}, not {expected}.")
        return result["done"]

    def ours() -> float:
        change(page, "curve", "Hidden width", 1)
        return checked(change(page, "curve", "Hidden width", 30), 1)

    def theirs() -> float:
        return checked(page.evaluate("(work) => measure.convnet(work)", work), float(y.var()))

    _warm_up, *rounds = [(ours(), theirs()) for _ in range(6)]
    quick, slow = map(median, zip(*rounds, strict=True))
    times = f"{slow / quick:.1f}× as fast ({quick:,.0f} ms against {slow:,.0f} ms)"
    row("Curve lab, drawing as it goes, against convnetjs", times)


def redraws(page: Page) -> None:
    for kind, (label, values) in MOVES.items():
        if page.locator(f"[data-lab={kind}]").count():
            times = [change(page, kind, label, value)["first"] for value in values * 5]
            row(f"Redraw, {kind} lab", f"{median(times):.0f} ms (slowest {max(times):.0f} ms)")


def run(browser: Browser) -> None:
    with open_page(browser, BOOK / "chapters/4-approximation.html") as page:
        against_convnet(page)
    for path in sorted(BOOK.glob("chapters/[2-9]-*.html")):  # the first has only the neuron lab
        with open_page(browser, path) as page:
            redraws(page)

    names = [f"chapters/{path.name}" for path in SITE.glob("chapters/*.html")]
    weights = {name: weigh(browser, SITE, name) for name in names}
    for k, work in enumerate(["first view", "page, with every picture and lab"]):
        name = max(weights, key=lambda name: weights[name][k])
        row(f"Heaviest {work}, gzipped", f"{weights[name][k] / 1e3:.0f} kB ({Path(name).name})")
