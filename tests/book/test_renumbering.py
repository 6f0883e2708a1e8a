"""The steps of docs/making-it-yours.md, and which numbers the build takes for the book's own."""

import re
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from ..helpers import CHAPTER, OPTIONAL, ROOT, SECTIONS, need, printed, read, soup
from .scratch import build, built, copy_repository, passes, pytest_in, run, small_book, write

MANUAL = (ROOT / "docs/making-it-yours.md").read_text(encoding="utf-8")
RENUMBER, DROP = map(dedent, re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL))
WARNING = re.compile(r'(chapters/\S+?):(?:cell (\d+), line )?(\d+): WARNING: (.*?): "(.*)"')

OTHERS = """# 12.2.1 Ours

**Exercise 1** and

**Exercise 2** are easy.

## 1.5 million rows

See section 4.2 of Hastie et al., Figure 2.1 in theirs, equation (3.1) and *section 12.9*.

## 1.5 million columns

**Figure 2.1.** Theirs.

Wrong here: section 12.2.9.

| Head |
|---|
| Right |
| Wrong in a row: Figure 12.8. |
"""
MENTIONS = """See section 12.2.1, sections 12.2.1 to 12.3, Figure 12.1 and Exercises 1 and 2.

A first line. This one
runs on to equation (12.7). Then the scene "Nowhere", and
<a href="gone.html#xor-lab">a lab</a>.

**Figure 12.2.** Adrift.

## 12.3 Again"""


def test_any_number_links_and_only_the_books_own_can_be_wrong(tmp_path):
    drawing = next(cell for cell in read(SECTIONS[0]).cells if "figures.neuron" in cell.source)
    texts = ["# 12.3 More", "**Figure 12.1.** A caption,\nwith Exercise 7.", MENTIONS]
    title, *rest = map(new_markdown_cell, texts)
    result = build(small_book(tmp_path, {"a.md": OTHERS, "b.ipynb": [title, drawing, *rest]}))
    assert result.returncode
    found = [(Path(name).stem, *rest) for name, *rest in WARNING.findall(result.stderr)]
    assert len(found) == result.stderr.count("WARNING")
    last = 'Then the scene “Nowhere”, and <a href="gone.html#xor-lab">a lab</a>.'
    assert sorted((*where, sentence) for *where, _, sentence in found) == [
        ("a", "", "15", "Wrong here: section 12.2.9."),
        ("a", "", "20", "Wrong in a row: Figure 12.8."),
        ("b", "3", "2", "A caption, with Exercise 7."),
        ("b", "4", "4", last),
        ("b", "4", "4", "This one runs on to equation (12.7)."),
        ("b", "4", "5", last),
        ("b", "4", "7", "Figure 12.2."),
        ("b", "4", "9", "12.3 Again"),
    ]
    links = soup(tmp_path / "_build/html/chapters/b.html").select("section p a.reference")
    assert [link["href"].split("#")[1] for link in links] == [
        *["section-12-2-1", "section-12-2-1", "section-12-3"],
        *["figure-12-1", "exercise-1", "exercise-2"],
    ]


def test_the_search_and_replace_takes_our_numbers_and_no_others(tmp_path):
    text = """## N.2.1 Mine
*section 9.2* and *section 9.1.2* of theirs give 9.3%, as do Figure 19.1 and section 4.9.1.
**Figure N.3a.** Sections N.1.2 and N.2.1, Figures N.20, N.21 and N.4, equations (N.2) to (N.20).
{ref}`figure-N-20`, \\tag{N.2}, [N.1.3 The page](3.ipynb)"""
    write(tmp_path, {"chapters/page.md": text.replace("N", "9")})
    passes(run(tmp_path, "sh", "-ec", RENUMBER))
    assert (tmp_path / "chapters/page.md").read_text() == text.replace("N", "11")


def counts(book):
    parts = [".caption-number", ".eqno", "a.reference", ".cards img", "[id^=section-]"]
    pages = {path.name: soup(path).article for path in book.glob("chapters/*.html")}
    return {(name, part): len(page.select(part)) for name, page in pages.items() for part in parts}


@pytest.mark.weekly
def test_renumbering_keeps_every_caption_link_and_card(book, tmp_path):
    if CHAPTER != "9":
        pytest.skip("the chapter has been renumbered already")
    copy = copy_repository(tmp_path / "book")
    passes(run(copy, "sh", "-ec", RENUMBER))
    html = built(copy)
    assert counts(html) == counts(book)
    old = re.compile(r"(?:figure|section|equation)\W+9[.-]\d|\b9\.1\.\d", re.IGNORECASE)
    for path in html.glob("chapters/*.html"):
        assert old.findall(path.read_text(encoding="utf-8")) == [], path.name
    assert list(map(printed, SECTIONS)) == [printed(copy / "chapters" / p.name) for p in SECTIONS]
    passes(pytest_in(copy, "tests/book/test_book.py"))


def cut(path, cell, line, words):
    """Reword the first such mention from the line that the build gave."""
    page = read(path) if cell else None
    text = page.cells[int(cell) - 1].source if cell else path.read_text(encoding="utf-8")
    *before, after = text.split("\n", int(line) - 1)
    after = re.sub(words, lambda match: "more" + "\n" * match[0].count("\n"), after, count=1)
    text = "\n".join([*before, after])
    if cell:
        page.cells[int(cell) - 1].source = text
    path.write_text(nbformat.writes(page) if cell else text, encoding="utf-8")


@pytest.mark.weekly
def test_dropping_the_last_section_needs_no_edit_to_a_test(tmp_path):
    need(OPTIONAL)
    copy = copy_repository(tmp_path / "book")
    passes(run(copy, "sh", "-ec", DROP))
    warnings = WARNING.findall(build(copy).stderr)
    assert any(cell for _, cell, *_ in warnings)
    for name, cell, line, message, _ in warnings:
        missing = re.sub(r"This book has no (page |Exercise )?|No lab has the ", "", message)
        words = re.sub("[“”]", '"', re.escape(missing)).replace("\\ ", r"\s")
        if missing == OPTIONAL:  # the whole link goes
            words = rf'<a href="{words}.*?</a>'
        cut(copy / name, cell, line, words)
    for path in built(copy, "--all").glob("chapters/*.html"):
        assert not re.search(rf"{CHAPTER}\.1\.5|{OPTIONAL}", path.read_text(encoding="utf-8"))

    front = copy / "chapters/index.md"
    for old in [r"about \d+ minutes\sto\sread", r"another \d+ in\sthe\slabs"]:
        said = pytest_in(copy, "tests/book/test_book.py", "-k", "main_line").stdout
        if new := re.search(rf'index.md say "({old})"', said):
            front.write_text(re.sub(old, new[1], front.read_text(encoding="utf-8")), "utf-8")
    files = ["book/test_book.py", "browser/test_surface_lab.py"]
    assert "has been dropped" in passes(pytest_in(copy, *(f"tests/{name}" for name in files)))
