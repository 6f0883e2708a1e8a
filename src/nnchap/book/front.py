"""The front page's pictures, which are those stored in the notebooks."""

import re
from collections.abc import Callable
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from .mounts import NO_SCRIPT
from .pages import notebooks, prefixed
from .patterns import NUMBER
from .stored import stored

HERO = "3-multilayer"  # the section whose lab the page opens on
_MAIN = re.compile(rf"Figure\s{NUMBER}")  # with no letter


def illustrate(
    app: Sphinx, docname: str, page: BeautifulSoup, address: Callable[[str], str]
) -> None:
    """Give the hero its still, and make a card of each list item that links to a section."""
    if not (hero := page.select_one(".hero")):
        return

    def image(notebook: Path, *, lab: bool) -> Tag | None:
        """The still of the section's lab, or its first main figure."""
        wanted = (p for p in stored(notebook) if (p.lab if lab else _MAIN.fullmatch(p.place)))
        if not (picture := next(wanted, None)):
            return None
        path = Path(app.outdir, "_images", prefixed(app, f"{notebook.stem}{'-lab' * lab}.png"))
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture.png)
        source = address(f"_images/{path.name}")
        style = "width: 560px;" if lab else ""
        return page.new_tag("img", src=source, alt=picture.alt, style=style)

    sections = {app.builder.get_relative_uri(docname, n): p for n, p in notebooks(app).items()}
    hero.append(output := page.new_tag("div", attrs={"class": "cell_output"}))
    hero.append(BeautifulSoup(NO_SCRIPT, "html.parser"))
    for notebook in sections.values():
        if notebook.stem == HERO and (still := image(notebook, lab=True)):
            output.append(still)
    for item in page.select("li:has(a[href])"):
        section = sections.get(str(item.select("a[href]")[0]["href"]))
        if section and (figure := image(section, lab=False)):
            item.insert(0, figure)
            assert item.parent
            item.parent["class"] = "cards"
