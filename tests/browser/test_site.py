"""The published site: code that runs in the page, and the lecturer's files."""

import re
import zipfile
from contextlib import closing, contextmanager

import pandas as pd
import pytest
from playwright.sync_api import expect

import nnchap
from tools.pages import NOTEBOOKS
from tools.serving import Handler, served

from ..book.test_reading import CUT, violations
from ..helpers import ROOT, SECTIONS, read, solutions, soup, weekly
from .pages import PAGES, PHONE, LabPage, Reader

POLICY = re.search(r"Content-Security-Policy: (.*)", (ROOT / "docs/site.md").read_text())[1]
KEY = "nnchap:/site/chapters/2-limits.html:code:at_least"
ANSWER = "def at_least(k, n):\n    return np.ones(n), 0.5 - k  # <b>größe</b>"


class Strict(Handler):
    """It knows few types, and sends the documented policy."""

    def guess_type(self, path):
        known = str(path).endswith((".html", ".css", ".js", ".svg"))
        return super().guess_type(path) if known else "application/octet-stream"

    def end_headers(self):
        self.send_header("Content-Security-Policy", POLICY)
        super().end_headers()


@contextmanager
def visiting(browser, site):
    with (
        served(site.parent, handler=Strict) as address,
        closing(Reader(browser, f"{address}/site")) as reader,
    ):
        yield reader
    assert reader.complaints == []


@pytest.fixture
def visitor(browser, site):
    with visiting(browser, site) as reader:
        yield reader


@pytest.fixture
def cell(visitor):
    return Cell(visitor.open("2-limits"), "at_least")


@pytest.fixture(scope="module")
def shared(browser, site):
    """One page for several tests, so that Python starts less often."""
    with visiting(browser, site) as reader:
        yield reader.open("3-multilayer", **PHONE)


class Cell:
    def __init__(self, page, name):
        self.page, self.root = page, page.locator(f"[data-runnable={name}]")
        self.code = self.root.get_by_role("textbox", name="Your code")
        self.verdict = self.root.get_by_role("status")
        self.output, self.traceback = map(self.root.locator, [".live .output", ".traceback"])

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self

    def check(self, code, button="Check"):
        self.code.fill(code)
        self.press(button)
        expect(self.verdict).to_have_text(re.compile(r"\.$"))
        return self.verdict.inner_text()

    @property
    def text(self):
        expect(self.code).to_be_visible()
        return self.code.input_value()

    def versions(self):
        """What "Bring my code back" shows, until it comes round again."""
        found = []
        while self.press("Bring my code back").text not in found:
            found.append(self.text)
        return found


def answers(path):
    return {m[1]: code for code in solutions(path) if (m := re.search(r'check\("(\w+)', code))}


@pytest.mark.parametrize("path", [SECTIONS[2], *weekly(*SECTIONS[:2], *SECTIONS[3:])])
def test_each_book_solution_passes_and_a_wrong_answer_fails(visitor, path):
    page = visitor.open(path.stem)
    assert not [url for url in visitor.requests if "/python/" in url]
    expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(len(answers(path)))
    for name, code in answers(path).items():
        cell = Cell(page, name)
        assert cell.check(code) == "Correct."
        assert cell.check(f"{code}\n{name} = lambda *a: [-1]").startswith("Not yet")


def test_output_is_never_passed_off_as_that_of_other_code(shared):
    cell = Cell(shared, "run")
    loop, stored = cell.text, cell.root.locator(".live ~ .cell_output")
    outdated = cell.root.get_by_text("not from the code now shown")
    cell.code.fill(f"{loop}  # mine")
    expect(stored).to_be_hidden()
    assert cell.check(loop, "Run") == "Done."
    assert cell.output.inner_text().split() == stored.text_content().split()
    expect(stored.or_(outdated).filter(visible=True)).to_have_count(0)
    cell.code.fill("other")
    expect(outdated).to_be_visible()
    cell.press("Reset")
    expect(stored).to_be_visible()
    expect(cell.output.or_(outdated).filter(visible=True)).to_have_count(0)


def test_printed_sentences_wrap_and_columns_scroll(shared):
    cell = Cell(shared, "run")
    for text, scrolls in {"word " * 20: False, "column  " * 12: True}.items():
        cell.check(f"print({text!r})", "Run")
        assert cell.output.evaluate("(pre) => pre.scrollWidth > pre.clientWidth") is scrolls


