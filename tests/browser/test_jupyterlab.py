"""The labs as widgets, in real JupyterLab."""

import html
import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from nnchap.labs import BuildLab, XorLab
from nnchap.labs._saved import MARK

from ..engine.node import link
from ..engine.test_build import BUMP, RAMP
from ..engine.test_cell import opened_by
from ..helpers import CHAPTER, SECTIONS
from .pages import LabPage
from .tables import DROP

CELLS = [
    "from nnchap.labs import *\nlab = CurveLab(method='lm', parts=True)\nlab",
    "xor, deep = XorLab(step=500, points=[[0.5, 1 / 3, 1]]), DepthLab()\n"
    "xor.width = 4\ndisplay(xor, deep)",
    "from ipywidgets import VBox\nboxed = NeuronLab()\nboxed.w1 = 5\nVBox([boxed])",
]
PICTURES = ":is(.jp-OutputArea img, .nn-stand-in > [role=img]):visible"
# Holds back what the kernel sends, in order, by `window.lag` milliseconds.
LAG = """window.lag = 0;
window.WebSocket = class extends WebSocket {
  #turn = Promise.resolve();
  set onmessage(listener) {
    super.onmessage = (event) => {
      const due = lag && new Promise((resolve) => setTimeout(resolve, lag));
      this.#turn = this.#turn.then(() => due).then(() => listener?.(event));
    };
  }
};"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jupyter")
    homes = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"]
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        "--port=0",
        f"--IdentityProvider.token={secrets.token_hex()}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
        *(["--allow-root"] if os.geteuid() == 0 else []),
    ]
    environment = os.environ | dict.fromkeys(homes, str(folder / "home"))
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment
    ) as process:
        try:
            for _ in range(600):
                if list(folder.glob("home/jpserver-*-open.html")):
                    break
                time.sleep(0.1)
            (details,) = folder.glob("home/jpserver-*.json")
            yield folder, json.loads(details.read_text())
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def page(browser, server):
    """A notebook that has been run. The tests share it, in order, to save starting kernels."""
    folder, details = server
    write_notebook(folder / "labs.ipynb", CELLS)
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.add_init_script(LAG)
        page.goto(f"{details['url']}lab/tree/labs.ipynb?token={details['token']}")
        wait_for_kernel(page)
        page.get_by_role("button", name="No", exact=True).click()  # to Jupyter's news
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator("[data-lab]")).to_have_count(4)
        yield page


def write_notebook(path, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)


def in_notebook(page, call):
    page.evaluate(f"async () => {{ await (jupyterapp.shell.currentWidget.{call}) }}")


def open_file(page, name, kernel=False):
    """In place of the notebook that is open."""
    page.evaluate(
        """async ([path, shouldStart]) => {
          jupyterapp.shell.currentWidget.dispose();
          const options = { path, kernelPreference: { shouldStart, canStart: shouldStart } };
          const panel = await jupyterapp.commands.execute("docmanager:open", options);
          await panel.context.ready;
        }""",
        [name, kernel],
    )


def python(page, code):
    """Run code in the notebook's kernel, and return what it prints."""
    return page.evaluate(
        """async (code) => {
          const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
          const run = kernel.requestExecute({ code });
          let text = "";
          run.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? ""; };
          await run.done;
          return text.trim();
        }""",
        code,
    )


def expect_printed(page, code, expected):
    for _ in range(100):  # the view's messages take a moment to reach the kernel
        if (printed := python(page, code)) == expected:
            break
        page.wait_for_timeout(100)
    assert printed == expected


def run_new_cell(page, source):
    """As the fourth cell, which the test should delete."""
    cell = json.dumps({"cell_type": "code", "source": source})
    in_notebook(page, f"content.model.sharedModel.insertCell(3, {cell})")
    in_notebook(page, "content.activeCellIndex = 3")
    page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")


def offered(page, server, cell):
    """Save the notebook, and read from its file the code that a cell offers for each lab."""
    in_notebook(page, "context.save()")
    outputs = nbformat.read(server[0] / "labs.ipynb", as_version=4).cells[cell].outputs
    notes = [out for out in outputs if out.get("metadata", {}).get(MARK, "").endswith("-note")]
    listings = [re.search("<pre.*?>(.*)</pre>", n.data.get("text/html", ""), re.S) for n in notes]
    return [html.unescape(listing[1]) if listing else "" for listing in listings]


def assert_offers(page, server, cell, twin):
    LabPage(page, twin.KIND).wait()
    assert opened_by(offered(page, server, cell)[0])._state() == twin._state()


