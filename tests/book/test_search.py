"""Search leads to the passage."""

import re
from contextlib import nullcontext

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from nnchap.book.search import _passages, anchor
from tools.serving import served

from ..browser.pages import PHONE
from ..helpers import CHAPTER, OPTIONAL, need


def search(page, query):
    field = page.locator("input[name=q]:visible").last
    field.fill(query)
    with page.expect_navigation():
        field.press("Enter")
    return page.locator("ul.search li")


@pytest.mark.parametrize("host", ["folder", "server"])
def test_a_result_lands_on_its_passage_marked_and_unfolded(reader, book, host):
    with served(book) if host == "server" else nullcontext(reader.base) as reader.base:
        page = reader.open("index", **PHONE)
        for word in ["Leshno", "Rolle"]:
            page.locator("header").get_by_role("link", name="Search").click()
            search(page, word.lower()).get_by_role("link", name=f"{CHAPTER}.1.4").first.click()
            expect(page.locator("mark").first).to_have_text(word)
            expect(page.locator("mark").first).to_be_in_viewport()


def test_a_hit_in_a_caption_shows_its_figure(reader):
    need(OPTIONAL)
    page = reader.open("../search", **PHONE)
    search(page, "dots mark the readings").first.get_by_role("link").click()
    expect(page.locator(f"#figure-{CHAPTER}-7 img")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(f"#figure-{CHAPTER}-7 mark").first).to_be_in_viewport()


def test_a_reference_shows_its_theorem(reader):
    page = reader.open("glossary", **PHONE)
    page.locator("p", has_text="One hidden layer, if wide enough").get_by_role("link").click()
    expect(page.locator("#the-theorem blockquote")).to_be_in_viewport()


def test_what_readers_type_is_found_and_shown_as_text(reader):
    page = reader.open("opening")
    for query, place in [
        ("MLP", "Glossary"),
        ("epochs", "Glossary"),
        (f"{CHAPTER}.1.3", f"{CHAPTER}.1.3 The multilayer"),
        ("  Weight DECAY ", ""),
        ("levenberg-marquardt", ""),
        ("Rolle's", f"{CHAPTER}.1.4"),
        ("fit_network", "package"),
        ("20_000", f"{CHAPTER}.1.3"),
        ("back-propagation", ""),
        ("MLPs", "Glossary"),
        ("R²", ""),
    ]:
        results = search(page, query)
        expect(results.first.locator("a")).to_contain_text(place)
        assert results.first.locator("mark").count()
        assert not re.search(r"\\[a-z]|\$", " ".join(results.all_inner_texts()))

    assert search(page, "probabilities").count() == search(page, "probability").count() > 5
    assert search(page, "R²").count() < 20
    expect(search(page, "tanh_gradient").last).to_contain_text("In the solution")
    search(page, "nnchap.fit_network").get_by_role("link", name="package").first.click()
    expect(page.locator("mark").last).to_have_text("fit_network")
    page.go_back()
    search(page, "<img src=x> (")
    expect(page.get_by_role("status")).to_have_text("No passages for “<img src=x> (”.")


def test_typing_is_kept_while_the_index_loads(reader, book):
    with served(book) as reader.base:
        page, waiting = reader.open("opening"), []
        page.route("**/passages.js*", lambda route: waiting.append(route))
        page.goto(f"{reader.base}/search.html", wait_until="commit")
        page.locator("#query").fill("rolle")
        while not waiting:
            page.wait_for_timeout(20)
        waiting[0].continue_()
        page.wait_for_load_state()
        assert page.locator("#query").input_value() == "rolle"


def test_a_definition_comes_before_the_api_reference(reader):
    page = reader.open("opening")
    for word in ["sigmoid", "ReLU", "tanh", "log loss"]:
        first = search(page, word).first
        expect(first.locator("a")).not_to_contain_text("package")
        page.goto(first.locator("a").evaluate("(link) => link.href"))
        expect(page.locator(":target strong mark").first).to_be_visible()
    expect(search(page, "fit_network").first).to_contain_text("nnchap.fit_network(")


def test_hyphens_spaces_and_spellings_do_not_matter(reader):
    page = reader.open("opening")
    for usual, *others in [
        ("overfitting", "over-fitting", "over fitting"),
        ("standardize", "standardise", "standardisation"),
        ("sigmoid", "What is a sigmoid?", "define sigmoid", "sigmoid definition"),
        ("log-loss", "logloss"),
        ("cross-validation", "crossvalidation"),
        ("regularization", "regularisation"),
        ("colour", "color"),
        ("nonlinearity", "non-linearity"),
    ]:
        expected = search(page, usual).first.locator("a").get_attribute("href").split("#")[1]
        for query in others:
            first = search(page, query).first
            assert first.locator("a").get_attribute("href").endswith(f"#{expected}"), query
            assert first.locator("mark").count()
    assert "are a" not in search(page, "area").locator("mark").all_inner_texts()


def test_the_handout_is_found_at_an_anchor_that_the_site_keeps(reader):
    link = search(reader.open("opening"), "handout").first.locator("a")
    assert link.get_attribute("href").endswith(
        "teaching.html?highlight=handout#files-for-the-class"
    )


def test_all_text_is_indexed_once_and_answers_are_flagged():
    page = BeautifulSoup(
        """<article><h1>Title</h1><!-- comment --><script>code</script>
        <table><tr><th>raw</th><td><p>cell</p></td></tr></table>
        <ul><li>outer<ul><li>inner</li></ul>item</li><li><p>wrapped</p></li></ul>
        <div class="admonition"><p>Note</p>bare</div>
        <details class="folded"><p>secret</p></details></article>""",
        "html.parser",
    )
    anchor(page)
    passages = list(_passages("page", page))
    texts = ["Title", "raw cell", "outer item", "inner", "wrapped", "bare", "Note", "secret"]
    assert [passage["text"] for passage in passages] == texts
    assert len({passage["address"] for passage in passages}) == len(texts)
    assert [passage["text"] for passage in passages if "hidden" in passage] == ["secret"]


def test_a_failed_index_says_so_and_can_be_retried(reader, book):
    with served(book) as reader.base:
        page = reader.open("opening")
        page.route("**/passages.js*", lambda route: route.abort(), times=1)
        search(page, "rolle")
        expect(page.get_by_role("status")).to_contain_text("index did not load")
        assert "ERR_FAILED" in reader.complaints.pop()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("ul.search li").first).to_contain_text(f"{CHAPTER}.1.4")
        expect(page.get_by_role("button", name="Try again")).to_be_hidden()
