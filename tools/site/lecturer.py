"""The handout, and every figure as a file."""

import html
import shutil
from collections import Counter
from pathlib import Path

from playwright.sync_api import Browser

from ..pages import NOTEBOOKS
from ..pdf import print_handout
from . import vectors
from .pictures import Stored, stored


def write_figures(pictures: list[Stored], folder: Path, cache: Path = vectors.CACHE) -> str:
    """Write each PNG, each SVG that has been drawn, and a zip of them. Returns the list's items."""
    for stem, count in Counter(picture.stem for picture in pictures).items():
        if count > 1:
            raise ValueError(f"{count} pictures would be {stem}.png. Give their cells other names.")
    folder.mkdir()
    items = ""
    for picture in pictures:
        files = {"PNG": picture.png}
        if (svg := vectors.cached(picture, cache)).exists():
            files["SVG"] = svg.read_bytes()
        links = []
        for kind, data in files.items():
            name = f"{picture.stem}.{kind.lower()}"
            (folder / name).write_bytes(data)
            links.append(f'<a href="../downloads/figures/{name}">{kind}</a>')
        items += f"<li>{html.escape(picture.title)}. {' · '.join(links)}</li>"
    shutil.make_archive(str(folder), "zip", folder)
    return items


def write(browser: Browser, site: Path, config: Path) -> str:
    """Returns the links, for the teaching notes. It runs no notebook: `vectors.draw` does that."""
    folder = site / "downloads"
    print_handout(browser, site, folder / "nnchap.pdf", config)
    pictures = [picture for notebook in NOTEBOOKS for picture in stored(notebook)]
    items = write_figures(pictures, folder / "figures")
    return f"""<ul>
<li><a href="../downloads/nnchap.pdf">The handout</a>:
a PDF of the chapter and its glossary, without hints and solutions.</li>
<li><a href="../downloads/figures.zip">Every figure</a>, as PNG and as SVG, in one zip.</li>
</ul>
<details><summary>The figures, one by one</summary><ul>{items}</ul></details>"""
