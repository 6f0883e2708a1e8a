"""What the built pages hold: numbering, links and anchors."""

import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlparse

import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs._rules import RULES
from tools.length import measure
from tools.pages import NOTEBOOKS

from ..browser.pages import PAGES, PHONE, LabPage
from ..helpers import CHAPTER, OPTIONAL, SECTIONS, WHOLE, read, soup, sources

STEMS = [path.stem for path in SECTIONS]
OURS = STEMS[: 5 if WHOLE else 4]  # without those that an owner adds
# Each section's figures, as its captions number them.
FIGURES = [
    re.findall(r"^\*\*Figure \d+\.(\w+)\.", "\n".join(sources(path, "markdown")), re.MULTILINE)
    for path in SECTIONS
]


def test_no_lab_that_the_book_has_goes_untested():
    """Tests skip a dropped section, so one that was only renamed or moved must fail here."""
    found = {
        (output.metadata.nnchap["_kind"], path.stem)
        for path in NOTEBOOKS
        for cell in read(path).cells
        for output in cell.get("outputs", [])
        if "nnchap" in output.get("metadata", {})
    }
    tested = {(kind, page) for kind, page in PAGES.items() if WHOLE or page != OPTIONAL}
    assert tested <= found
    assert set(PAGES) == set(RULES)
    assert {page for _, page in tested} <= set(STEMS)
    titles = [sources(path, "markdown")[0] for path in NOTEBOOKS]
    assert WHOLE or not any(".1.5 Many inputs" in title for title in titles)


def test_the_numbering_is_the_fixed_one(book):
    pages = [soup(book / "chapters" / f"{name}.html").article for name in STEMS]
    for page, name, numbers in zip(pages, STEMS, FIGURES, strict=True):
        figures = page.select("figure:has(.caption-number)")
        assert [each["id"] for each in figures] == [f"figure-{CHAPTER}-{k}" for k in numbers]
        for figure, k in zip(figures, numbers, strict=True):
            assert figure.figcaption.text.strip().startswith(f"Figure {CHAPTER}.{k}. ")
        assert page.select("img") == page.select("figure img[alt], .lab-mount img[alt]"), name
    for n, page in enumerate(pages[: len(OURS)], start=1):
        assert page.h1.text.startswith(f"{CHAPTER}.1.{n} ")
        assert str(n) in FIGURES[n - 1], f"Figure {CHAPTER}.{n} belongs in {OURS[n - 1]}"
        assert page.select(f'p a[href$="#figure-{CHAPTER}-{n}"]:not(.headerlink)')
    assert not WHOLE or "6" in FIGURES[4]
    assert pages[0].select_one(".eqno").text.startswith(f"({CHAPTER}.1)")
    assert pages[2].select_one(".eqno").text.startswith(f"({CHAPTER}.2)")


def test_every_link_within_the_book_arrives(book):
    pages = {path: soup(path) for path in (book / "chapters").glob("*.html")}
    cited = set()
    for path, page in pages.items():
        for link in page.article.select("a[href]:not([href^=http], .headerlink)"):
            address, anchor = urldefrag(urljoin(path.as_uri(), link["href"]))
            target = Path(urlparse(address).path)
            assert target.exists(), link
            if anchor and "=" not in anchor:
                assert pages[target].find(id=anchor), link
                cited.add(anchor)
    works = pages[book / "chapters" / "references.html"].article.select("p[id]")
    assert len(works) > 10
    if WHOLE:  # a dropped section's works may stay, since they credit the package's data
        uncited = {work["id"] for work in works} - cited
        assert not uncited, "cite it, or cut it from chapters/references.md"


def test_every_exercise_has_an_anchor(book):
    pages = [soup(book / "chapters" / f"{name}.html").article for name in STEMS]
    anchors = [node["id"] for page in pages for node in page.select("p[id^=exercise-]")]
    numbers = sorted(int(anchor.removeprefix("exercise-")) for anchor in anchors)
    assert numbers == [*range(1, max(numbers) + 1)], "give a new exercise the next free number"


