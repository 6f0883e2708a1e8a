"""What the built pages hold: numbering, links and anchors."""

import re

import pytest
from playwright.sync_api import expect

from ..browser.pages import PHONE, LabPage
from ..helpers import CHAPTER, SECTIONS, WHOLE, soup, sources
from .scratch import follow_links

STEMS = [path.stem for path in SECTIONS]
OURS = STEMS[: 5 if WHOLE else 4]  # without those that an owner adds
OFF_THE_MAIN_LINE = "details, #exercises, .take-away, .headerlink, noscript, .cell_output"
# Each section's figures, as its captions number them.
FIGURES = [
    re.findall(r"^\*\*Figure \d+\.(\w+)\.", "\n".join(sources(path, "markdown")), re.MULTILINE)
    for path in SECTIONS
]


@pytest.fixture(scope="module")
def pages(book):
    return [soup(book / "chapters" / f"{name}.html").article for name in STEMS]


def test_the_numbering_is_the_fixed_one_and_the_front_page_shows_each_main_figure(book, pages):
    for page, name, numbers in zip(pages, STEMS, FIGURES, strict=True):
        figures = page.select("figure:has(.caption-number)")
        assert [each["id"] for each in figures] == [f"figure-{CHAPTER}-{k}" for k in numbers]
        for figure, k in zip(figures, numbers, strict=True):
            assert figure.figcaption.text.strip().startswith(f"Figure {CHAPTER}.{k}. ")
        assert page.select("img") == page.select("figure img[alt], .lab-mount img[alt]"), name
    cards = soup(book / "chapters" / "index.html").select(".cards img")
    assert len(cards) >= len(STEMS), "List each section in chapters/index.md."
    for n, page in enumerate(pages[: len(OURS)], start=1):
        assert page.h1.text.startswith(f"{CHAPTER}.1.{n} ")
        assert str(n) in FIGURES[n - 1], f"Figure {CHAPTER}.{n} belongs in {OURS[n - 1]}"
        assert page.select(f'p a[href$="#figure-{CHAPTER}-{n}"]:not(.headerlink)')
        assert cards[n - 1]["alt"] == page.find(id=f"figure-{CHAPTER}-{n}").img["alt"]
    titles = [soup(path).h1.text for path in book.glob("chapters/*.html")]
    assert any(".1.5 Many" in title for title in titles) == WHOLE, "the tests skip it if renamed"
    assert pages[0].select_one(".eqno").text.startswith(f"({CHAPTER}.1)")
    assert pages[2].select_one(".eqno").text.startswith(f"({CHAPTER}.2)")


def test_every_link_within_the_book_arrives(book):
    reached = follow_links(book.glob("chapters/*.html"), "article a[href]:not(.headerlink)")
    cited = {anchor for anchor, _ in reached}
    works = soup(book / "chapters" / "references.html").article.select("p[id]")
    assert len(works) > 10
    if WHOLE:  # a dropped section's works may stay, since they credit the package's data
        uncited = {work["id"] for work in works} - cited
        assert not uncited, "cite it, or cut it from chapters/references.md"


def test_every_exercise_has_an_anchor(pages):
    anchors = [node["id"] for page in pages for node in page.select("p[id^=exercise-]")]
    numbers = sorted(int(anchor.removeprefix("exercise-")) for anchor in anchors)
    assert numbers == [*range(1, max(numbers) + 1)], "give a new exercise the next free number"


def test_the_page_hides_the_cells_that_only_draw(pages):
    shown = [cell.text.strip() for page in pages for cell in page.select(".cell_input")]
    assert [code for code in shown if code.startswith(("figures.", "def wilson"))] == []


def test_a_republished_book_cannot_load_stale_files(book):
    assert (book / ".nojekyll").exists()
    for path in [book / "search.html", *(book / "chapters").glob("*.html")]:
        for node in soup(path).select("script[src], link[rel=stylesheet]"):
            assert re.search(r"\?v=[0-9a-f]+$", node.get("src") or node["href"]), node


