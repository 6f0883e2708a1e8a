"""`make regression` bites when it should and only then, shown on altered copies."""

import base64
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import nnchap
from nnchap import figures
from tools.refresh import refresh
from tools.regression import picture_change

from ..helpers import SECTIONS, read
from .execution import regression, shake


def test_a_changed_number_picture_or_sentence_fails_and_says_what_to_do(tmp_path):
    text = SECTIONS[1].read_text(encoding="utf-8")
    for old, new in {
        "16 - len(unsolved)": "17 - len(unsolved)",
        "[-1.5, 1.5, -0.5, 0.5]": "[-1.5, 1.5, -0.45, 0.5]",
        "a line for 14 functions": "a line for 12 functions",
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
        'lacks the phrase "a line for 14 functions"',
        "No phrase covers the number 37",
        "tests/claims/2-limits.py",
    ]:
        assert complaint in result.stdout


def test_an_owners_page_needs_only_a_refresh_and_is_then_held(tmp_path):
    cells = [
        new_markdown_cell("# 9.2 Loss functions\n\nThere are 7 of them."),
        new_code_cell("import matplotlib.pyplot as plt\nprint(6 * 7)"),
        new_code_cell("plt.plot([0, 1, 4]);"),
        new_code_cell("plt.plot([4, 1, 0])"),
    ]
    path = tmp_path / "losses.ipynb"
    nbformat.write(new_notebook(cells=cells), path)
    refresh(path)
    text = path.read_text(encoding="utf-8")
    assert "0x" not in read(path).cells[-1].outputs[0].data["text/plain"]
    (tmp_path / "changed.ipynb").write_text(
        text.replace("6 * 7", "6 * 8").replace("1, 4]", "2, 4]")
    )
    failed = re.findall(r"FAILED \S*?(\w+)\.ipynb", regression(*tmp_path.glob("*.ipynb")).stdout)
    assert failed == ["changed", "changed"]


def test_a_slightly_different_curve_is_a_changed_picture():
    x, y = nnchap.wave()
    old, new = (
        base64.b64encode(figures.misses({"": (x, y, size * y)}).png()) for size in (0.9, 0.903)
    )
    assert picture_change(old, new)
    assert not picture_change(old, old)


@pytest.mark.weekly
@pytest.mark.parametrize("path", SECTIONS[::-1], ids=lambda path: path.stem)
def test_the_conclusions_survive_more_seeds_and_stronger_rivals(path):
    result = regression(path, NNCHAP_WEEKLY="1")
    assert result.returncode == 0, result.stdout


@pytest.mark.weekly
@pytest.mark.parametrize("seed", [1, 2])
def test_other_rounding_noise_and_a_cold_font_cache_pass(tmp_path, seed):
    for path in SECTIONS:
        notebook = read(path)
        shake(notebook, seed)
        nbformat.write(notebook, tmp_path / path.name)
    result = regression(*tmp_path.glob("*.ipynb"), MPLCONFIGDIR=str(tmp_path / "cold"))
    assert result.returncode == 0, result.stdout
    assert list((tmp_path / "cold").glob("fontlist*"))


@pytest.mark.weekly
def test_a_second_refresh_changes_nothing(tmp_path):
    copy = tmp_path / "copy.ipynb"
    shutil.copy(SECTIONS[1], copy)
    refresh(copy)
    first = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == first
    assert b"widget" not in first