def test_python_restarts_after_a_change_to_numpy_and_offers_to_after_any_other(shared):
    cell = Cell(shared, "run")
    cell.check("np.tanh = 3", "Run")
    cell.check("import colorsys\ncolorsys.rgb_to_hsv = 3\nprint(np.tanh(0))", "Run")
    expect(cell.output).to_have_text("0.0")
    cell.check("import colorsys\ncolorsys.rgb_to_hsv(0, 0, 0)", "Run")
    expect(cell.traceback).to_contain_text("not callable")
    expect(cell.press("Restart Python").verdict).to_have_text("Done.")
    expect(cell.button("Restart Python")).to_be_hidden()


def test_an_endless_loop_is_stopped_and_its_output_is_cut_and_stays_text(shared):
    cell = Cell(shared, "tanh_gradient")
    cell.code.fill("while True: print('<b>hi</b>' * 9)")
    expect(cell.press("Check").output).to_contain_text(re.compile("<b>hi.*is cut", re.DOTALL))
    expect(cell.press("Stop").verdict).to_have_text("Stopped.")
    assert len(cell.output.text_content()) < 10_100
    assert shared.evaluate(CUT) == []
    assert violations(shared) == []
    assert "function named" in cell.check("x = 1")


def test_a_page_that_slept_through_another_tabs_change_destroys_no_answer(cell):
    """A page in the back-forward cache hears of no change, just as it hears of none of its own."""

    def write_unheard(code):
        cell.page.evaluate("([key, code]) => localStorage.setItem(key, code)", [KEY, code])

    write_unheard("before a key")
    cell.code.fill("typed")
    write_unheard("before Back")
    cell.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert cell.text == "before Back"
    assert cell.versions() == ["before a key", "before Back"]


def test_answers_kept_by_release_1_0_0_open_whole_even_when_storage_is_full(cell):
    old = {KEY: ANSWER, f"{KEY}:before-reset": '["earlier"]\n\n    # and more\n'}
    cell.page.evaluate("(old) => { Object.assign(localStorage, old) }", old)
    cell.page.reload()
    cell.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    expect(cell.press("Reset").verdict).to_contain_text("will not keep your code")
    assert cell.versions() == list(old.values())
    cell.page.reload()
    assert cell.text == ANSWER


def test_printing_shows_the_whole_answer_or_else_the_books_code(cell):
    long = "\n".join([ANSWER, *(f"# line {k}" for k in range(400))])
    expect(cell.root.locator(".on-paper")).to_be_hidden()
    for code in [cell.text, long]:
        cell.code.fill(code)
        cell.page.emulate_media(media="print")
        assert cell.root.inner_text().count(code.strip()) == 1
        cell.page.emulate_media(media="screen")


def test_every_page_and_lab_works_under_the_documented_policy(visitor, site):
    """A refusal is an error in the console, which fails the test. Other tests run the exercises."""
    page = visitor.open("index")
    for path in [*site.glob("chapters/*.html"), site / "search.html"]:
        page.goto(f"{visitor.base}/{path.relative_to(site)}")
        for kind in [kind for kind in PAGES if PAGES[kind] == path.stem]:
            LabPage(page, kind).root.scroll_into_view_if_needed()
            expect(LabPage(page, kind).wait().root).to_have_attribute("data-started", "true")


def test_what_rules_python_out_is_named_before_any_download(visitor, site, cell):
    policy = {"Content-Security-Policy": POLICY.replace("'wasm-unsafe-eval'", "")}
    path = site / "chapters/2-limits.html"
    cell.page.route("**/*.html", lambda route: route.fulfill(path=path, headers=policy))
    cell.page.reload()
    assert "wasm-unsafe-eval" in cell.check("x = 1")
    cell.page.evaluate("delete window.WebAssembly")
    oldest = re.search(r"switched off.* needs (.*), or", cell.check("x = 1"))[1]
    assert oldest in (ROOT / "docs/site.md").read_text(encoding="utf-8")
    visitor.base = site.as_uri()
    assert "must be served" in Cell(visitor.open("2-limits"), "at_least").check("x = 1")
    assert not [url for url in visitor.requests if "/python/" in url]


