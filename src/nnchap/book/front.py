"""The front page's pictures, which are those stored in the notebooks."""

import base64
import json
import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from .mounts import NO_SCRIPT
from .pages import chapter, prefixed
from .patterns import NUMBER

HERO = "3-multilayer"  # the section whose lab the page opens on


def _picture(notebook: Path, *, lab: bool) -> tuple[bytes, str] | None:
    """The section's first figure with no letter, or the still of its lab, with its alt text."""
    cells: list[dict[str, Any]] = json.loads(notebook.read_bytes())["cells"]
    for cell, after in pairwise(cells):
        numbered = re.match(rf"\*\*Figure {NUMBER}\.\*\*", "".join(after["source"]))
        for output in cell.get("outputs", []):
            wanted = "nnchap" in output.get("metadata", {}) if lab else numbered
            if wanted and (png := output.get("data", {}).get("image/png")):
                alt = cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", "")
                return base64.b64decode("".join(png)), alt
    return None


def illustrate(
    app: Sphinx, docname: str, page: BeautifulSoup, address: Callable[[str], str]
) -> None:
    """Give the hero its still, and make a card of each list item that links to a section."""
    if not (hero := page.select_one(".hero")):
        return

    def image(notebook: Path, *, lab: bool) -> Tag | None:
        if not (picture := _picture(notebook, lab=lab)):
            return None
        data, alt = picture
        path = Path(app.outdir, "_images", prefixed(app, f"{notebook.stem}{'-lab' * lab}.png"))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        style = "width: 560px;" if lab else ""
        return page.new_tag("img", src=address(f"_images/{path.name}"), alt=alt, style=style)

    notebooks = {
        app.builder.get_relative_uri(docname, name): path
        for name in chapter(app)
        if (path := Path(app.env.doc2path(name))).suffix == ".ipynb"
    }
    hero.append(output := page.new_tag("div", attrs={"class": "cell_output"}))
    hero.append(BeautifulSoup(NO_SCRIPT, "html.parser"))
    for notebook in notebooks.values():
        if notebook.stem == HERO and (still := image(notebook, lab=True)):
            output.append(still)
    for item in page.select("li:has(a[href])"):
        section = notebooks.get(str(item.select("a[href]")[0]["href"]))
        if section and (figure := image(section, lab=False)):
            item.insert(0, figure)
            assert item.parent
            item.parent["class"] = "cards"
