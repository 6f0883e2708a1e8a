"""The notebooks' stored results, their form and their solutions."""

import ast
import re
from itertools import pairwise

import pytest
from nbformat.v4 import new_markdown_cell

from tools import claims
from tools.pages import CLAIMS, NOTEBOOKS

from ..helpers import SECTIONS, read, solutions, sources
from .execution import executed

each_notebook = pytest.mark.parametrize("path", SECTIONS, ids=lambda path: path.stem)


def rule(path, remedy):
    return f"In chapters/{path.name}, {remedy}. See the house rules in docs/writing-pages.md."


def test_a_renamed_notebook_takes_its_claims_scripts_along():
    """One that is deleted may leave them behind, since no notebook then has their phrases."""
    stems = {path.stem for path in NOTEBOOKS}
    for script in (script for script in CLAIMS.rglob("*.py") if script.stem not in stems):
        phrases = claims.fixed_phrases(ast.parse(script.read_bytes()))
        for path in NOTEBOOKS:
            text = claims.prose(path)
            found = sum(bool(claims.places(text, phrase)) for phrase in phrases)
            assert found <= len(phrases) / 2, f"Name {script} after {path.name}."


@each_notebook
def test_each_of_its_conclusions_names_a_phrase(path):
    for script in CLAIMS.rglob(f"{path.stem}.py"):
        nodes = ast.walk(ast.parse(script.read_bytes()))
        lines = [node.lineno for node in nodes if isinstance(node, ast.Assert)]
        assert not lines, f'In {script}, write holds("a phrase", condition) in place of assert.'


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_its_stored_outputs_are_what_it_gives(path):
    result = executed(path).regression
    advice = (
        f"Run `make regression`. If that passes, this output of chapters/{path.name} depends on "
        "rounding, and will differ on other machines. Print fewer digits, or train for fewer steps."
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
def test_every_exercise_has_a_hint_and_a_solution_that_runs(path):
    prose = "\n".join(sources(path, "markdown"))
    kinds = re.findall(r"\*\*Exercise \d+\*\* \((\w+)", prose)
    assert set(kinds) == {"paper", "code", "lab"}, rule(path, "have paper, code and lab exercises")
    folds = {len(kinds), prose.count('class="hint"'), len(solutions(path))}
    assert len(folds) == 1, rule(path, "give each exercise a kind, a hint and a solution")
    answers = executed(path).answers
    for kind, code, (said, error) in zip(kinds, solutions(path), answers, strict=True):
        assert not error, rule(path, f"mend this solution:\n{code}\n{error}\n")
        checked = said == ["Correct."] if kind == "code" else "assert " in code
        assert checked, rule(path, "end each solution with Python that asserts it, or calls check")