def test_settings_sync_both_ways(page):
    lab = LabPage(page, "curve").wait()
    python(page, "lab.width = 10")
    expect(lab.field("Hidden width")).to_have_value("10")
    lab.enter("Seed", "5")
    LabPage(page, "neuron").enter("Bias b", "4")
    expect_printed(page, "print(lab.width, lab.seed, boxed.b)", "10 5 4.0")
    assert float(python(page, "print(lab.fit.mse)")) == pytest.approx(lab.wait().mse)
    expect(page.locator(PICTURES)).to_have_count(0)
    expect(page.get_by_text("This lab was changed").locator("visible=true")).to_have_count(0)


def test_a_scene_is_copied_and_saved_and_undo_brings_back_the_readers_work(page, server):
    before = python(page, "print(xor)")
    lab = LabPage(page, "xor").press("A stalled run")
    expect_printed(page, "print(xor)", "XorLab(seed=7)")
    assert opened_by(lab.wait().copy("Copy as cell")).fit.mse == pytest.approx(lab.mse)
    assert_offers(page, server, 1, XorLab(seed=7))
    lab.press("Undo")
    expect_printed(page, "print(xor)", before)
    assert offered(page, server, 1)[0] == ""


def test_only_a_lab_that_cannot_be_saved_says_so(page):
    warning = page.get_by_text("will not be saved").locator("visible=true")
    expect(warning).to_have_count(1)
    expect(LabPage(page, "neuron").root.filter(has=warning)).to_have_count(1)  # in the box


@pytest.mark.parametrize("kind", ["xor", "neuron"], ids=["alone", "in a box"])
def test_the_stage_stays_in_view(page, kind):
    lab = LabPage(page, kind)
    lab.root.evaluate(
        "(lab) => { lab.scrollIntoView(); lab.closest('.jp-WindowedPanel-outer').scrollTop += 150 }"
    )
    top = page.locator(".jp-WindowedPanel-outer").bounding_box()["y"]
    assert lab.root.bounding_box()["y"] < top - 100
    assert lab.root.locator(".nn-stage").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_present_fills_the_window_even_if_the_full_screen_is_refused(page):
    lab = LabPage(page, "xor")
    lab.root.evaluate("(lab) => { lab.requestFullscreen = () => Promise.reject() }")
    lab.press("Present").wait()
    corners = [[9, 9], [1270, 9], [9, 710], [1270, 710], [100, 300]]
    uncovered = "(lab, all) => all.every((p) => lab.contains(document.elementFromPoint(...p)))"
    assert lab.root.evaluate(uncovered, corners)
    page.keyboard.press("Escape")
    assert not lab.wait().root.evaluate(uncovered, corners)


def test_reset_and_saving_still_work_after_a_reload(page, server):
    xor = LabPage(page, "xor").enter("Hidden width", "6")
    expect_printed(page, "print(xor.width)", "6")
    run_new_cell(page, "built = BuildLab()\nbuilt")
    build = LabPage(page, "build").wait().more().enter("Open a link", link("build", RAMP))
    assert_offers(page, server, 3, BuildLab(**RAMP))
    python(page, "deep.depth = 2")  # too late for the file that the reload will read

    page.reload()
    wait_for_kernel(page)
    expect(xor.field("Hidden width")).to_have_value("6")
    xor.press("Reset")
    LabPage(page, "neuron").press("Reset")
    expect_printed(page, "print(xor.width, boxed.b == NeuronLab().b, boxed.w1)", "4 True 5.0")
    as_in_the_cell, deep = offered(page, server, 1)
    assert (as_in_the_cell, opened_by(deep).depth) == ("", 2)

    build.more().enter("Open a link", link("build", BUMP))
    assert_offers(page, server, 3, BuildLab(**BUMP))
    python(page, "built.end = 1")
    page.wait_for_function("jupyterapp.shell.currentWidget.context.model.dirty")
    assert_offers(page, server, 3, BuildLab(**BUMP | {"end": 1}))
    in_notebook(page, "content.model.sharedModel.deleteCell(3)")


@pytest.mark.weekly
def test_learned_plays_to_its_end_with_a_slow_kernel_unless_python_steps_in(page):
    run_new_cell(page, "surface = SurfaceLab()\nsurface")
    lab = LabPage(page, "surface").wait()
    page.evaluate("lag = 100")
    expect(lab.press("Learned").button("Pause")).to_be_visible()
    expect(lab.button("Play")).to_be_visible()
    expect_printed(page, "print(surface.weights, surface.step)", "learned 40")

    lab.press("Play")
    expect_printed(page, "print(surface.step)", "0")
    python(page, "surface.step = 33")
    expect(lab.button("Play")).to_be_visible()
    assert lab.wait().field("Training step").input_value() == "33"
    page.evaluate("lag = 0")
    in_notebook(page, "content.model.sharedModel.deleteCell(3)")