def test_the_page_hides_the_cells_that_only_draw(book):
    for name in STEMS:
        code = soup(book / "chapters" / f"{name}.html").select(".cell_input")
        assert not [
            cell.text for cell in code if re.search(r"^(figures\.|def wilson)", cell.text.strip())
        ]


def test_a_republished_book_cannot_load_stale_files(book):
    assert (book / ".nojekyll").exists()
    for path in [book / "search.html", *(book / "chapters").glob("*.html")]:
        for node in soup(path).select("script[src], link[rel=stylesheet]"):
            assert re.search(r"\?v=[0-9a-f]+$", node.get("src") or node["href"]), node


@pytest.mark.weekly
def test_each_prepared_link_opens_its_lab(reader, book):
    links = soup(book / "chapters" / "teaching.html").select('a[href*="#lab="]')
    assert len(links) > 10
    pages = {}
    for name, fragment in sorted({tuple(link["href"].split(".html")) for link in links}):
        if name in pages:
            pages[name].evaluate("(hash) => { location.hash = hash }", fragment)
        else:
            pages[name] = reader.open(name, fragment)
        lab = LabPage(pages[name], re.match(r"#lab=(\w+)", fragment)[1]).wait()
        expect(lab.root).to_be_in_viewport(ratio=0.5)
        shared = lab.copy("Copy link").split("#")[1]
        assert set(fragment[1:].split("&")) <= set(shared.split("&"))


def test_the_main_line_is_short_and_takes_the_time_that_the_front_page_gives(book):
    length = measure(book)
    advice = "Cut something from chapters/, or fold it under a heading that starts 'Going deeper'."
    assert length.words < 7000, advice
    assert length.lines < 330, advice
    front = " ".join(soup(book / "chapters" / "index.html").article.text.split())
    reading = f"about {round(length.reading, -1):.0f} minutes to read"
    for words in [reading, f"another {round(length.playing, -1):.0f} in the labs"]:
        assert words in front, f'Make chapters/index.md say "{words}".'


def test_a_mention_of_a_lettered_figure_leads_to_it(book):
    page = soup(book / "chapters" / "4-approximation.html")
    links = {(a.text, a["href"]) for a in page.select("p > a.reference[href^='#figure-']")}
    assert {(f"Figure {CHAPTER}.{k}", f"#figure-{CHAPTER}-{k}") for k in ["4", "4a"]} <= links


def test_a_card_on_the_front_page_shows_its_sections_main_figure(book):
    cards = soup(book / "chapters" / "index.html").select(".cards img")
    for n, (name, card) in enumerate(zip(OURS, cards[: len(OURS)], strict=True), start=1):
        figure = soup(book / "chapters" / f"{name}.html").find(id=f"figure-{CHAPTER}-{n}")
        assert card["alt"] == figure.img["alt"]


def test_a_scene_named_in_the_text_links_to_its_lab(book):
    def links(name):
        page = soup(book / "chapters" / f"{name}.html")
        return {link.text.strip("“”"): link["href"] for link in page.select("a.scene")}

    assert links("3-multilayer")["A stalled run"] == "#lab=xor&seed=7&v=1"
    taught = links("teaching")
    assert taught["One neuron"] == "1-neuron.html#lab=neuron&v=1"
    assert taught["XOR"] == "2-limits.html#lab=neuron&gate=xor&v=1"
    assert taught["Two neurons"] == "4-approximation.html#lab=curve&width=2&parts=true&v=1"


def test_the_api_page_has_every_public_name(book):
    page = soup(book / "chapters" / "api.html")
    assert [name for name in nnchap.__all__ if not page.find(id=f"nnchap.{name}")] == []


def test_answers_and_deeper_parts_start_folded(reader):
    page = reader.open("4-approximation")
    for kind in ["hint", "solution", "deeper"]:
        fold = page.locator(f"details.{kind}").first
        expect(fold.locator("p").first).to_be_hidden()
        fold.locator("summary").click(position={"x": 30, "y": 15})
        expect(fold.locator("p").first).to_be_visible()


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
