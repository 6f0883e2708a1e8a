"""The labs in the built book, in Chromium, beside the npm package convnetjs."""

import gzip
import math
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

import nnchap
from nnchap.labs import DepthLab

from .report import faster, in_turn, row, seconds

ROOT = Path(__file__).parents[2]
BOOK = ROOT / "_build" / "html"
SETTLED = "[data-started]:not([data-status=training])"


def open_page(browser: Browser, address: str) -> Page:
    page = browser.new_page()
    page.add_init_script(path=Path(__file__).with_name("in-page.js"))
    page.goto(f"{BOOK.as_uri()}/chapters/{address}")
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
        return result["done"] / 1000

    def ours() -> float:
        change(page, "curve", "Hidden width", 1)
        return checked(change(page, "curve", "Hidden width", 30), 1)

    def theirs() -> float:
        return checked(page.evaluate("(work) => measure.convnet(work)", work), float(y.var()))

    times = in_turn(ours, theirs, rounds=5)
    faster("Curve lab, drawing as it goes, against convnetjs", times[0], times[1])


def against_the_deep_fit(page: Page) -> None:
    """The slowest run of any lab. The page trains the shallow network too, and draws both."""
    fit = DepthLab(weights="trained", depth=8, width=8).fit

    def ours() -> float:
        change(page, "depth", "Depth", 1)
        result = change(page, "depth", "Depth", 8)
        if not math.isclose(result["mse"], fit.mse, rel_tol=1e-6):
            raise RuntimeError(f"Not the same work: error {result['mse']}, not {fit.mse}.")
        return result["done"] / 1000

    def python() -> float:
        return seconds(lambda: nnchap.fit_deep(fit.X, fit.y, width=8, depth=8, seed=1))

    lab, alone = in_turn(ours, python, rounds=3)
    work = "Depth lab, trained at depth 8 and width 8, against `fit_deep`"
    result = f"{lab / alone:.2g}× as long ({lab:.1f} s against {alone:.1f} s)"
    row(work, result)


def wait(page: Page, work: str, kind: str, label: str, values: list[int], until: str) -> None:
    times = [change(page, kind, label, value)[until] for value in values * 5]
    result = f"{median(times):.0f} ms (slowest {max(times):.0f} ms)"
    row(work, result)


def run(browser: Browser) -> None:
    with open_page(browser, "4-approximation.html") as page:
        against_convnet(page)
        wait(page, "Redraw, curve lab", "curve", "Hidden width", [5, 30, 128], "first")
        wait(page, "Redraw, overfit lab", "overfit", "Hidden width", [5, 64, 30], "first")
        wait(page, "Redraw, depth lab", "depth", "Depth", [2, 5, 8], "first")
        wait(page, "Redraw, build lab", "build", "Height", [-1, 0, 1], "first")
    with open_page(browser, "3-multilayer.html") as page:
        wait(page, "Redraw, XOR lab", "xor", "Hidden width", [3, 8, 2], "first")
    with open_page(browser, "5-many-inputs.html") as page:
        wait(page, "Redraw, surface lab", "surface", "Hidden width", [3, 32, 8], "first")
    with open_page(browser, "2-limits.html") as page:
        wait(page, "Redraw, neuron lab", "neuron", "Bias b", [-3, 0, 3], "first")
    with open_page(browser, "4-approximation.html#lab=curve&method=lm&v=1") as page:
        work = "Whole Levenberg–Marquardt refit near width 30, drawn"
        wait(page, work, "curve", "Hidden width", [29, 31, 30], "done")
    with open_page(browser, "4-approximation.html#lab=depth&weights=trained&width=8&v=1") as page:
        against_the_deep_fit(page)

    scripts = [path.read_bytes() for path in BOOK.glob("_static/labs-*.js")]
    script = max(len(gzip.compress(each)) for each in scripts) / 1e3
    row("Largest lab script, gzipped, worker included", f"{script:.0f} kB")