def test_the_table_lab_works_in_the_kernel_and_can_be_stopped(page, server):
    source = (
        "import nnchap, pandas\n"
        "tables = TableLab(pandas.read_csv(nnchap.table_path('concrete')), width=2)\ntables"
    )
    run_new_cell(page, source)
    lab = LabPage(page, "table").wait()
    expect(lab.root).to_have_attribute("data-verdict", python(page, "print(tables.result.verdict)"))

    python(page, "tables.width = 14")
    expect(lab.root.locator("progress[value]")).to_be_visible()
    lab.button("Stop").dispatch_event("click")
    expect(lab.button("Run")).to_be_visible()
    assert python(page, "print('progress' in next(tables._desk._steps))") == "True"

    assert offered(page, server, 3)[0].endswith("\nTableLab(your_table, width=14)")

    python(page, "tables.width, tables.logged = 1, [8]")
    expect(lab.field("log age")).to_be_checked()
    for way_back in ["Put it back", "Undo", "Forget"]:
        lab.root.evaluate(DROP, ["wrong.xlsx", "PK\3\4"])
        expect_printed(page, "print(tables.logged)", "[]")
        lab.wait("error").press(way_back)
        expect_printed(page, "print(tables.logged, len(tables.data))", "[8] 9")
    lab.field("Your table").fill("x,y\n" + "".join(f"{x / 7},{x + x % 3}\n" for x in range(40)))
    expect_printed(page, "print(tables.result.rows)", "40")
    in_notebook(page, "content.model.sharedModel.deleteCell(3)")


def test_a_saved_lab_outlives_its_kernel(page, server):
    folder, _ = server
    in_notebook(page, "content.model.sharedModel.deleteCell(2)")  # the box, which is ipywidgets'
    xor = LabPage(page, "xor").enter("Hidden width", "3")
    expect_printed(page, "print(xor.width)", "3")
    notebook = page.locator(".jp-Notebook")

    in_notebook(page, "sessionContext.restartKernel()")
    wait_for_kernel(page)
    xor.enter("Seed", "2").wait()
    expect(page.locator(f"[data-lab], {PICTURES}")).to_have_count(3)

    in_notebook(page, "context.save()")
    in_notebook(page, "sessionContext.shutdown()")
    stranger = nbformat.read(folder / "labs.ipynb", as_version=4)
    stranger.cells[0].source += "\n"  # so that the signature no longer fits
    nbformat.write(stranger, folder / "untrusted.ipynb")
    page.set_viewport_size({"width": 1280, "height": 3000})

    open_file(page, "labs.ipynb", kernel=True)
    expect(notebook.get_by_text("model not found")).to_have_count(3)
    for name in ["labs.ipynb", "untrusted.ipynb"]:
        if name == "untrusted.ipynb":
            open_file(page, name)
            expect(page.locator(".jp-RenderedImage img")).to_have_count(3)
        expect(page.locator(PICTURES)).to_have_count(3)
        for words in ["widget", "base64"]:
            expect(notebook).not_to_contain_text(words, use_inner_text=True)
        # The seed was changed after the restart, when no kernel knew of the lab.
        expect(notebook).to_contain_text("XorLab(width=3, seed=2, points=", use_inner_text=True)


def test_work_saved_with_ctrl_s_is_on_offer_after_run_all(page, server):
    path = server[0] / "again.ipynb"
    write_notebook(path, ["from nnchap.labs import NeuronLab\nNeuronLab()"])

    def open_and_run():
        open_file(page, path.name, kernel=True)
        wait_for_kernel(page)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        return LabPage(page, "neuron")

    bias = open_and_run().field("Bias b")
    bias.fill("7")
    bias.press("Control+s")  # which enters the number
    expect(page.locator(".jp-Notebook")).to_contain_text("NeuronLab(b=7)")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty", timeout=10_000)
    assert "NeuronLab(b=7)" in path.read_text()
    in_notebook(page, "sessionContext.shutdown()")
    lab = open_and_run()
    expect(bias).not_to_have_value("7")
    lab.press("Back to my work")
    expect(bias).to_have_value("7")

    lab.scene("AND")  # settings that equal a scene are promised like any others
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(lab.field("Points")).to_have_value("none")
    lab.press("Back to my work").press("Back to my work")
    expect(lab.field("Points")).to_have_value("and")


def test_a_stored_notebook_opens_with_stills_and_no_raw_markup(page, server):
    shutil.copy(SECTIONS[0], server[0])
    page.set_viewport_size({"width": 1280, "height": 9000})
    open_file(page, SECTIONS[0].name)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(4)
    expect(page.locator("details > summary", has_text="Solution")).to_have_count(4)
    prose = page.locator(".jp-Notebook")
    expect(prose).to_contain_text(f"Figure {CHAPTER}.1.")
    for raw in ["model not found", "<details", "\\sum", "\\tag"]:
        expect(prose).not_to_contain_text(raw, use_inner_text=True)
