"""The steps of docs/your-own-book.md: the chapter in a Jupyter Book that is not ours."""

import re
import shutil
from functools import partial
from zipfile import ZipFile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from nnchap.book.patterns import NUMBER, TAG

from ..browser.pages import LAPTOP, PHONE, LabPage
from ..helpers import CHAPTER, ROOT, SECTIONS, read, soup, weekly
from . import host
from .scratch import PIP, build, built, contents, follow_links, notebook, passes, run, write
from .test_book import FIGURES
from .test_builders import PROSE, check_references

METADATA = read(SECTIONS[0]).metadata


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """pip makes a wheel of the repository, and installs it here."""
    folder = tmp_path_factory.mktemp("site")
    passes(run(folder, *PIP, ".", ROOT))
    return folder


@pytest.fixture(scope="module")
def html(tmp_path_factory, site):
    assert host.LINE in (ROOT / "docs/your-own-book.md").read_text(encoding="utf-8")
    source = tmp_path_factory.mktemp("host")
    host.write(source)
    (site / "nnchap" / "installed.txt").touch()  # shows which copy of the package built the book
    return built(source, PYTHONPATH=str(site))


@pytest.fixture
def visit(reader, html):
    """Opens a page of the chapter."""
    reader.base = html.as_uri()
    yield partial(reader.open, f"../{host.FOLDER}/3-multilayer", reduced_motion="reduce")
    # Jupyter Book's theme causes these with or without the chapter, as by asking for MathJax.
    theirs = re.compile("outside request|ERR_FAILED|THEBE_JS_URL|invalid theme mode")
    reader.complaints[:] = [each for each in reader.complaints if not theirs.search(each)]


def test_the_hosts_own_files_are_the_same_byte_for_byte(html, tmp_path):
    """As in a book with no extension, whose chapter has nothing but its titles."""
    host.write(tmp_path)
    shutil.rmtree(tmp_path / host.FOLDER)
    write(tmp_path, {"_config.yml": "title: A host\n"})
    for name in host.LISTED:
        title = soup(html / host.FOLDER / f"{name}.html").article.h1.contents[0]
        write(tmp_path, {f"{host.FOLDER}/{name}.md": f"# {title}\n"})
    plain = built(tmp_path)
    files = [plain / "intro.html", plain / "after.html", *plain.glob("_images/*")]
    files += plain.glob("_static/**/*")
    names = [path.relative_to(plain).as_posix() for path in files if path.is_file()]
    assert {"_images/picture.png", "_static/chapter.css"} < set(names)
    assert [n for n in names if (plain / n).read_bytes() != (html / n).read_bytes()] == []
    assert "Fig. 1" in soup(html / "after.html").figcaption.text


def test_figures_and_equations_keep_their_numbers(html):
    pages = [soup(html / host.FOLDER / f"{path.stem}.html") for path in SECTIONS]
    numbers = [each.text for page in pages for each in page.select(".caption-number")]
    assert numbers == [f"Figure {CHAPTER}.{n}." for section in FIGURES for n in section]
    equation = pages[2].select_one(f"#equation-{CHAPTER}-2")
    assert re.fullmatch(rf"\\\[.*\\\]\s+\({CHAPTER}\.2\)", equation.text.strip(), re.DOTALL)
    scripts = " ".join(script["src"] for script in pages[2].select("script[src]"))
    assert "mathjax" in scripts
    assert not re.search("require|widgets", scripts)
    assert "0.017 0.985 0.985 0.017" in pages[2].text


def test_every_link_and_picture_arrives_and_stays_in_the_chapter(html):
    reached = follow_links((html / host.FOLDER).glob("*.html"), "article :is(a[href], img)")
    assert {target.parent for _, target in reached} == {html / host.FOLDER}
    anchors = {anchor for anchor, _ in reached}
    assert {f"figure-{CHAPTER}-1", "exercise-3", f"equation-{CHAPTER}-1", "cybenko-1989"} < anchors
    pictures = soup(html / host.FOLDER / "index.html").select(".cards img, .hero img")
    assert len(pictures) == len(SECTIONS) + 1


def test_the_api_page_is_written_out(html):
    entry = soup(html / host.FOLDER / "api.html").find(id="nnchap.compare").parent
    assert entry.select(".field-list li")


def test_the_offered_wheel_installs_as_the_package_that_built_the_book(html, site, tmp_path):
    (wheel,) = html.glob("nnchap-downloads/*.whl")
    passes(run(tmp_path, *PIP, ".", wheel))

    def files(folder):
        paths = [*folder.glob("nnchap/**/*.*"), *folder.glob("*.dist-info/**/[ML]*")]
        return {p.relative_to(folder): p.read_bytes() for p in paths if p.suffix != ".pyc"}

    assert files(tmp_path) == files(site)
    assert "nnchap/installed.txt" in ZipFile(wheel).namelist()


