"""Each picture as a file: its name, and an SVG that shows what its PNG shows."""

import base64
import io
import re
import zipfile
from itertools import permutations

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image, ImageChops, ImageFilter

from nnchap import figures
from tools.site import vectors
from tools.site.lecturer import write_figures
from tools.site.pictures import stored

from ..helpers import SECTIONS

SHORT = SECTIONS[1]
LIMIT = 40


def notebook(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def drawing(png=b"png", count=1, source="", text="<Figure size 640x480>", **metadata):
    data = {"image/png": base64.b64encode(png).decode(), "text/plain": text}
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
        named = re.fullmatch(r"(figure-9-\d+[a-z]?|section-9-1-\d)-\D+", picture.stem)
        assert named, f"Give the cell of {picture.stem} a `name` with no digits, in its metadata."
    titles = {picture.stem: picture.title for picture in pictures}
    assert titles["figure-9-3a-loss-from-two-starts"] == "Figure 9.3a: Loss against step"
    assert titles["section-9-1-3-xor-lab"] == "Section 9.1.3: The XOR lab"


@pytest.mark.parametrize(
    "path",
    [p if p == SHORT else pytest.param(p, marks=pytest.mark.weekly) for p in SECTIONS],
    ids=lambda path: path.stem,
)
def test_each_svg_is_all_vectors_and_shows_what_its_png_shows(browser, path, tmp_path, capsys):
    vectors.draw(path)  # in `make test`, test_notebooks.py has usually filled the cache by now
    capsys.readouterr()
    vectors.draw(path)
    assert "Running" not in capsys.readouterr().out
    pictures = list(stored(path))
    items = write_figures(pictures, tmp_path / "figures")
    archive = zipfile.ZipFile(tmp_path / "figures.zip")
    assert sorted(re.findall(r'figures/(.*?)"', items)) == sorted(archive.namelist())
    with browser.new_page() as page:
        for picture in pictures:
            svg, png = (archive.read(f"{picture.stem}.{kind}") for kind in ["svg", "png"])
            assert png == picture.png
            assert b"<image" not in svg
            assert len(svg) < 1_000_000
            assert difference(page, svg, png) < LIMIT, picture.stem
        stray_line = b'<path d="M 60 40 L 160 100" stroke="red" stroke-width="1.5"/></svg>'
        assert difference(page, svg.replace(b"</svg>", stray_line), png) > LIMIT


@pytest.mark.weekly
def test_a_picture_that_its_code_no_longer_draws_is_named(tmp_path):
    code = "from nnchap import figures\nfigures.layers([2, 3, 1])"
    cell = drawing(figures.layers([2, 4, 1]).png(), source=code, text="<Figure>", name="net")
    with pytest.raises(ValueError, match=r"no longer draws mine-net .* `make refresh`"):
        vectors.draw(notebook(tmp_path / "mine.ipynb", cell), tmp_path / "cache")


def test_an_authors_own_pictures_need_no_name_caption_or_run(tmp_path):
    alt = {"image": {"alt": "a <b> & c"}}
    cells = [drawing(source="1 / 0"), new_markdown_cell("**Figure.** Mine.")]
    path = notebook(tmp_path / "mine.ipynb", *cells, drawing(count=2, name="../A B", mystnb=alt))
    vectors.draw(path, tmp_path / "cache")
    items = write_figures(list(stored(path)), tmp_path / "figures", tmp_path / "cache")
    names = sorted(each.name for each in (tmp_path / "figures").iterdir())
    assert names == ["mine-a-b-2.png", "mine-a-b.png", "mine-picture-1.png"]
    assert "a &lt;b&gt; &amp; c" in items


def test_no_file_is_lost_without_a_word(tmp_path):
    pictures = list(stored(notebook(tmp_path / "mine.ipynb", drawing(name="a"), drawing(name="a"))))
    with pytest.raises(ValueError, match=r"2 pictures would be mine-a\.png"):
        write_figures(pictures, tmp_path / "figures")
