"""Search leads to the passage."""

import re

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from nnchap.book.search import _passages, anchor
from tools.serving import served

from ..browser.pages import PHONE
from ..helpers import CHAPTER, WHOLE


def search(page, query):
    field = page.locator("input[name=q]:visible").last
    field.fill(query)
    with page.expect_navigation():
        field.press("Enter")
    return page.locator("ul.search li")


def test_a_result_lands_on_its_passage_marked_and_unfolded(reader):
    page = reader.open("index", **PHONE)
    page.locator("header").get_by_role("link", name="Search").click()
    search(page, "rolle").get_by_role("link", name=f"{CHAPTER}.1.4").first.click()
    expect(page.locator("mark").first).to_have_text("Rolle")
    expect(page.locator("mark").first).to_be_in_viewport()


def test_what_readers_type_is_found_and_shown_as_text(reader):
    page = reader.open("opening")
    for query, first in [
        ("  MLPs ", "Glossary"),
        *([("curse of dimensionality", "Glossary")] if WHOLE else []),
        (f"{CHAPTER}.1.3", f"{CHAPTER}.1.3 The multilayer"),
        ("Rolle's", f"{CHAPTER}.1.4"),
        ("20_000", f"{CHAPTER}.1.3"),
        ("R²", ""),
        ("handout", ""),
        ("fit_network", "nnchap.fit_network("),
    ]:
        results = search(page, query)
        expect(results.first).to_contain_text(first)
        assert results.first.locator("mark").count()
        assert not re.search(r"\\[a-z]|\$", " ".join(results.all_inner_texts()))

    expect(search(page, "tanh_gradient").last).to_contain_text("In the solution")
    search(page, "nnchap.fit_network").first.get_by_role("link").click()
    expect(page.locator("mark").last).to_have_text("fit_network")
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


def test_hyphens_endings_and_spellings_do_not_matter(reader):
    page = reader.open("opening")
    for usual, other in [
        ("overfitting", "over-fitting"),
        ("backpropagation", "back propagation"),
        ("by hand", "by-hand"),
        ("sigmoid", "What is a sigmoid?"),
        ("standardize", "standardisation"),
        ("log-loss", "logloss"),
        ("probability", "probabilities"),
    ]:
        expected = search(page, usual).first.locator("a").get_attribute("href").split("#")[1]
        assert search(page, other).first.locator("a").get_attribute("href").endswith(f"#{expected}")
    assert "are a" not in search(page, "area").locator("mark").all_inner_texts()


def test_all_text_is_indexed_once_and_answers_are_flagged():
    page = BeautifulSoup(
        """<article><h1>Title</h1><!-- comment --><script>code</script>
        <table><tr><th>raw</th><td><p>cell</p></td></tr></table>
        <ul><li>outer<ul><li>inner</li></ul>item</li><li><p>wrapped</p></li></ul>
        <div class="admonition"><p>Note</p>bare</div>
        <details class="folded"><p>secret</p></details>
        <figure id="figure"><figcaption>caption</figcaption></figure>
        <section id="kept"><p class="site-only">stand-in</p></section></article>""",
        "html.parser",
    )
    anchor(page)
    passages = list(_passages("page", page))
    texts = ["Title", "raw cell", "outer item", "inner", "wrapped", "bare", "Note", "secret"]
    assert [passage["text"] for passage in passages] == [*texts, "caption", "stand-in"]
    anchors = [passage["address"].removeprefix("page.html#") for passage in passages]
    assert anchors == [*(f"p{k}" for k in range(len(texts))), "figure", "kept"]
    assert [passage["text"] for passage in passages if "hidden" in passage] == ["secret"]


def test_a_failed_index_says_so_and_can_be_retried(reader, book):
    with served(book) as reader.base:
        page = reader.open("opening")
        page.route("**/passages.js*", lambda route: route.abort(), times=1)
        search(page, "rolle")
        expect(page.get_by_role("status")).to_contain_text("index did not load")
        assert "ERR_FAILED" in reader.complaints.pop()
        expect(search(page, "rolle").first).to_contain_text(f"{CHAPTER}.1.4")
