import fcntl
import os
from unittest import mock

import pytest
from hypothesis import settings

from tests.book import scratch
from tests.browser.pages import Reader
from tests.helpers import ADDRESS, ROOT, TITLE
from tools.browser import chromium
from tools.site.build import build

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("seeded")


def once(tmp_path_factory, name, fill):
    """A folder that all of a run's workers share. The first to ask for it fills it."""
    top = tmp_path_factory.getbasetemp()
    out = (top.parent if "PYTEST_XDIST_WORKER" in os.environ else top) / name
    with out.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (out / "done").exists():
            out.mkdir(exist_ok=True)
            fill(out)
            (out / "done").touch()
    return out


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """The folder of a fresh build, made with warnings as errors."""
    out = once(tmp_path_factory, "book", lambda out: scratch.built(ROOT, "--path-output", out))
    return out / "_build" / "html"


@pytest.fixture(scope="session")
def site(browser, book, tmp_path_factory):
    """The published site, whose handout has a title and an address of the tests' own."""

    def fill(out):
        config = out / "_config.yml"
        config.write_text(f"title: {TITLE}\nhtml:\n  baseurl: {ADDRESS.rstrip('/')}")
        with mock.patch("tools.figures.draw"):  # test_notebooks.py runs each notebook, once
            build(browser, book, out / "site", config)

    return once(tmp_path_factory, "published", fill) / "site"


@pytest.fixture(scope="session")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture
def reader(browser, book):
    """Opens pages of the book. Any console error or outside request fails the test."""
    visitor = Reader(browser, book.as_uri())
    yield visitor
    visitor.close()
    assert visitor.complaints == []
