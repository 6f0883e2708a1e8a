"""The published pages on a phone: their weight, and the wait for a lab or a check."""

import time
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from tools.serving import served
from tools.weight import PHONE, weigh

from .report import in_turn, row

SITE = Path(__file__).parents[2] / "_build" / "site"
# Lighthouse's "slow 4G" phone: 1.6 Mbit/s, 150 ms a round trip, and a processor 4 times slower.
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
SLOWDOWN = 4
ANSWER = "def tanh_gradient(X, H, v, d): return (np.outer(d, v) * (1 - H**2)).T @ X"


def until_a_lab_responds(browser: Browser, url: str) -> float:
    """Seconds from asking for the page, with an empty cache, to its first lab's finished result."""
    with browser.new_page(viewport=PHONE) as page:
        session = page.context.new_cdp_session(page)
        session.send("Network.emulateNetworkConditions", NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.goto(url, wait_until="commit")
        ready = "document.querySelector('[data-lab]')?.dataset.mse && performance.now()"
        return float(page.wait_for_function(ready).json_value()) / 1000


def checks(browser: Browser, address: str) -> None:
    with browser.new_page() as page:
        page.goto(f"{address}/chapters/3-multilayer.html")
        cell, times = page.locator("[data-runnable=tanh_gradient]"), []
        cell.get_by_role("textbox").fill(ANSWER)
        for _ in range(8):
            start = time.perf_counter()
            cell.get_by_role("button", name="Check").click()
            cell.get_by_role("button", name="Stop").wait_for(state="hidden")
            times.append(time.perf_counter() - start)
            if cell.get_by_role("status").inner_text() != "Correct.":
                raise RuntimeError("The right answer was refused.")
    slowest = max(times[1:])
    result = f"{slowest:.2f} s at most (the first, which starts Python, {times[0]:.1f} s)"
    row("Check of a code exercise", result)


def table_lab(browser: Browser, url: str) -> None:
    """From a new seed to its verdict. Seed 1 is stored, and so would not use Python."""
    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(url)
        lab, times = page.locator("[data-lab=table]"), []
        lab.get_by_text("More", exact=True).click()
        for seed in range(2, 6):
            start = time.perf_counter()
            lab.get_by_label("Seed", exact=True).fill(str(seed))
            lab.get_by_label("Seed", exact=True).press("Enter")
            page.wait_for_selector("[data-lab=table][data-status=training]")
            page.wait_for_selector("[data-lab=table][data-status=done][data-verdict]")
            times.append(time.perf_counter() - start)
    slowest = max(times[1:])
    result = f"{slowest:.1f} s at most (the first, which starts Python, {times[0]:.1f} s)"
    row("Table lab on concrete, once Python has started", result)


def run(browser: Browser) -> None:
    names = ["search.html", *(f"chapters/{path.name}" for path in SITE.glob("chapters/*.html"))]
    weights = {name: weigh(browser, SITE, name) for name in names}
    for k, work in enumerate(["first view", "page, with every picture and lab"]):
        name = max(weights, key=lambda name: weights[name][k])
        size = weights[name][k] / 1e3
        requests = f", {weights[name][2]} requests" * k
        result = f"{size:.0f} kB ({name.split('/')[-1]}{requests})"
        row(f"Heaviest {work}, gzipped", result)
    with served(SITE) as address:
        pages = [f"{address}/chapters/{name}.html" for name in ["3-multilayer", "4-approximation"]]
        waits = [partial(until_a_lab_responds, browser, page) for page in pages]
        xor, curve = in_turn(*waits, rounds=7)
        result = f"{curve / xor:.2f}× as long ({curve:.1f} s against {xor:.1f} s)"
        row("Curve lab ready on a throttled phone, against the XOR lab", result)
        checks(browser, address)
        for path in SITE.glob("chapters/*.html"):
            if b'id="table-lab"' in path.read_bytes():
                table_lab(browser, f"{address}/chapters/{path.name}")
