"""The book without its optional folders."""

import re
import shutil

import pytest
from markdown_it import MarkdownIt

from tools.parts import PARTS

from ..helpers import ROOT, soup
from .scratch import copy_repository, follow_links, passes, pytest_in, run

INSTALLED = [".venv/book.done", ".venv/dev.done", ".venv-marking/.done", "node_modules/.done"]
MAKE = ["make", *(f"--old-file={path}" for path in INSTALLED)]  # so it installs nothing


def manual_links(top):
    """The files that the manual links to."""
    for page in [*top.glob("*.md"), *top.glob("docs/*.md"), *top.glob("*/README.md")]:
        markup = MarkdownIt("js-default").render(page.read_text(encoding="utf-8"))
        for link in re.findall(r'<a href="([^":#]+)["#]', markup):
            yield page, (page.parent / link).resolve()


def test_the_manuals_links_arrive_and_none_leads_into_a_part_from_outside():
    links = list(manual_links(ROOT))
    assert len(links) > 20
    for page, target in links:
        assert target.exists(), page
        folder = target.relative_to(ROOT).parts[0]
        assert folder not in PARTS or page.parent.name == folder, page


def without(folder, *parts):
    """A copy of the repository, whose tests can still start and whose manual is whole."""
    top = copy_repository(folder / "copy")
    for name in parts:
        shutil.rmtree(top / name)
    passes(run(top, *MAKE, "--dry-run", "site", "test", "weekly"))
    passes(pytest_in(top, "--collect-only", "-q"))
    assert [target for _, target in manual_links(top) if not target.exists()] == []
    return top


@pytest.mark.weekly
@pytest.mark.parametrize("name", PARTS)
def test_no_part_needs_another(tmp_path, name):
    without(tmp_path, name)


@pytest.mark.weekly
def test_all_works_with_every_part_deleted(tmp_path):
    top = without(tmp_path, *PARTS)
    passes(run(top, *MAKE, "site", "lint"))
    for name in ["html", "site"]:
        assert follow_links((top / "_build" / name).rglob("*.html"), "[href], [src]")
    notes = soup(top / "_build/site/chapters/teaching.html").article.text.lower()
    assert [name for name in PARTS if name in notes] == []