def test_a_failure_to_start_is_given_its_cause_and_can_be_retried(visitor, site, cell):
    worker = next(site.glob("python/*/worker.js")).read_text(encoding="utf-8")

    def verdict_with(name, body, kind="text/javascript"):
        with cell.page.route(f"**/{name}", lambda r: r.fulfill(body=body, content_type=kind)):
            return cell.check("x = 1")

    refuse = "WebAssembly.instantiateStreaming = async () => { throw new %s };%s"
    assert "connection" in verdict_with("python_stdlib.zip", "a proxy's page")
    assert "too old" in verdict_with("worker.js", refuse % ("WebAssembly.CompileError()", worker))
    assert "memory" in verdict_with("worker.js", refuse % ("RangeError('Out of memory')", worker))
    assert "its worker" in verdict_with("worker.js", worker, "text/plain")
    visitor.complaints[:] = [each for each in visitor.complaints if "MIME" not in each]
    cell.code.press("Shift+Enter")
    expect(cell.root.get_by_role("progressbar")).to_be_visible()
    cell.code.fill(ANSWER)  # while Python loads
    expect(cell.verdict).to_have_text("Correct.")


def test_the_table_lab_reads_a_file_with_the_python_that_the_exercises_use(visitor, tmp_path):
    page = visitor.open("5-many-inputs")
    lab = LabPage(page, "table").wait()
    path = tmp_path / "bowl.csv"
    rows = (f"{x / 7:.3f};{(x - 30) ** 2 + x % 3}".replace(".", ",") for x in range(60))
    path.write_text("\n".join(["größe für Häuser;<b>€</b>", *rows]), encoding="cp1252")
    lab.root.locator("[type=file]").set_input_files(path)
    expect(lab.field("Predict")).to_contain_text("<b>€</b>", timeout=60_000)
    here = nnchap.compare(nnchap.read_table(path), "<b>€</b>")
    expect(lab.wait().root).to_have_attribute("data-verdict", here.verdict)

    pd.DataFrame({"x": range(20), "in a sheet": range(20)}).to_excel(path := tmp_path / "a.xlsx")
    lab.root.locator("[type=file]").set_input_files(path)
    expect(lab.field("Predict")).to_contain_text("in a sheet")

    lab.field("Table").select_option("diabetes")
    lab.more().enter("Hidden width", "12")
    expect(lab.root.locator("progress[value]")).to_be_visible()
    lab.press("Stop")
    expect(lab.button("Run")).to_be_visible()
    assert "function named" in Cell(page, "honest_error").check("x = 1")
    assert len([url for url in visitor.requests if url.endswith("/worker.js")]) == 1
    lab.press("Forget")


def test_the_lecturer_reaches_every_file(site):
    page = soup(site / "chapters/teaching.html")
    links = [link["href"] for link in page.select("a[href*='downloads/']")]
    cells = [cell for path in NOTEBOOKS for cell in read(path).cells]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    stored = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len({link for link in links if link.endswith(".png")}) == len(stored)
    listed = [link.split("/")[-1] for link in links if "/figures/" in link]
    assert sorted(zipfile.ZipFile(site / "downloads/figures.zip").namelist()) == sorted(listed)
    assert all((site / "chapters" / link).exists() for link in links)


def test_the_licences_are_listed_and_filled_in(site):
    licences = (site / "licences.txt").read_text(encoding="utf-8")
    for wanted in ["NumPy", "openpyxl", "prism-code-editor", "Mozilla", "PYTHON SOFTWARE"]:
        assert wanted in licences
    blank = (
        r"[<\[{][^\n<>\[\]{}@/]*\b(year|yyyy|dates?|holders?|owner|name)\b[^\n<>\[\]{}@/]*[>\]}]"
    )
    # The GPL and Apache's licence end with a form for other authors, which is part of their text.
    terms = [part.split("END OF TERMS AND CONDITIONS")[0] for part in licences.split("=" * 80)]
    assert re.findall(blank, "".join(terms), re.IGNORECASE) == []


def test_the_plain_book_says_how_to_do_a_code_exercise(reader):
    page = reader.open("1-neuron")
    expect(page.locator("article")).not_to_contain_text("Nothing to check yet")
    page.get_by_role("link", name="download the notebook").click()
    expect(page.locator(".take-away")).to_be_in_viewport()
