"""The printed handout."""

import re
from unicodedata import normalize

import numpy as np
import pytest
from pypdf import PdfReader

from tools.pdf import print_handout, site_address

from ..helpers import ADDRESS, CHAPTER, HOUSE_PAGES, SECTIONS, TITLE, soup


@pytest.fixture(scope="module")
def handout(site):
    return PdfReader(site / "downloads/nnchap.pdf")


@pytest.fixture(scope="module")
def pages(handout):
    return [" ".join(page.extract_text().split()) for page in handout.pages]


def bare(text):
    """Without spaces or ligatures, which depend on where lines break and on the font."""
    return "".join(normalize("NFKC", text).split())


def labs_in(book):
    return sum(len(soup(path).select(".lab-mount")) for path in book.glob("chapters/*.html"))


def links(pdf):
    return [each.get_object() for page in pdf.pages for each in page.get("/Annots", [])]


def test_it_has_the_title_the_chapter_and_no_answers(book, handout, pages):
    assert handout.metadata.title == TITLE
    assert pages[0].startswith(TITLE)
    text = " ".join(pages)
    for wanted in [f"Figure {CHAPTER}.3a.", f"({CHAPTER}.2)", "Exercise 17", "Rolle", "Werbos, P"]:
        assert wanted in text
    assert soup(book / "chapters/glossary.html").select("p > strong")[-1].text in " ".join(
        pages[-4:]
    )
    assert not re.search(r"Copy link|\\sum|\\begin", text)
    folds = soup(book / "chapters/4-approximation.html").select(".hint p, .solution p")
    answers = [bare(fold.text) for fold in folds if not fold.select("math")]
    assert len(answers) > 1
    assert [answer for answer in answers if answer in bare(text)] == []
    assert text.count("A still picture of the lab") == labs_in(book)


def test_the_chapters_own_pages_are_few(book, handout):
    titles = {bare(soup(book / f"chapters/{name}.html").h1.contents[0]) for name in HOUSE_PAGES}
    headings = [item for item in handout.outline if not isinstance(item, list)]
    starts = [*map(handout.get_destination_page_number, headings), len(handout.pages)]
    lengths = zip(headings, np.diff(starts), strict=True)
    ours = sum(length for each, length in lengths if bare(each.title) in titles)
    assert ours > 6 * len(SECTIONS)
    assert ours <= 42, "Cut something from the chapter's pages. The handout opens every fold."


def test_the_contents_give_each_headings_page(handout, pages):
    """Against the PDF's bookmarks, which Chromium makes from the headings themselves."""
    headings = []
    for item in handout.outline[2:]:  # after the title and "Contents"
        level = item if isinstance(item, list) else [item]
        headings += [each for each in level if not isinstance(each, list)]
    numbers = [handout.get_destination_page_number(heading) + 1 for heading in headings]
    assert len(headings) > 8 * len(SECTIONS)
    expected = "".join(f"{each.title}{n}" for each, n in zip(headings, numbers, strict=True))
    contents = "".join(page.split(ADDRESS)[-2] for page in pages[: numbers[0] - 1])
    assert bare(expected) in bare(contents)
    for heading, number in zip(headings, numbers, strict=True):
        assert bare(heading.title) in bare(pages[number - 1])
        assert pages[number - 1].endswith(f" {number}")


def test_a_link_leads_within_the_handout_or_to_the_web(handout, pages):
    assert all(ADDRESS in page for page in pages)
    assert f"{ADDRESS}chapters/3-multilayer.html#xor-lab" in bare("".join(pages))
    addresses = {link["/A"]["/URI"] for link in links(handout) if "/A" in link}
    assert f"{ADDRESS}chapters/3-multilayer.html#lab=xor&seed=7&v=1" in addresses
    assert [each for each in addresses if not each.startswith("http")] == []
    within = {link["/Dest"] for link in links(handout) if "/Dest" in link}
    figure = f"/3-multilayer-figure-{CHAPTER}-3"
    assert {figure, "/2-limits-neuron-lab", "/where-next"} <= within


@pytest.mark.weekly
def test_without_an_address_it_names_none(browser, book, tmp_path):
    (tmp_path / "_config.yml").write_text("{title: Ours, html: }")
    print_handout(browser, book, tmp_path / "handout.pdf", tmp_path / "_config.yml")
    handout = PdfReader(tmp_path / "handout.pdf")
    text = " ".join(" ".join(page.extract_text() for page in handout.pages).split())
    assert text.count("It is live in the web edition") == labs_in(book)
    assert "solutions are at" not in text
    assert all(link["/A"]["/URI"].startswith("http") for link in links(handout) if "/A" in link)


def test_the_address_must_be_whole():
    with pytest.raises(ValueError, match=r"html\.baseurl .* not '/book'"):
        site_address({"html": {"baseurl": "/book"}})
