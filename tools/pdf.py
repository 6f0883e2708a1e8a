"""Print the built book as a handout: the chapter, glossary and references, without the answers."""

import io
import re
import sys
from copy import copy
from html import escape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import yaml
from bs4 import BeautifulSoup, Tag
from playwright.sync_api import Browser, Page
from pypdf import PdfReader
from sphinx_external_toc.parsing import parse_toc_yaml

from .browser import chromium
from .pages import ROOT

CONFIG = ROOT / "_config.yml"
ONLINE = {"teaching", "api"}  # pages that the handout leaves out
STYLE = Path(__file__).with_name("handout.css")
LONG = 18  # a listing of more lines may run over the end of a page

SHOW = """async ([title, html]) => {
  document.title = title;
  document.body.innerHTML = html;
  await Promise.all([...document.images].map((image) => image.decode()));
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}"""

NUMBER = """(pages) => {
  for (const entry of document.querySelectorAll(".handout-contents a")) {
    entry.lastChild.textContent = pages[entry.getAttribute("href").slice(1)];
  }
}"""
# The last is the folded code that runs a contest, which is for running and not for reading.
LEFT_OUT = ".hint, .solution, noscript, .headerlink, .take-away, .launch, details.above-input"


def site_address(config: dict[str, dict[str, str]]) -> str:
    """Jupyter Book's html.baseurl, ending in a slash, or "" if it is not set."""
    address = str((config.get("html") or {}).get("baseurl") or "")
    if address and not re.fullmatch(r"https?://[^\s/]\S*", address):
        raise ValueError(f"html.baseurl must be an address that starts https://, not {address!r}.")
    return address and address.rstrip("/") + "/"


def _article(path: Path, printed: set[str], site: str) -> Tag:
    """A page's text. Its anchors take its name, since every section has a #recap."""
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    article = page.article
    assert article
    for part in article.select(LEFT_OUT):
        part.extract()
    for fold in article.select("details"):
        fold["open"] = ""
    for code in article.select(".cell_input"):
        if len(code.text.strip().splitlines()) > LONG:
            code["class"] = "cell_input long"
    for image in article.select("img"):
        image["loading"] = "eager"
    for link in article.select("a[href]"):
        _redirect(link, path.name, printed, site)
    for lab in article.select(".lab-mount") if site else []:
        address = escape(f"{site}chapters/{path.name}#{lab['id']}")
        note = f'A still picture of the lab. It is live at <a href="{address}">{address}</a>'
        lab.append(BeautifulSoup(f'<p class="live-at">{note}</p>', "html.parser"))
    for node in article.select("[id]:not(svg *)"):
        node["id"] = f"{path.stem}-{node['id']}"
    article["id"] = path.stem
    return article


def _redirect(link: Tag, here: str, printed: set[str], site: str) -> None:
    """Lead within the handout if it can, or else to the site. A scene needs the live lab."""
    address = urljoin(here, str(link["href"]))
    target = urlsplit(address)
    if target.scheme:
        return
    if target.path in printed and "=" not in target.fragment:
        link["href"] = f"#{Path(target.path).stem}-{target.fragment}".rstrip("-")
    elif site:
        link["href"] = urljoin(f"{site}chapters/{here}", str(link["href"]))
    else:
        del link["href"]


def _entry(heading: Tag, anchor: str) -> str:
    """Give a heading its anchor, and return its line in the contents."""
    words = copy(heading)
    heading["id"] = anchor
    for link in words.select("a"):
        link.unwrap()
    parts = f"<span>{words.decode_contents()}</span><span>0</span>"
    return f'<a class="{heading.name}" href="#{anchor}">{parts}</a>'


def _front(title: str, author: str, site: str, articles: list[Tag]) -> str:
    """The title, the address and the contents, whose page numbers are yet to be found."""
    groups = ""
    for n, article in enumerate(articles):
        headings = enumerate(article.select("h1, h2"))
        entries = "".join(_entry(heading, f"heading-{n}-{k}") for k, heading in headings)
        groups += f"<div>{entries}</div>"
    link = f'<a href="{escape(site)}">{escape(site)}</a>'
    online = f"<p>The labs, hints and solutions are at <b>{link}</b></p>" if site else ""
    return (
        f'<div class="handout-front"><h1>{escape(title)}</h1><p>{escape(author)}</p>{online}'
        f'<h2>Contents</h2><nav class="handout-contents">{groups}</nav></div>'
    )


def _print(page: Page, footer: str, *, final: bool) -> bytes:
    return page.pdf(
        format="A4",
        margin={"top": "18mm", "bottom": "20mm", "left": "20mm", "right": "20mm"},
        display_header_footer=True,
        header_template="<div></div>",
        footer_template=(
            '<div style="display: flex; flex: 1; margin: 0 20mm 4mm; font: 9px sans-serif">'
            f'<span style="flex: 1">{escape(footer)}</span><span class="pageNumber"></span></div>'
        ),
        print_background=True,
        outline=final,
        tagged=final,
    )


def _page_numbers(pdf: bytes) -> dict[str, int]:
    """The page of each anchor that a link leads to."""
    reader = PdfReader(io.BytesIO(pdf))
    return {
        name.lstrip("/"): (reader.get_destination_page_number(place) or 0) + 1
        for name, place in reader.named_destinations.items()
    }


def print_handout(browser: Browser, book: Path, target: Path, config: Path = CONFIG) -> None:
    settings = yaml.safe_load(config.read_bytes())
    title, site = str(settings["title"]), site_address(settings)
    _front_page, *listed = parse_toc_yaml(ROOT / "_toc.yml")
    names = [Path(re.sub(r"\.(md|ipynb)$", "", name) + ".html") for name in listed]
    paths = [book.resolve() / name for name in names if name.stem not in ONLINE]
    articles = [_article(path, {each.name for each in paths}, site) for path in paths]
    front = _front(title, str(settings.get("author", "")), site, articles)
    with browser.new_page(color_scheme="light") as page:
        page.goto(paths[1].as_uri())  # for its styles and fonts
        page.add_style_tag(path=STYLE)
        page.emulate_media(media="print")
        page.evaluate(SHOW, [title, front + "".join(map(str, articles))])
        # Chromium cannot put a link's page number in the text, so a first printing finds them.
        page.evaluate(NUMBER, _page_numbers(_print(page, "", final=False)))
        target.write_bytes(_print(page, site or title, final=True))


if __name__ == "__main__":
    with chromium() as found:
        print_handout(found, Path(sys.argv[1]), Path(sys.argv[2]))
    print("Wrote", sys.argv[2])
