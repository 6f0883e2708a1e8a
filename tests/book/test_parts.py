"""The book without its optional folders."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tools.parts import PARTS

from ..helpers import ROOT, soup

BORROWED = [".venv", ".venv-marking", "node_modules"]
INSTALLED = [".venv/book.done", ".venv/dev.done", ".venv-marking/.done", "node_modules/.done"]
DELETED = sorted({*PARTS, "+".join(PARTS)} - {""})


def manual_links(top):
    """The files that the manual links to."""
    for page in [*top.glob("*.md"), *top.glob("docs/*.md"), *top.glob("*/README.md")]:
        markup = MarkdownIt("js-default").render(page.read_text(encoding="utf-8"))
        for link in re.findall(r'<a href="([^":#]+)["#]', markup):
            yield page, (page.parent / link).resolve()


def dead_links(site):
    page_at = cache(soup)
    for path in site.rglob("*.html"):
        for node in page_at(path).select("[href], [src]"):
            link = urlsplit(node.get("href", node.get("src")))
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            anchor = re.fullmatch(r"[^=]+", link.fragment)  # a lab's settings are no anchor
            if not target.exists() or (anchor and not page_at(target).find(id=anchor[0])):
                yield path.name, link.geturl()


def test_the_manuals_links_arrive_and_none_leads_into_a_part_from_outside():
    links = list(manual_links(ROOT))
    assert len(links) > 20
    for page, target in links:
        assert target.exists(), page
        folder = target.relative_to(ROOT).parts[0]
        assert folder not in PARTS or page.parent.name == folder, page


@pytest.mark.weekly
@pytest.mark.parametrize("deleted", DELETED)
def test_all_works_with_a_part_deleted(tmp_path, deleted):
    top, gone = tmp_path / "copy", deleted.split("+")
    shutil.copytree(ROOT, top, ignore=shutil.ignore_patterns(".*", "_build", *BORROWED))
    for name in BORROWED:
        (top / name).symlink_to(ROOT / name)
    for name in gone:
        shutil.rmtree(top / name)

    make = ["make", *(f"--old-file={path}" for path in INSTALLED)]  # so it installs nothing
    environment = os.environ | {"PYTHONPATH": str(top / "src")}
    for command in [
        [*make, "site", "lint"],
        [*make, "--dry-run", "test", "weekly"],
        [sys.executable, "-m", "pytest", "--collect-only", "-qq"],
    ]:
        subprocess.run(command, cwd=top, env=environment, check=True)

    assert [*dead_links(top / "_build/html"), *dead_links(top / "_build/site")] == []
    assert [target for _, target in manual_links(top) if not target.exists()] == []
    notes = soup(top / "_build/site/chapters/teaching.html").article.text.lower()
    assert [name for name in PARTS if name not in notes] == gone
