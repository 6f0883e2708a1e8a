"""The notebooks' stored results, their form and their solutions."""

import re
from itertools import pairwise

import pytest
from nbformat.v4 import new_markdown_cell

from tools.pages import CLAIMS, NOTEBOOKS

from ..helpers import SECTIONS, read, solutions, sources
from .execution import executed, kinds

each_notebook = pytest.mark.parametrize("path", SECTIONS, ids=lambda path: path.stem)


def rule(path, remedy):
    return f"In chapters/{path.name}, {remedy}. See the house rules in docs/writing-pages.md."


def test_each_claims_script_has_its_notebook():
    strays = {script.stem for script in CLAIMS.rglob("*.py")} - {path.stem for path in NOTEBOOKS}
    assert not strays, "Rename these in tests/claims/ after their notebooks, or delete them."


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_its_stored_outputs_are_what_it_gives_and_its_solutions_run(path, tmp_path):
    result = executed(path, tmp_path)
    advice = (
        "Unless a solution failed, run `make regression`. If that passes, this output of "
        f"chapters/{path.name} depends on rounding. Print fewer digits, or train for fewer steps."
    )
    assert result.returncode == 0, f"{result.stdout}\n{advice}"


@each_notebook
def test_it_reads_cleanly_outside_the_book(path):
    prose = "\n".join(sources(path, "markdown"))
    myst = re.findall(r"```\{|:::|\{\w+\}`|^\(.*\)=$|\\label|\\eqref", prose, re.MULTILINE)
    assert not myst, rule(path, "use the plain conventions in place of directives and roles")
    opening = sources(path, "markdown")[0]
    assert "After this section you can" in opening, rule(path, "open with the section's aims")
    assert "## Recap" in prose, rule(path, "add a Recap")
    _install, *code = sources(path, "code")
    imported = re.findall(r"^(?:import|from) (\w+)", "\n".join(code), re.MULTILINE)
    allowed = {"itertools", "numpy", "nnchap"}
    assert set(imported) <= allowed, rule(path, f"import only {allowed}, and draw with `figures`")


@each_notebook
def test_it_stores_only_text_and_pictures_with_alt_text_and_captions(path):
    notebook = read(path)
    assert "widgets" not in notebook.metadata, "Run `make refresh`."
    for cell, after in pairwise([*notebook.cells, new_markdown_cell()]):
        marks = f"{cell.metadata.get('tags')} {cell.source}".lower()
        assert "nbval" not in marks, rule(path, "let nbval check every cell")
        for output in cell.get("outputs", []):
            assert output.get("name", "stdout") == "stdout", rule(path, "mend the warning's cause")
            kinds = set(output.get("data", {}))
            assert kinds <= {"text/plain", "image/png"}, "Run `make refresh`."
            if "image/png" in kinds:
                alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
                wanted = f"give a mystnb.image.alt of over 40 characters to {cell.source!r}"
                assert len(alt) > 40, rule(path, wanted)
                captioned = "nnchap" in output.metadata or after.source.startswith("**Figure")
                assert captioned, rule(path, f"follow {cell.source!r} with a **Figure caption")


@each_notebook
def test_every_exercise_has_a_hint_and_a_solution(path):
    assert set(kinds(path)) == {"paper", "code", "lab"}, rule(path, "have each kind of exercise")
    hints = "".join(sources(path, "markdown")).count('class="hint"')
    folds = {len(kinds(path)), hints, len(solutions(path))}
    assert len(folds) == 1, rule(path, "give each exercise a kind, a hint and a solution")
