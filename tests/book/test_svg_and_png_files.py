"""Each picture as a file: its name, and an SVG and a PDF that show what its PNG shows."""

import base64
import io
import re
import shutil
import zipfile
from itertools import permutations

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader

from nnchap.book.stored import stored
from tools import figures
from tools.refresh import refresh
from tools.site.lecturer import write_figures

from ..helpers import CHAPTER, SECTIONS, read, weekly
from .scratch import notebook

SHORT, OTHERS = SECTIONS[1], SECTIONS[:1] + SECTIONS[2:]
LIMIT = 40


@pytest.fixture
def mine(tmp_path):
    """The path of a notebook of the test's own, which leaves nothing in the cache."""
    path = tmp_path / "mine.ipynb"
    yield path
    shutil.rmtree(figures.CACHE / path.stem, ignore_errors=True)


def drawing(count=1, source="", **metadata):
    data = {"image/png": "cG5n", "text/plain": "<Figure size 640x480>"}
    outputs = [new_output("display_data", data) for _ in range(count)]
    return new_code_cell(source, metadata=metadata, outputs=outputs)


def difference(page, svg, png):
    """How far, out of 255, any spot's colour is from all those near it in the other picture."""
    width, height = Image.open(io.BytesIO(png)).size
    page.set_viewport_size({"width": width, "height": height})
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    page.set_content(f'<img src="{source}" style="position: fixed; inset: 0; width: 100%">')
    pair = [Image.open(io.BytesIO(each)).convert("RGB") for each in (page.screenshot(), png)]
    pair = [each.filter(ImageFilter.GaussianBlur(2)).reduce(4) for each in pair]
    worst = 0
    for one, other in permutations(pair):  # hinting moves a PNG's words by up to 8 pixels
        above = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(5)))
        below = ImageChops.subtract(other.filter(ImageFilter.MinFilter(5)), one)
        worst = max(worst, np.max(above), np.max(below))
    return worst


def test_each_picture_is_named_for_its_number_and_for_what_it_shows():
    pictures = [picture for path in SECTIONS for picture in stored(path)]
    assert len({picture.name for picture in pictures}) == len(pictures)
    for picture in pictures:
        named = re.fullmatch(r"(figure(-\d+)+[a-z]?|section(-\d+)+)-\D+", picture.stem)
        assert named, f"Give the cell of {picture.stem} a `name` with no digits, in its metadata."
    titles = {picture.stem: picture.title for picture in pictures}
    assert titles[f"section-{CHAPTER}-1-3-xor-lab"] == f"Section {CHAPTER}.1.3: The XOR lab"


@pytest.mark.parametrize("path", [SHORT, *weekly(*OTHERS)], ids=lambda path: path.stem)
def test_each_svg_shows_what_its_png_shows(browser, path, tmp_path):
    figures.draw(path)  # in `make test`, test_notebooks.py has usually filled the cache by now
    pictures = list(stored(path))
    items = write_figures([path], tmp_path / "figures")
    archive = zipfile.ZipFile(tmp_path / "figures.zip")
    assert sorted(re.findall(r'figures/(.*?)"', items)) == sorted(archive.namelist())
    with browser.new_page() as page:
        for picture in pictures:
            svg, png = (archive.read(f"{picture.stem}.{kind}") for kind in ["svg", "png"])
            assert png == picture.png
            (sheet,) = PdfReader(tmp_path / "figures" / f"{picture.stem}.pdf").pages
            assert sheet.extract_text().strip(), "its words are text, not pixels"
            assert len(svg) < 1_000_000
            assert difference(page, svg, png) < LIMIT, picture.stem


@pytest.mark.weekly
def test_an_authors_numbered_plot_is_drawn_once_until_its_code_changes(mine, tmp_path, capsys):
    code = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);"
    refresh(notebook(mine, new_code_cell(code, metadata={"name": "line"})))
    cell = read(mine).cells[0]
    for number in ["1", "2"]:
        figures.draw(notebook(mine, cell, new_markdown_cell(f"**Figure 11.{number}.** Mine.")))
        figures.write([mine], tmp_path / number)
        names = {each.name for each in (tmp_path / number).iterdir()}
        assert names == {f"figure-11-{number}-line.{kind}" for kind in ["png", "svg", "pdf"]}
    assert capsys.readouterr().out.count("Running") == 1
    cell.source = code.replace("3", "4")
    with pytest.raises(SystemExit, match=r"no longer draws figure-11-2-line .* `make refresh`"):
        figures.draw(notebook(mine, cell, new_markdown_cell("**Figure 11.2.** Mine.")))


def test_an_authors_own_pictures_need_no_caption_or_run_but_may_not_share_a_name(mine, tmp_path):
    alt = {"image": {"alt": "a <b> & c"}}
    cells = [drawing(source="1 / 0"), new_markdown_cell("**Figure.** Mine.")]
    figures.draw(notebook(mine, *cells, drawing(count=2, name="../A B", mystnb=alt)))
    items = write_figures([mine], tmp_path / "figures")
    names = sorted(each.name for each in (tmp_path / "figures").iterdir())
    assert names == ["mine-a-b-2.png", "mine-a-b.png", "mine-picture-1.png"]
    assert "a &lt;b&gt; &amp; c" in items
    notebook(mine, drawing(name="a"), drawing(name="a"))
    with pytest.raises(SystemExit, match=r"2 pictures would be mine-a\.png"):
        figures.write([mine], tmp_path / "again")
