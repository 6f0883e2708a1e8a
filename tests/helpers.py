import json
import re

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from tools.pages import ROOT, SECTIONS

# The Markdown pages that keep the house rules.
PROSE_PAGES = ["api", "glossary", "index", "opening", "references", "teaching", "where-next"]
HOUSE_PAGES = [path.stem for path in SECTIONS] + PROSE_PAGES
CHAPTER = re.match(r"# (\d+)", (ROOT / "chapters/opening.md").read_text(encoding="utf-8"))[1]
OPTIONAL = "5-many-inputs"  # the section that docs/making-it-yours.md lets an owner drop
WHOLE = (ROOT / f"chapters/{OPTIONAL}.ipynb").exists()
TITLE, ADDRESS = "Lines & <networks>", "https://example.org/our/book/"  # of the tests' handout
R = json.loads((ROOT / "tests/data/r-reference.json").read_text())


def need(page):
    """Skip if the page was dropped. Any other missing page is a failure."""
    if page == OPTIONAL and not WHOLE:
        pytest.skip(f"chapters/{page}.ipynb has been dropped from this book")


def close(actual, expected, tolerance=1e-9):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def read(path):
    return nbformat.read(path, as_version=4)


def soup(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def sources(path, kind):
    return [cell.source for cell in read(path).cells if cell.cell_type == kind]


def printed(path):
    outputs = [output for cell in read(path).cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def solutions(path):
    """The code of each worked solution."""
    text = "\n".join(sources(path, "markdown"))
    folds = re.findall(r'<details class="solution">(.*?)</details>', text, re.DOTALL)
    return ["".join(re.findall(r"```python\n(.*?)```", fold, re.DOTALL)) for fold in folds]


def run(code, names=None):
    names = {} if names is None else names
    exec(code, names)
    return names


def weekly(*cases):
    """Cases of a parametrized test that only `make weekly` runs."""
    return [pytest.param(case, marks=pytest.mark.weekly) for case in cases]