@pytest.mark.weekly
def test_each_prepared_link_opens_its_lab(reader, book):
    links = soup(book / "chapters" / "teaching.html").select('a[href*="#lab="]')
    assert len(links) > 10
    for name, fragment in sorted({tuple(link["href"].split(".html")) for link in links}):
        lab = LabPage(reader.open(name, fragment), re.match(r"#lab=(\w+)", fragment)[1]).wait()
        expect(lab.root).to_be_in_viewport(ratio=0.5)
        shared = lab.copy("Copy link").split("#")[1]
        assert set(fragment[1:].split("&")) <= set(shared.split("&"))
        lab.page.close()


def test_the_main_line_is_short_and_takes_the_time_that_the_front_page_gives(book):
    words = lines = labs = 0
    for name in ["opening", *STEMS]:
        article = soup(book / f"chapters/{name}.html").article
        labs += len(article.select(".lab-mount"))
        for node in article.select(OFF_THE_MAIN_LINE):
            node.extract()
        for block in article.select("pre"):
            lines += len(block.extract().text.strip().splitlines())
        words += len(article.text.split())
    advice = "Cut something from chapters/, or fold it under a heading that starts 'Going deeper'."
    assert words < 7000, advice
    assert lines < 330, advice
    # Rough rates for a reader who follows the mathematics, reads the code and tries each lab once.
    reading, playing = round(words / 150 + lines / 15, -1), round(4 * labs, -1)
    front = " ".join(soup(book / "chapters" / "index.html").article.text.split())
    for said in [f"about {reading:.0f} minutes to read", f"another {playing} in the labs"]:
        assert said in front, f'Make chapters/index.md say "{said}".'


@pytest.mark.parametrize(
    ("name", "words", "address"),
    [
        ("4-approximation", f"Figure {CHAPTER}.4a", f"#figure-{CHAPTER}-4a"),
        ("teaching", "“XOR”", "2-limits.html#lab=neuron&gate=xor&v=1"),
        ("glossary", f"section {CHAPTER}.1.4, “The theorem”", "4-approximation.html#the-theorem"),
        ("teaching", "“Two neurons”", "4-approximation.html#lab=curve&width=2&parts=true&v=1"),
    ],
)
def test_a_mention_of_a_figure_a_heading_or_a_scene_leads_to_it(book, name, words, address):
    links = soup(book / "chapters" / f"{name}.html").select("a.scene, p > a.reference")
    assert {link["href"] for link in links if link.text == words} == {address}


@pytest.mark.parametrize("again", ["go_back", "reload"])
def test_a_reader_returns_to_the_same_place_with_the_same_folds_open(reader, again):
    page = reader.open("3-multilayer", **PHONE)
    page.evaluate(
        "for (const fold of document.querySelectorAll('.deeper, .hint')) fold.open = true"
    )
    page.locator(".lab-mount").scroll_into_view_if_needed()
    LabPage(page, "xor").wait()
    place = page.locator("#exercise-11")
    place.evaluate("(node) => node.scrollIntoView()")
    top = place.bounding_box()["y"]
    if again == "go_back":
        page.goto(f"{reader.base}/chapters/glossary.html")
    getattr(page, again)()
    expect(page.locator(".deeper:not([open]), .hint:not([open]), .solution[open]")).to_have_count(0)
    page.wait_for_function(
        "([node, top]) => Math.abs(node.getBoundingClientRect().y - top) < 3",
        arg=[place.element_handle(), top],
    )
    page.goto(f"{reader.base}/chapters/glossary.html")
    page.goto(f"{reader.base}/chapters/3-multilayer.html")
    expect(page.locator("article details[open]")).to_have_count(0)


def test_a_link_opens_its_fold_every_time_and_back_returns_to_the_link(reader):
    page = reader.open("4-approximation", **PHONE)
    link = page.locator("#exercise-13").get_by_role("link", name="A bound on the error")
    fold = page.locator("details.deeper", has=page.locator("summary", has_text="A bound on the"))
    for _ in range(2):  # the second time, the address is already the link's
        link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
        link.click()
        expect(fold).to_have_attribute("open", "")
        expect(fold.locator("summary").first).to_be_in_viewport()
        fold.evaluate("(fold) => { fold.open = false }")
    link.click()
    page.go_back()
    expect(link).to_be_in_viewport()