@pytest.mark.parametrize(("screen", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_a_lab_is_live_and_fits_the_hosts_theme(visit, screen, scheme):
    page = visit(color_scheme=scheme, **screen)
    page.locator("a.scene", has_text="A stalled run").first.click()
    lab = LabPage(page, "xor").wait()
    expect(lab.field("Seed")).to_have_value("7")
    expect(page.locator(".lab-mount img")).to_be_hidden()
    for colour in ["backgroundColor", "color"]:
        style = f"(node) => getComputedStyle(node).{colour}"
        assert lab.root.evaluate(style) == page.locator("body").evaluate(style)
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]

    page.evaluate("scrollBy(0, 150)")
    header = page.locator(".bd-header-article").bounding_box()
    below = lab.button("Present").bounding_box()["y"] - header["y"] - header["height"]
    assert 0 <= below < 12
    lab.press("Present")
    corners = (
        "[1, innerWidth - 20].every((x) => document.elementFromPoint(x, 9).closest('.nn-lab'))"
    )
    page.wait_for_function(corners)


def test_folds_open_under_the_hosts_theme(visit):
    page = visit()
    for kind in ["hint", "solution", "deeper"]:
        fold = page.locator(f"details.{kind}").first
        expect(fold.locator("p").first).to_be_hidden()
        fold.locator("summary").click(position={"x": 30, "y": 15})
        expect(fold.locator("p").first).to_be_visible()


@pytest.mark.parametrize("mode", ["force", *weekly("cache")])
def test_two_notebooks_alone_at_the_root_and_one_that_has_not_been_run(tmp_path, mode):
    for path in SECTIONS[:2]:
        shutil.copy(path, tmp_path)
    figures = f"Figure {CHAPTER}.2, Figure {CHAPTER}.3"
    text = new_markdown_cell(f'# New\n\nSee {figures} and the scene "A stalled run".')
    lab = new_code_cell("import nnchap.labs as l\nl.NeuronLab()")
    notebook(tmp_path / "new.ipynb", text, lab, **METADATA)
    config = f"{host.LINE}\nexecute: {{execute_notebooks: {mode}, timeout: 300}}"
    write(tmp_path, {"_toc.yml": contents("1-neuron", "2-limits", "new"), "_config.yml": config})
    html = built(tmp_path)
    page = soup(html / "new.html").article
    assert [link.text for link in page.select("section p a")] == [f"Figure {CHAPTER}.2"]
    assert page.select("[data-lab-state] img")
    assert page.select_one(".take-away a")["href"] == "nnchap-downloads/new.ipynb"
    assert not read(html.parent / "jupyter_execute" / "2-limits.ipynb").metadata.get("widgets")


@pytest.mark.weekly
def test_other_builders_work_from_the_same_doctrees(tmp_path):
    host.write(tmp_path)
    settings = "{extra_extensions: [nnchap.book], config: {linkcheck_ignore: ['.*']}}"
    (tmp_path / "_config.yml").write_text(f"sphinx: {settings}\n")
    for builder in ["latex", "linkcheck", "singlehtml", "dirhtml"]:
        built(tmp_path, "--builder", builder)
    (tex,) = (path.read_text(encoding="utf-8") for path in tmp_path.glob("_build/latex/*.tex"))
    check_references(tex)
    assert re.findall(rf"\\tag\*\{{\(({NUMBER})\)", tex) == re.findall(TAG, PROSE)
    assert tex.count(r"\begin{figure}") == 1, "only the host's own figure is numbered"
    folder = tmp_path / "_build" / "dirhtml" / host.FOLDER
    assert soup(folder / "teaching" / "index.html").select('a[href^="../3-multilayer/#lab=xor"]')
    pictures = soup(folder / "index.html").select(".cards img")
    assert [(folder / picture["src"]).is_file() for picture in pictures] == [True] * len(SECTIONS)


@pytest.mark.weekly
def test_a_book_that_cannot_show_the_chapter_is_told_why(tmp_path):
    config = f"{host.LINE}\nparse: {{myst_enable_extensions: [deflist]}}"
    write(tmp_path, {"intro.md": "# Welcome", "_toc.yml": contents("intro"), "_config.yml": config})
    warnings = build(tmp_path).stderr
    assert "no page of this book is in a folder with 1-neuron.ipynb" in warnings
    assert "add dollarmath" in warnings
