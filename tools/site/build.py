"""A copy of the built book, with the site's parts added."""

import shutil
from importlib import import_module
from pathlib import Path

from bs4 import BeautifulSoup
from playwright.sync_api import Browser

from ..parts import PARTS
from ..pdf import CONFIG
from . import exercises, lecturer


def build(browser: Browser, book: Path, site: Path, config: Path = CONFIG) -> None:
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(book, site)
    tags = exercises.write(site)
    links = "".join(import_module(f"{name}.part").write(browser, site, tags) for name in PARTS)
    links += lecturer.write(browser, site, config)
    for path in site.glob("chapters/*.html"):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        assert page.head
        assert page.footer
        if page.select("[data-runnable], #table-lab"):
            page.head.append(BeautifulSoup(tags, "html.parser"))
        if note := page.select_one(".site-only"):
            note.replace_with(BeautifulSoup(links, "html.parser"))
        page.footer.append(
            BeautifulSoup(' · <a href="../licences.txt">Licences</a>', "html.parser")
        )
        path.write_bytes(page.encode())
