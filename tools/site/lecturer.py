"""The handout, and every figure as a file."""

import html
import shutil
from pathlib import Path

from playwright.sync_api import Browser

from .. import figures
from ..pages import NOTEBOOKS
from ..pdf import print_handout


def write_figures(notebooks: list[Path], folder: Path) -> str:
    """Write the files of `make figures`, and a zip of them. Returns the list's items."""
    items = ""
    for picture in figures.write(notebooks, folder):
        links = [
            f'<a href="../downloads/figures/{name}">{kind.upper()}</a>'
            for kind in ["png", *figures.FORMATS]
            if (folder / (name := f"{picture.stem}.{kind}")).exists()
        ]
        items += f"<li>{html.escape(picture.title)}. {' · '.join(links)}</li>"
    shutil.make_archive(str(folder), "zip", folder)
    return items


def write(browser: Browser, site: Path, config: Path) -> str:
    """Returns the links, for the teaching notes."""
    folder = site / "downloads"
    print_handout(browser, site, folder / "nnchap.pdf", config)
    for notebook in NOTEBOOKS:
        figures.draw(notebook)
    items = write_figures(NOTEBOOKS, folder / "figures")
    return f"""<ul>
<li><a href="../downloads/nnchap.pdf">The handout</a>:
a PDF of the chapter and its glossary, without hints and solutions.</li>
<li><a href="../downloads/figures.zip">Every figure</a>, as PNG, SVG and PDF, in one zip.</li>
</ul>
<details><summary>The figures, one by one</summary><ul>{items}</ul></details>"""
