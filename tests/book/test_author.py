"""Jupyter Book's ordinary tools, in a small book that has our _config.yml."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image
from playwright.sync_api import expect

import nnchap
from tools.launch import ready
from tools.publish import PUBLIC_ONLY
from tools.refresh import refresh

from ..helpers import ROOT, SECTIONS, soup
from .scratch import build, built, notebook, small_book, write
from .test_launch import install_cell
from .test_reading import violations

MANUAL = (ROOT / "docs/writing-pages.md").read_text(encoding="utf-8")
SLIDER = MANUAL.split("\n## A page with a slider")[1].split("\n## ")[0]
SENTENCE = "A sentence that its program broke at the width of a terminal, which no\nphone has.\n"
TABLE = "name          first         second          third\nrow               1              2              3\n"  # noqa: E501
FILES = {
    "chapters/drawing.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">'
    '<circle cx="10" cy="5" r="4"/></svg>',
    "works.bib": "@article{box1976, author={Box, George}, title={Science and statistics},"
    " journal={JASA}, year={1976}}",
    "_static/own.css": "h1 { letter-spacing: 3px; }",
    "_static/own.js": "window.own = true;",
}
# Each thing that the theme refuses, under the words that the build must say of it.
REFUSED = {
    "https://example.org/far.png": "![Far](https://example.org/far.png)",
    "https://example.org/film": '<iframe src="https://example.org/film"></iframe>',
    "lost.png is not copied": '<p>A <img src="lost.png"></p>',
    "{thebe-button}": "```{thebe-button}\n```",
    "Font Awesome": "{fas}`star`",
    "eqref are not supported": r"$\eqref{a}$",
    "Two equations are numbered (1)": "$$a$$ (a)\n\n$$b \\tag{1}$$",
    r"\nosuch x: ": r"$\nosuch x$",
    "U+6F22": r"$\text{漢}$",
}


def clear_picture():
    picture = Image.new("RGBA", (60, 40))
    picture.paste("red", (20, 10, 40, 30))
    return picture


def cells():
    def cell(code, output, *tags):
        return new_code_cell(code, outputs=[output], metadata={"tags": list(tags)})

    def printed(text):
        return new_output("stream", text=text)

    clear_picture().save(png := io.BytesIO(), "png")
    plot = new_output("display_data", {"image/png": base64.b64encode(png.getvalue()).decode()})
    drawing = cell("draw()", plot)
    drawing.metadata["mystnb"] = {"image": {"alt": "A plot"}}
    frame = pd.DataFrame(np.arange(40).reshape(2, 20) / 7).to_html()
    glued = new_output("display_data", {"application/papermill.record/text/plain": "42"})
    glued.metadata["scrapbook"] = {"name": "answer", "mime_prefix": "application/papermill.record/"}
    return [
        cell("'Secret four'", printed("Shown output\n"), "hide-input"),
        cell("'Shown input'", printed("Secret five\n"), "hide-output"),
        cell("'Secret six'", printed("Secret seven\n"), "hide-cell"),
        cell("frame", new_output("display_data", {"text/html": frame})),
        cell("report()", printed(f"{TABLE}\n{SENTENCE}")),
        cell("glue('answer', 42)", glued, "remove-cell"),
        drawing,
        new_markdown_cell("**Figure 9.9.** A fixed number."),
        new_code_cell("again()", outputs=[plot], metadata={"mystnb": {"image": {"alt": "Again"}}}),
        new_markdown_cell("**Figure.** No number."),
    ]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    kinds = {"markdown": new_markdown_cell, "python": new_code_cell}
    blocks = re.findall(r"```(\w+)\n(.*?)\n```", SLIDER, re.DOTALL)
    folder = small_book(
        tmp_path_factory.mktemp("author"),
        {
            "plain.md": "# Plain\n\nOnly $x$.\n",
            "tools.ipynb": [],
            "rate.ipynb": [kinds[kind](text) for kind, text in blocks],
            "one.ipynb": [new_markdown_cell("# One"), install_cell(SECTIONS[0])],
        },
        bibtex_bibfiles=["works.bib"],
        repository={"url": "https://github.com/a/b/", "branch": "main", "path_to_book": "book"},
        launch_buttons=PUBLIC_ONLY | {"jupyterhub_url": "https://hub.example.org/"},
    )
    write(folder, FILES)
    clear_picture().save(folder / "chapters/clear.png")
    Image.new("RGB", (60, 40), "teal").save(folder / "chapters/photo.jpg")
    _, front, text = Path(__file__).with_name("author-page.md").read_text().split("---\n", 2)
    page = [new_markdown_cell(text), *cells()]
    notebook(folder / "chapters/tools.ipynb", *page, **yaml.safe_load(front))
    refresh(folder / "chapters/rate.ipynb")
    return built(folder)


@pytest.fixture
def visitor(reader, written):
    reader.base = written.as_uri()
    return reader


def test_hidden_things_stay_hidden_until_asked_for_with_scripts_off(visitor):
    page = visitor.open("tools", java_script_enabled=False)
    article = page.locator("article")
    shown = article.inner_text()
    for words in ["Secret", "Hide code", "The second tab", ":::", "{{", "$", "\\begin"]:
        assert words not in shown
    for words in ["Open from the start", "Shown output", "Shown input", "The first tab"]:
        assert words in shown
    for fold in article.locator("details:not([open]) > summary").element_handles():
        fold.click()
    page.locator("label", has_text="R").click()
    shown = article.inner_text()
    assert shown.count("Secret") == 7
    assert "The second tab" in shown
    assert "Show code" not in shown


@pytest.mark.parametrize(("scheme", "width"), [("dark", 320), ("light", 1500)])
def test_the_page_fits_and_is_accessible(visitor, scheme, width):
    page = visitor.open("tools", color_scheme=scheme, viewport={"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")
    expect(page.locator(".scrolls:has(.dataframe)")).to_have_attribute("tabindex", "0")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert violations(page) == []
    expect(page.locator(".warning")).to_have_css("border-left-style", "solid")
    expect(page.locator("h1")).to_have_css("letter-spacing", "3px")
    assert page.evaluate("window.own")
    expect(page.get_by_role("cell", name="3.0003")).to_have_css("text-align", "right")


def test_references_and_numbers(written):
    page = soup(written / "chapters/tools.html")
    assert [n.text for n in page.select(".eqno")] == ["(1)", "(2)", "(3)", "(9.9)", "(A)"]
    assert not any("(" in formula.text for formula in page.select("math[display]"))
    assert page.select_one("details.deeper").summary.text.startswith("1.2. Going deeper")
    links = page.select("article a[href^='#equation-']")
    assert [link.text for link in links] == ["(1)", "(3)", "(9.9)"]
    for link in links:
        assert page.find(id=link["href"][1:]).select_one(".eqno").text == link.text
    captions = [number.text.strip() for number in page.select("figure .caption-number")]
    assert captions == ["Fig. 1", "Figure 9.9."]
    assert page.select("figure .caption-text")[-1].text.strip() == "No number."
    for words in ["Look at Fig. 1", "[Box76]", "Science and statistics", "number: 42", "heron"]:
        assert words in page.text
    assert "Macros last: ℚ+ℚ" in page.text  # noqa: RUF001
    assert page.select_one("a[href='https://example.org/bare']")
    assert page.select_one("a[href='https://example.org/photo'] img")


def test_pictures_keep_their_bytes_shape_and_colours(visitor, written):
    for name in ["drawing.svg", "clear.png", "photo.jpg"]:
        source = written.parents[1] / "chapters" / name
        assert (written / "_images" / name).read_bytes() == source.read_bytes()
    page = visitor.open("tools", color_scheme="dark")
    for alt, size in {"A drawing": (120, 60), "Linked": (30, 20), "In HTML": (30, 20)}.items():
        picture = page.get_by_alt_text(alt, exact=True)
        picture.evaluate("(image) => { image.loading = 'eager'; return image.decode() }")
        box = picture.bounding_box()
        assert (box["width"], box["height"]) == size
        expect(picture).to_have_css("filter", "none")
        expect(picture).to_have_css("background-color", "rgb(255, 255, 255)")
    plot = Image.open(written / "chapters" / page.get_by_alt_text("A plot").get_attribute("src"))
    assert plot.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_printed_columns_scroll_only_when_they_must_and_sentences_wrap(visitor):
    page = visitor.open("tools", viewport={"width": 320, "height": 640})
    output = page.locator(".output pre", has_text="terminal")
    assert output.text_content() == f"{TABLE}\n{SENTENCE}"
    assert "which no phone has" in output.inner_text()
    assert output.evaluate("(pre) => pre.scrollWidth <= pre.clientWidth")
    box = output.locator(".scrolls")
    assert box.evaluate("(b) => b.offsetHeight / parseFloat(getComputedStyle(b).lineHeight)") < 3
    expect(box).to_have_attribute("tabindex", "0")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(box).not_to_have_attribute("tabindex", "0")


def test_copying_gives_tex_and_code_without_its_line_numbers(visitor):
    page = visitor.open("tools")
    formula = r"($\hat y = w_1 x_1 + w_2 x_2 + w_3 x_3 + b$),"
    sentence = page.locator("p", has_text="please")
    for part, copied in [
        (sentence, f"Copy {formula} please."),
        (sentence.locator("msub").first, formula),
        (page.locator("#equation-fixed math"), "$$p = q$$"),
    ]:
        part.evaluate("(part) => getSelection().selectAllChildren(part)")
        page.keyboard.press("Control+C")
        assert page.evaluate("navigator.clipboard.readText()").strip() == copied
        expect(part).to_be_visible()
    assert "$" not in page.locator("article").inner_text()
    page.locator(".highlight:has(.linenos) > .copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "first = 1\nsecond = 2"


def test_a_hat_stands_clear_of_its_letter(visitor):
    page = visitor.open("tools", device_scale_factor=4)
    page.locator(".launch").evaluate("(line) => line.remove()")  # it moves the text off its pixels
    shot = Image.open(io.BytesIO(page.locator("p mover").first.screenshot())).convert("L")
    inked = (np.asarray(shot) < 200).any(axis=1)
    rows = np.flatnonzero(inked)
    assert np.diff(rows).max() > 4  # over a pixel of paper between the two


def test_a_page_loads_only_what_it_uses(written):
    page = soup(written / "chapters/plain.html")
    tags = page.select("head script[src], link[rel=stylesheet]")
    loaded = {Path(tag.get("src") or tag["href"]).stem for tag in tags}
    assert loaded == {"page", "article", "maths", "chapter", "book", "search", "own"}
    assert len(page.select("head script:not([src])")) == 1


def test_what_is_unsupported_fails_the_build_by_name_and_place(tmp_path):
    widget = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}, "text/plain": "w"}
    cells = [
        new_markdown_cell("\n\n".join(["# Bad", *REFUSED.values()])),
        new_code_cell("slider", outputs=[new_output("display_data", widget)]),
        new_markdown_cell("```{nosuch}\n```\n\n{ref}`nowhere`\n\n[Gone](gone.md)"),
    ]
    result = build(small_book(tmp_path, {"bad.ipynb": cells}, html={"announcement": "News"}))
    assert result.returncode == 1
    for words in [*REFUSED, "announcement", "A widget that is not a lab", "Run `make refresh`"]:
        assert words in result.stderr
    for line, name in {1: "nosuch", 4: "nowhere", 6: "gone"}.items():
        assert re.search(rf"bad\.ipynb:cell 3, line {line}: .*{name}", result.stderr)


def test_the_manuals_page_with_a_slider_is_shown(written):
    (shown,) = soup(written / "chapters/rate.html").select(".cell_output")
    line, loss = shown.stripped_strings
    assert line == "Run the notebook to move this control: rate = 2."
    assert line in " ".join(SLIDER.split())
    fit = nnchap.fit_classifier(*nnchap.xor(), steps=1999, learning_rate=4 * 2)  # for the mean
    assert loss == f"The loss ends at {fit.history[-1]:.4f}."
    assert len(shown.select("img.plot")) == 1


def test_the_settings_give_each_notebook_its_links_and_its_source(written):
    page = soup(written / "chapters/one.html")
    assert [link["href"] for link in page.select("h1 + .launch a")] == [
        "https://colab.research.google.com/github/a/b/blob/main/book/chapters/one.ipynb",
        "https://mybinder.org/v2/gh/a/b/main?urlpath=lab/tree/book/chapters/one.ipynb",
        "https://hub.example.org/hub/user-redirect/git-pull?repo=https%3A//github.com/a/b"
        "&urlpath=lab/tree/b/book/chapters/one.ipynb&branch=main",
    ]
    assert "SOURCE" not in page.text
    assert "Run this section" not in (written / "chapters/plain.html").read_text()
    ready(source := written.parents[1])
    stamped = install_cell(source / "chapters/one.ipynb").source
    assert 'SOURCE = "git+https://github.com/a/b@main#subdirectory=book"' in stamped
