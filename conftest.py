import fcntl
import os
import subprocess
from contextlib import contextmanager
from unittest import mock

import pytest
from hypothesis import settings

from tests.browser.pages import Reader
from tests.helpers import ADDRESS, JUPYTER_BOOK, ROOT, TITLE
from tools.browser import chromium
from tools.site.build import build

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=20, database=None)
settings.load_profile("seeded")


@contextmanager
def once(tmp_path_factory, name):
    """A folder that all of a run's workers share. One at a time is let in, to fill it."""
    top = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        top = top.parent
    with (top / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        (top / name).mkdir(exist_ok=True)
        yield top / name


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """The folder of a fresh build, made with warnings as errors."""
    with once(tmp_path_factory, "book") as out:
        if not (out / "done").exists():
            command = [
                *JUPYTER_BOOK,
                ROOT,
                "-q",
                "-W",
                "--keep-going",
                "--path-output",
                out,
            ]
            subprocess.run(command, check=True)
            (out / "done").touch()
    return out / "_build" / "html"


@pytest.fixture(scope="session")
def site(browser, book, tmp_path_factory):
    """The published site, whose handout has a title and an address of the tests' own."""
    with once(tmp_path_factory, "published") as out:
        if not (out / "done").exists():
            config = out / "_config.yml"
            config.write_text(f"title: {TITLE}\nhtml:\n  baseurl: {ADDRESS.rstrip('/')}")
            with mock.patch("tools.figures.draw"):  # test_notebooks.py runs each notebook, once
                build(browser, book, out / "site", config)
            (out / "done").touch()
    return out / "site"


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
