"""The book through Jupyter Book's other builders, and through TeX."""

import re
import shutil

import pytest
from pypdf import PdfReader

from nnchap.book.patterns import CAPTION, NUMBER, TAG
from tools.browser import apt_install, root_on_debian

from ..helpers import ROOT, SECTIONS, soup, sources
from .scratch import build, built, small_book

TEX_LIVE = [
    "fonts-freefont-otf",
    "latexmk",
    "tex-gyre",
    "texlive-fonts-recommended",
    "texlive-latex-extra",
    "texlive-xetex",
]
PROSE = "\n".join(text for path in SECTIONS for text in sources(path, "markdown"))
AUTHORS_PAGE = r"""
# Mine, with $x^2$

$\newcommand{\R}{\mathbb{Q}} \newcommand{\twice}[1]{#1 + #1}$ Macros last ($\twice{\R}$).

$$a = \cancel{b}$$ (first)

\begin{align}
c &= d \\
e &= f
\end{align}

$$p = q \tag{A}$$ (fixed)

See {eq}`first` and {eq}`fixed`, in [this page](index.md).

<p>Kept: 5% &amp; \more_words</p>
"""


def make(builder, source, out):
    built(source, "--path-output", out, "--builder", builder)
    return out / "_build"


def compiled(source, out):
    """The PDF's text, from a run of TeX that misses no glyph and no label."""
    if root_on_debian():  # even with xelatex here, since a font may be missing
        apt_install("--no-install-recommends", *TEX_LIVE)
    assert shutil.which("latexmk"), f"On Debian, TeX takes: apt install {' '.join(TEX_LIVE)}"
    folder = make("pdflatex", source, out) / "latex"
    log = (folder / "book.log").read_text(errors="replace")
    assert not re.findall(r".*(?:Missing character|undefined|multiply defined).*", log)
    assert all(float(over) < 5 for over in re.findall(r"Overfull \\hbox \((.*?)pt", log))
    return "\n".join(page.extract_text() for page in PdfReader(folder / "book.pdf").pages)


@pytest.fixture(scope="module")
def tex(tmp_path_factory):
    folder = make("latex", ROOT, tmp_path_factory.mktemp("tex"))
    return (folder / "latex/book.tex").read_text(encoding="utf-8")


@pytest.fixture
def small(tmp_path):
    """One page of an author's, with our settings and no link to another site."""
    return small_book(tmp_path / "source", {"index.md": "# Front\n", "mine.md": AUTHORS_PAGE})


def test_latex_has_each_formula_and_picture_of_the_web_pages(tex, book):
    pages = [soup(path) for path in book.glob("chapters/*.html")]
    squeezed = "".join(tex.split())
    formulas = [each["data-tex"] for page in pages for each in page.select("[data-tex]")]
    assert len(formulas) > 100
    for formula in formulas:
        assert "".join(re.search(r"\$+(.*?)\$", formula, re.DOTALL)[1].split()) in squeezed
    pictures = sum(len(page.select(".cell_output img")) for page in pages)
    assert tex.count(r"\sphinxincludegraphics") == pictures
    assert tex.count("A still picture") == sum(len(p.select(".lab-mount, .hero")) for p in pages)
    assert tex.count(r"\sphinxstyleemphasis{Hint}") == PROSE.count('class="hint"')
    assert not re.findall(r"\\textless\{\}/?(?:div|span|math|details|p|br)\b", tex)
    assert "JavaScript is off" not in tex


def test_latex_has_the_books_numbers_and_a_label_for_each_reference(tex):
    assert re.findall(TAG, tex) == re.findall(TAG, PROSE)
    captions = re.findall(rf"caption-number}}{{(Figure\s{NUMBER}[a-z]?)\.}}", tex)
    assert captions == re.findall(CAPTION, PROSE)
    assert not re.findall(r"\\begin\{(?:figure|equation|align)\}", tex)
    check_references(tex)


def check_references(tex):
    labels = re.findall(r"\\label\{\\detokenize\{(.*?)\}", tex)
    references = set(re.findall(r"\\hyperref\[\\detokenize\{(.*?)\}", tex))
    for kind in ["figure", "section", "equation", "exercise", "xor-lab", "cybenko"]:
        assert any(f":{kind}" in name for name in references)
    assert [name for name in references if labels.count(name) != 1] == []


def test_any_other_builder_is_refused_in_one_line(small):
    result = build(small, "--builder", "pdfhtml")
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert "not supported" in line


@pytest.mark.weekly
def test_builders_may_take_turns_in_one_folder(book, small, tmp_path):
    built(small, "--builder", "linkcheck")
    folder = make("latex", ROOT, tmp_path)
    make("html", ROOT, tmp_path)
    for path in [*book.glob("chapters/*.html"), book / "_static/maths.woff2"]:
        assert (folder / "html" / path.relative_to(book)).read_bytes() == path.read_bytes()


@pytest.mark.weekly
def test_the_book_compiles(tmp_path):
    text = compiled(ROOT, tmp_path)
    for caption in re.findall(CAPTION, PROSE):
        assert f"{caption}." in text
    for path in SECTIONS:
        heading = sources(path, "markdown")[0].splitlines()[0].removeprefix("# ")
        assert heading.replace(" ", "") in text.replace(" ", "").splitlines()
    assert not re.findall(r"\?\?|</\w+>|Fig\. \d", text)


@pytest.mark.weekly
def test_an_authors_formulas_compile_with_the_numbers_of_their_page(small, tmp_path):
    text = "".join(compiled(small, tmp_path).split())
    assert "(Q+Q)." in text
    assert re.findall(r"\((\w)\)", text) == ["1", "2", "A", "1", "A"]
    assert r"Kept:5%&\more_words" in text
