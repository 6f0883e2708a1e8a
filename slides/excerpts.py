"""Parts of the built book, found by name, so that the slides keep no copy of them."""

import copy
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from nnchap.book.numbering import slug
from nnchap.book.patterns import EQUATION, FIGURE, NUMBER, SECTION
from nnchap.book.scenes import SCENES, fragment

NUMBERED = rf"{FIGURE}|{EQUATION}|{SECTION}|Exercise\s\d+"
SEVERAL = rf"([Ss]ection|Exercise)s((?:(?:,|\sand|\sto)?\s(?:{NUMBER}|\d+))+)"
SCENE = r'scene\s["“]([^"”]+)["”]'
# What has no number is named by its kind and its first words.
KINDS = {
    "equation": "div.math",
    "table": "table",
    "quote": "blockquote",
    "list": "ol, ul",
    "code": ".cell_input pre",
    "output": ".cell_output pre",
}


def _opening(part: Tag) -> str:
    """Its words, or an equation's TeX."""
    if "math" in part.get_attribute_list("class"):
        tex = str(part.select("[data-tex]")[0]["data-tex"])
        return " ".join(tex.strip("$").removeprefix(r"\begin{aligned}").split())
    return " ".join(part.text.split())


def _mentions(text: str) -> Iterator[str]:
    """Each part of the book that the text names."""
    for match in re.finditer(f"{NUMBERED}|{SCENE}", text):
        yield " ".join(match[0].split())
    for kind, numbers in (match.group(1, 2) for match in re.finditer(SEVERAL, text)):
        yield from (f"{kind} {number}" for number in re.findall(r"[\d.]+", numbers))


class Book:
    def __init__(self, folder: Path) -> None:
        self.pages: dict[str, Tag] = {}
        for path in sorted(folder.glob("chapters/[0-9]-*.html")):
            page = BeautifulSoup(path.read_bytes(), "html.parser")
            self.pages[f"../chapters/{path.name}"] = page.select("article")[0]
        self.by_id = {part["id"]: (address, part) for address, part in self.select("[id]")}
        self.mounts = self.select("[data-lab-state]")

    def select(self, selector: str) -> list[tuple[str, Tag]]:
        """Each match, after the address of its page."""
        pages = self.pages.items()
        return [(address, part) for address, page in pages for part in page.select(selector)]

    def excerpt(self, name: str) -> str:
        """The HTML of a part. A LookupError says what is wrong with the name."""
        if re.fullmatch(NUMBERED, name) and name.startswith("Figure"):
            return self._figure(name)
        if scene := re.fullmatch(SCENE, name):
            return self._lab(scene[1])
        numbered = re.fullmatch(NUMBERED, name) and name.lower().startswith("equation")
        address, part = self._numbered(name) if numbered else self._starting(name)
        part = copy.copy(part)
        for node in [part, *part.select("[id]")]:
            del node["id"]
        for link in part.select("a[href^='#']"):
            link["href"] = f"{address}{link['href']}"
        for link in part.select("a:not([href^='../'], [href*='://'])"):
            link["href"] = f"../chapters/{link['href']}"
        return str(part)

    def false_mentions(self, text: str) -> Iterator[str]:
        """A complaint for each name in the text that the book lacks."""
        for name in _mentions(text):
            try:
                if scene := re.fullmatch(SCENE, name):
                    self._lab(scene[1])
                else:
                    self._numbered(name)
            except LookupError as error:
                yield str(error)

    def _numbered(self, name: str) -> tuple[str, Tag]:
        if slug(name) not in self.by_id:
            raise LookupError(f"The book has no {name}.")
        return self.by_id[slug(name)]

    def _starting(self, name: str) -> tuple[str, Tag]:
        kind, _, words = name.partition(" ")
        if kind not in KINDS:
            kinds = ", ".join(KINDS)
            raise LookupError(f'"{name}" is not Figure N.N, scene "LABEL", or one of: {kinds}.')
        found = [pair for pair in self.select(KINDS[kind]) if _opening(pair[1]).startswith(words)]
        if not found:
            raise LookupError(f'The book has no {kind} that starts "{words}".')
        if len(found) > 1:
            raise LookupError(f'More than one {kind} starts "{words}". Give more of it.')
        return found[0]

    def _figure(self, name: str) -> str:
        address, figure = self._numbered(name)
        image = copy.copy(figure.select("img")[0])
        image.attrs = {key: image[key] for key in ["src", "alt"]}
        link = f'<a href="{address}#{slug(name)}">{name}</a>'
        return f"<figure>{image}<figcaption>{link}</figcaption></figure>"

    def _lab(self, label: str) -> str:
        """A place for the lab, with any data that the book stores for it."""
        for address, mount in self.mounts:
            stored = json.loads(str(mount["data-lab-state"]))
            kind = stored["_kind"]
            for key, scene in SCENES.get(kind, {}).items():
                if scene["label"] == label:
                    data = {name: value for name, value in stored.items() if name.startswith("_")}
                    link = address + fragment(kind, scene["settings"])
                    return _place(label, f"{kind}-{key}.jpg", data, link)
        raise LookupError(f'No lab has the scene "{label}".')


def _place(label: str, picture: str, data: dict[str, object], link: str) -> str:
    return (
        f'<div class="lab" data-prevent-swipe data-scene="{html.escape(label)}" '
        f'data-stored="{html.escape(json.dumps(data))}">'
        f'<img data-src="{picture}" alt="The {data["_kind"]} lab: {html.escape(label)}."></div>'
        f'<a class="in-book" href="{html.escape(link)}">In the book</a>'
    )
