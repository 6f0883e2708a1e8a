"""`make regression` bites when it should and only then, shown on altered copies."""

import re

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell

import nnchap
from nnchap import figures
from tools import claims
from tools.figures import picture_change
from tools.refresh import refresh

from ..helpers import SECTIONS, read
from .execution import regression, shake
from .scratch import notebook, passes, write


def test_a_changed_number_picture_or_sentence_fails_and_says_what_to_do(tmp_path):
    text = SECTIONS[1].read_text(encoding="utf-8")
    for old, new in {
        "16 - len(unsolved)": "17 - len(unsolved)",
        "[-1.5, 1.5, -0.5, 0.5]": "[-1.5, 1.5, -0.45, 0.5]",
        "How small can": "In 37 trials none did. How small can",
    }.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    copy = tmp_path / SECTIONS[1].name
    copy.write_text(text, encoding="utf-8")
    result = regression(copy)
    assert result.returncode == 1
    for complaint in [
        "3 failed",
        "15 of 16",
        "The figure changed",
        "run `make refresh`",
        "No phrase covers the number 37",
        "tests/claims/2-limits.py",
    ]:
        assert complaint in result.stdout


LINE = "Run the notebook to move this control: k = 2."
# Each cell, and what it must store. A picture is True.
CELLS = {
    "import matplotlib.pyplot as plt, nnchap\nfrom ipywidgets import *\n"
    "from nnchap import figures, labs\ndef f(k=2): print(k * 21)": [],
    "interact(f, k=(0, 5))": [LINE, "42\n"],
    "interact(lambda k: k * 7, k=2)": [LINE, "14"],
    "@interact\ndef g(k=2): plt.plot([0, k]); plt.show()": [LINE, True],
    "@interact\ndef g(k=2): return figures.loss_curve({'a': [k, 1]})": [LINE, True],
    "later = interactive(f)": [],
    "later": [LINE, "42\n"],
    "k = IntSlider(1, description='k')\nout = interactive_output(f, {'k': k})\n"
    "k.value = 2\nVBox([Label('Title'), HBox([k]), out])": [LINE, "Title", "42\n"],
    "out = Output()\ndisplay(out)\nwith out: f()": ["42\n"],
    "interact_manual(f);": [
        "Run the notebook to move these controls: k = 2, Run Interact.",
        "42\n",
    ],
    "Dropdown(options={'<b>': f})": ["Run the notebook to move this control: Dropdown = <b>."],
    "VBox([labs.NeuronLab()])": [True],
    "@interact\ndef g(k=2): print(k * 5)": [LINE, "10\n"],
    "print(6 * 7)": ["42\n"],
    "plt.plot([0, 1, 4]);": [True],
    "plt.plot([4, 1, 0])": ["[<matplotlib.lines.Line2D>]", True],
}
# Each changes one cell's text or picture, with or without a slider.
EDITS = {"6 * 7": "6 * 8", "1, 4]": "2, 4]", "k * 5": "k * 6", "[0, k]": "[k, 0]"}


def test_an_owners_page_with_any_slider_needs_only_a_refresh_and_is_then_held(tmp_path):
    title = new_markdown_cell("# 9.2 Loss functions\n\nThere are 7 of them.")
    path = notebook(tmp_path / "page.ipynb", title, *map(new_code_cell, CELLS))
    refresh(path)
    stored = {
        cell.source: [
            each.get("text") or "image/png" in each.data or each.data["text/plain"]
            for each in cell.outputs
        ]
        for cell in read(path).cells[1:]
    }
    assert stored == CELLS
    text = path.read_text(encoding="utf-8")
    assert "Dropdown = &lt;b&gt;" in text
    assert "widget-view" not in text
    refresh(path)
    assert path.read_text(encoding="utf-8") == text
    for old, new in EDITS.items():
        text = text.replace(old, new)
    write(tmp_path, {"changed.ipynb": text})
    report = regression(*tmp_path.glob("*.ipynb")).stdout
    assert re.findall(r"FAILED \S*?(\w+)\.ipynb", report) == ["changed"] * len(EDITS)
    assert f" {2 * len(CELLS) - len(EDITS)} passed" in report


def test_an_exception_behind_a_slider_fails_and_is_not_stored(tmp_path):
    code = "from ipywidgets import interact\ninteract(lambda k: 1 / k, k=0)"
    path = notebook(tmp_path / "broken.ipynb", new_code_cell(code))
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh(path)
    assert read(path).cells[0].outputs == []
    assert "ZeroDivisionError" in regression(path).stdout


SCRIPT = """\
holds("it falls", new < old)
holds("stays low", new > 0, new < 1)
old = renamed
holds("is quick", old > 1)
says(f"from {new} seeds")
holds("not in the text", True)
"""
REPORT = """\
page.py, line 1: condition 1 is false.
    > As Figure 11.2 shows, it falls by $0.5$.
page.py, line 2: condition 2 is false.
    > It stays low at rate 8, from 20 seeds.
page.py, line 3: it raises NameError("name 'renamed' is not defined")
page.py, line 4: it raises NameError("name 'old' is not defined")
    > Training is quick.
The text lacks the phrase "from 3 seeds".
    > It stays low at rate 8, from 20 seeds.
The text lacks the phrase "not in the text".
The text lacks the phrase "reworded since".
"""


def test_one_run_reports_every_failed_claim_with_its_sentence(tmp_path, monkeypatch):
    text = (
        "Look. As Figure 11.2 shows, it falls by $0.5$. It stays\nlow at rate 8, from 20 seeds."
        "\n\nTraining is quick."
    )
    write(tmp_path, {"page.ipynb": [new_markdown_cell(text)], "page.py": SCRIPT})
    write(tmp_path, {"weekly/page.py": 'holds("reworded since", False)'})
    monkeypatch.setattr(claims, "CLAIMS", tmp_path)
    monkeypatch.setattr(claims, "ROOT", tmp_path)
    monkeypatch.delenv("NNCHAP_WEEKLY", raising=False)
    with pytest.raises(AssertionError) as failure:
        claims.check(str(tmp_path / "page.ipynb"), {"old": 2, "new": 3})
    *found, _advice = str(failure.value).split("\n\n")
    assert "\n".join(found).splitlines() == REPORT.splitlines()


def test_a_slightly_different_curve_is_a_changed_picture():
    x, y = nnchap.wave()
    old, new = (figures.misses({"": (x, y, size * y)}).png() for size in (0.9, 0.903))
    assert picture_change(old, new)
    assert not picture_change(old, old)


@pytest.mark.weekly
@pytest.mark.parametrize("path", SECTIONS[::-1], ids=lambda path: path.stem)
def test_the_conclusions_survive_more_seeds_and_stronger_rivals(path):
    passes(regression(path, NNCHAP_WEEKLY="1"))


@pytest.mark.weekly
@pytest.mark.parametrize("seed", [1, 2])
def test_other_rounding_noise_and_a_cold_font_cache_pass(tmp_path, seed):
    for path in SECTIONS:
        copy = read(path)
        shake(copy, seed)
        nbformat.write(copy, tmp_path / path.name)
    passes(regression(*tmp_path.glob("*.ipynb"), MPLCONFIGDIR=str(tmp_path / "cold")))
    assert list((tmp_path / "cold").glob("fontlist*"))
