"""The published site: code that runs in the page, and the lecturer's files."""

import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pandas as pd
import pytest
from playwright.sync_api import expect

import nnchap
from tools.pages import NOTEBOOKS

from ..book.test_reading import CUT, violations
from ..helpers import ROOT, SECTIONS, printed, read, solutions
from .pages import PAGES, PHONE, LabPage, Reader

POLICY = re.search(r"Content-Security-Policy: (.*)", (ROOT / "docs/site.md").read_text())[1]
KEY = "nnchap:/site/chapters/2-limits.html:code:at_least"
ANSWER = "def at_least(k, n):\n    return np.ones(n), 0.5 - k  # <b>größe</b>"


@contextmanager
def visiting(browser, site, policy=POLICY):
    """The server is strict: it knows few types, and sends the documented policy."""

    class Handler(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            known = path.endswith((".html", ".css", ".js", ".svg"))
            return super().guess_type(path) if known else "application/octet-stream"

        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        reader = Reader(browser, f"http://127.0.0.1:{server.server_port}/site")
        try:
            yield reader
        finally:
            reader.close()
            server.shutdown()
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


@pytest.mark.parametrize("path", SECTIONS, ids=lambda path: path.stem)
def test_each_code_exercise_is_marked_for_an_editor(site, path):
    page = (site / f"chapters/{path.stem}.html").read_text(encoding="utf-8")
    assert set(re.findall(r'data-exercise="(\w+)"', page)) == set(answers(path))
    assert "data-editor=" in page


@pytest.mark.weekly
@pytest.mark.parametrize("path", SECTIONS, ids=lambda path: path.stem)
def test_each_book_solution_passes_and_a_wrong_answer_fails(visitor, path):
    page = visitor.open(path.stem)
    assert not [url for url in visitor.requests if "/python/" in url]
    expect(page.get_by_role("button", name="Check", exact=True)).to_have_count(len(answers(path)))
    for name, code in answers(path).items():
        cell = Cell(page, name)
        assert cell.check(code) == "Correct."
        assert cell.check(f"{code}\n{name} = lambda *a: [-1]").startswith("Not yet")


def test_the_training_loop_shows_its_stored_output_until_it_is_edited_or_run(shared):
    cell = Cell(shared, "run")
    stored = cell.root.locator(".cell_output")
    loop = cell.root.get_attribute("data-stub")
    # Measured together, since both move down when the lab above them starts.
    code_top, output_top = shared.evaluate(
        "(nodes) => nodes.map((node) => node.getBoundingClientRect().top)",
        [cell.code.element_handle(), stored.element_handle()],
    )
    assert output_top > code_top
    cell.code.fill(f"{loop}  # mine")
    expect(stored).to_be_hidden()
    cell.code.fill(loop)
    expect(stored).to_be_visible()

    assert cell.check(loop, "Run") == "Done."
    expect(stored).to_be_hidden()
    first = cell.output.inner_text().strip()
    assert len(first.split()) == 4
    assert first in printed(SECTIONS[2])
    cell.check(loop.replace("20_000", "10"), "Run")
    assert cell.output.inner_text().strip() != first
    outdated = cell.root.get_by_text("not from the code now shown")
    expect(outdated).to_be_hidden()
    cell.code.press("Control+z")
    assert cell.text == loop
    expect(outdated).to_be_visible()
    cell.code.press("Control+y")
    expect(outdated).to_be_hidden()

    for text, scrolls in {"word " * 20: False, "column  " * 12: True}.items():
        cell.check(f"print({text!r})", "Run")
        assert cell.output.evaluate("(pre) => pre.scrollWidth > pre.clientWidth") is scrolls

    cell.press("Reset")
    expect(stored).to_be_visible()
    expect(cell.output).to_be_hidden()
    expect(outdated).to_be_hidden()


def test_after_an_accident_python_restarts_or_offers_to(shared):
    cell = Cell(shared, "tanh_gradient")
    uses = "import colorsys\ncolorsys.rgb_to_hsv(0, 0, 0)"
    right = f"{uses}\n{answers(SECTIONS[2])['tanh_gradient']}\nnp.ones(2) * 2"
    cell.check("np.tanh = np.outer = nnchap.Stream.normal = 3")
    expect(cell.output).to_contain_text("Your code changed numpy.")
    # A change to any other module goes unseen.
    cell.check("import colorsys\ncolorsys.rgb_to_hsv = 3\nprint(np.tanh(0))")
    expect(cell.output).to_have_text("0.0")
    assert cell.check(right) == "Your code raised an error."
    expect(cell.press("Restart Python").verdict).to_have_text("Correct.")
    expect(cell.output).to_have_text("array([2., 2.])")
    expect(cell.button("Restart Python")).to_be_hidden()
    assert cell.text == right


def test_errors_floods_and_endless_loops(shared):
    cell = Cell(shared, "tanh_gradient")
    for code, complaint in {
        "exit()": "SystemExit",
        "input()": "input() does not work",
        "import matplotlib": "This page has Python, numpy and nnchap",
        "def f(): f()\nf()": "RecursionError",
        "def tanh_gradient(*a):\n    print('<b>hi</b>')\n    nnchap.Stream(-1)": "ValueError: seed",
    }.items():
        cell.check(code)
        expect(cell.traceback).to_contain_text(complaint)
    expect(cell.output).to_have_text("<b>hi</b>")
    places = re.findall(r'File "(.*)", line (\d+)', cell.traceback.inner_text())
    assert places == [("your code", "3")]

    cell.code.fill("while True: print('x' * 50)")
    expect(cell.press("Check").output).to_contain_text("The output is cut")
    expect(cell.press("Stop").verdict).to_have_text("Stopped.")
    assert len(cell.output.text_content()) < 10_100
    assert shared.evaluate(CUT) == []
    assert violations(shared) == []
    assert cell.check(answers(SECTIONS[2])["tanh_gradient"]) == "Correct."


def test_no_number_of_resets_loses_code(cell):
    stub = cell.text
    expect(cell.button("Bring my code back")).to_be_hidden()
    for code in [ANSWER, "x", "y", "x"]:
        cell.code.fill(code)
        assert cell.press("Reset").press("Reset").text == stub
    cell.page.reload()
    assert cell.text == stub
    cell.code.fill("z")
    assert cell.versions() == ["x", "y", ANSWER, "z"]


def test_another_tab_catches_up_and_never_destroys_an_answer(cell):
    page = cell.page
    other = page.context.new_page()
    other.goto(page.url)
    Cell(other, "at_least").code.fill(ANSWER)
    expect(cell.code).to_have_value(ANSWER)
    other.close()

    # A page in the back-forward cache hears of no change, just as it hears of none of its own.
    def write_unheard(code):
        page.evaluate("([key, code]) => localStorage.setItem(key, code)", [KEY, code])

    cell.code.fill("first")
    write_unheard("before a key")
    cell.code.press("x")
    write_unheard("before a reset")
    cell.press("Reset")
    write_unheard("before Back")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert cell.text == "before Back"
    page.reload()
    kept = {ANSWER, "firstx", "before a key", "before a reset", "before Back"}
    assert set(cell.versions()) == kept


def test_answers_kept_by_release_1_0_0_open_whole_even_when_storage_is_full(cell):
    page = cell.page
    old = {KEY: ANSWER, f"{KEY}:before-reset": '["earlier"]\n\n    # and more\n'}
    page.evaluate("(old) => { Object.assign(localStorage, old) }", old)
    page.reload()
    assert cell.text == ANSWER

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    expect(cell.press("Reset").verdict).to_contain_text("will not keep your code")
    assert set(cell.versions()) == set(old.values())
    page.reload()
    assert cell.text == ANSWER
    assert set(cell.versions()) == set(old.values())


def test_printing_shows_the_whole_answer_with_or_without_the_editor(visitor):
    page = visitor.open("3-multilayer")
    cell = Cell(page, "tanh_gradient")
    long = "\n".join([ANSWER, *(f"# line {k}" for k in range(400))])
    cell.code.fill(long)
    expect(cell.root.locator(".on-paper")).to_be_hidden()
    page.emulate_media(media="print")
    assert cell.root.inner_text().strip() == long
    assert "def collapse" in Cell(page, "collapse").root.inner_text()
    page.route("**/exercises.js*", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    assert cell.root.inner_text().strip() == long


def test_every_page_and_lab_works_under_the_documented_policy(visitor, site):
    """A refusal is an error in the console, which fails the test. Other tests run the exercises."""
    page = visitor.open("index")
    for path in [*site.glob("chapters/*.html"), site / "search.html"]:
        page.goto(f"{visitor.base}/{path.relative_to(site)}")
        for kind in [kind for kind in PAGES if PAGES[kind] == path.stem]:
            LabPage(page, kind).root.scroll_into_view_if_needed()
            expect(LabPage(page, kind).wait().root).to_have_attribute("data-started", "true")


def test_a_policy_that_forbids_webassembly_is_named_before_any_download(browser, site):
    with visiting(browser, site, POLICY.replace("'wasm-unsafe-eval'", "")) as reader:
        page = reader.open("5-many-inputs")
        assert "wasm-unsafe-eval" in Cell(page, "honest_error").check("x = 1")
        lab = LabPage(page, "table").wait()
        lab.more().enter("Hidden width", "12")
        expect(lab.root).to_contain_text("wasm-unsafe-eval")
        assert not [url for url in reader.requests if url.endswith(".wasm")]
        reader.complaints.clear()


def test_a_site_opened_from_a_folder_says_that_it_must_be_served(reader, site):
    reader.base = site.as_uri()
    assert "must be served" in Cell(reader.open("2-limits"), "at_least").check("x = 1")


def test_each_other_failure_to_start_is_given_its_own_cause(visitor, site, cell):
    worker = next(site.glob("python/*/worker.js")).read_text(encoding="utf-8")

    def verdict_with(**answer):
        cell.page.route("**/worker.js", lambda route: route.fulfill(**answer))
        return cell.check("x = 1")

    def verdict_after(change):
        return verdict_with(body=f"{change};{worker}", content_type="text/javascript")

    refuse = "WebAssembly.instantiateStreaming = async () => { throw new %s }"
    assert "too old to run" in verdict_after(refuse % "WebAssembly.CompileError('opcode')")
    assert "lack of memory" in verdict_after(refuse % "RangeError('Out of memory')")
    assert "switched off" in verdict_after("delete self.WebAssembly")
    assert "blocks its worker" in verdict_with(body=worker, content_type="text/plain")
    assert "connection" in verdict_with(status=503)
    cell.page.evaluate("() => { window.Worker = class { terminate() {} } }")  # it knows no modules
    oldest = re.search(r"too old.* needs (.*), or", cell.check("x = 1"))[1]
    assert oldest in (ROOT / "docs/site.md").read_text(encoding="utf-8")
    assert all(re.search("503|MIME", complaint) for complaint in visitor.complaints)
    visitor.complaints.clear()


def test_an_answer_is_kept_and_a_failed_download_can_be_retried(cell):
    page = cell.page
    cell.code.press("Control+End")
    page.keyboard.type("return np.ones(n), 0.5 - k  # ")
    page.keyboard.insert_text("“mine”")
    assert page.evaluate("(key) => localStorage[key]", KEY).endswith('"mine"')
    page.reload()
    assert "0.5 - k" in cell.text

    page.route("**/python_stdlib.zip", lambda route: route.fulfill(body="a proxy's page"), times=1)
    cell.code.press("Shift+Enter")
    expect(cell.verdict).to_contain_text("could not be loaded")
    expect(cell.press("Check").root.get_by_role("progressbar")).to_be_visible()
    cell.code.fill("def at_least(k, n): return np.ones(n), -k")  # while Python loads
    expect(cell.verdict).to_contain_text("exactly on your boundary")

    cell.code.press("Home")
    cell.code.press("Tab")
    assert cell.text.startswith("    def")
    for key in ["Escape", "Tab", "Shift+Tab", "Tab"]:
        page.keyboard.press(key)
    expect(cell.button("Check")).to_be_focused()


def test_the_table_lab_reads_a_file_with_the_python_that_the_exercises_use(visitor, tmp_path):
    page = visitor.open("5-many-inputs")
    lab = LabPage(page, "table").wait()
    expect(lab.root).to_have_attribute("data-verdict", "bent")
    assert not [url for url in visitor.requests if "/python/" in url]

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

    Cell(page, "honest_error").check("nnchap.Network.__call__ = 3")
    lab.field("Table").select_option("diabetes")
    lab.more().enter("Hidden width", "12")
    expect(lab.root.locator("progress[value]")).to_be_visible()
    lab.press("Stop")
    expect(lab.button("Run")).to_be_visible()
    assert "function named" in Cell(page, "honest_error").check("x = 1")
    assert len([url for url in visitor.requests if url.endswith("/worker.js")]) == 1
    lab.press("Forget")


@pytest.mark.weekly
def test_a_failed_editor_can_be_fetched_again(visitor, cell):
    cell.page.route("**/exercises.js*", lambda route: route.abort(), times=1)
    cell.page.reload()
    expect(cell.press("The editor could not be loaded. Try again").code).to_be_visible()
    assert "ERR_FAILED" in visitor.complaints.pop()


def test_the_lecturer_reaches_every_file(visitor, site):
    page = visitor.open("teaching")
    links = [link.get_attribute("href") for link in page.locator("a[href*='downloads/']").all()]
    cells = [cell for path in NOTEBOOKS for cell in read(path).cells]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    stored = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len({link for link in links if link.endswith(".png")}) == len(stored)
    listed = [link.split("/")[-1] for link in links if "/figures/" in link]
    assert sorted(zipfile.ZipFile(site / "downloads/figures.zip").namelist()) == sorted(listed)
    assert all((site / "chapters" / link).exists() for link in links)
    bodies = {link[-4:]: page.request.get(urljoin(page.url, link)).body() for link in links}
    assert bodies[".pdf"].startswith(b"%PDF")
    assert bodies[".png"].startswith(b"\x89PNG")


def test_the_licences_are_listed_and_filled_in(site):
    licences = (site / "licences.txt").read_text(encoding="utf-8")
    for wanted in ["NumPy", "chardet", "openpyxl", "prism-code-editor"]:
        assert wanted in licences
    assert "Mozilla Public License" in licences
    assert "PYTHON SOFTWARE FOUNDATION" in licences
    blank = (
        r"[<\[{][^\n<>\[\]{}@/]*\b(year|yyyy|dates?|holders?|owner|name)\b[^\n<>\[\]{}@/]*[>\]}]"
    )
    # The GPL and Apache's licence end with a form for other authors, which is part of their text.
    terms = [part.split("END OF TERMS AND CONDITIONS")[0] for part in licences.split("=" * 80)]
    assert re.findall(blank, "".join(terms), re.IGNORECASE) == []
    assert "Copyright (c) 2010-2014 Emscripten authors" in licences


def test_the_plain_book_says_how_to_do_a_code_exercise(reader):
    page = reader.open("1-neuron")
    expect(page.locator("article")).not_to_contain_text("Nothing to check yet")
    page.get_by_role("link", name="download the notebook").click()
    expect(page.locator(".take-away")).to_be_in_viewport()
