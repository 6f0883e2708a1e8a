"""Write notebooks and small books in a test's own folder, build them, and follow their links."""

import os
import shutil
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import yaml

from ..helpers import ROOT, soup

PIP = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--target"]


def run(folder, *command, **environment):
    """A copy of the repository uses its own package."""
    own = {"PYTHONPATH": str(folder / "src")} if (folder / "src").exists() else {}
    env = os.environ | {"NO_COLOR": "1"} | own | environment
    env.pop("PYTEST_XDIST_WORKER", None)  # or a pytest in there would share its book with others
    return subprocess.run(command, cwd=folder, env=env, input="", capture_output=True, text=True)


def passes(result):
    assert result.returncode == 0, result.stdout[-9000:] + result.stderr
    return result.stdout


def pytest_in(folder, *arguments, **environment):
    return run(folder, sys.executable, "-m", "pytest", "-q", *arguments, **environment)


def build(source, *options, **environment):
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    return run(source, *command, source, "-qW", "--keep-going", *options, **environment)


def built(source, *options, **environment):
    passes(build(source, *options, **environment))
    return source / "_build/html"


def notebook(path, *cells, **metadata):
    metadata["language_info"] = {"name": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def write(folder, files):
    """A file is its text, or a notebook's list of cells."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, list):
            notebook(folder / name, *content)
        else:
            (folder / name).write_text(content, encoding="utf-8")


def contents(root, *pages):
    chapters = {"chapters": [{"file": name} for name in pages]} if pages else {}
    return yaml.safe_dump({"format": "jb-book", "root": root} | chapters)


def small_book(folder, pages, **settings):
    """These files of chapters/, in this order, under our _config.yml and any further settings."""
    files = {f"chapters/{name}": content for name, content in pages.items()}
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes()) | settings
    write(folder, files | {"_toc.yml": contents(*files), "_config.yml": yaml.safe_dump(config)})
    return folder


def copy_repository(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "_build", "node_modules"))
    for name in [".venv", ".venv-marking", "node_modules"]:
        (folder / name).symlink_to(ROOT / name)
    return folder


def follow_links(paths, selector):
    """Each must arrive, unless it is on the web. Returns each anchor reached, with its file."""
    page_at, reached = cache(soup), set()
    for path in paths:
        for node in page_at(path).select(selector):
            link = urlsplit(node.get("href", node.get("src")))
            if link.scheme in ("http", "https", "data"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file(), (path, node)
            if link.fragment and "=" not in link.fragment:  # a lab's settings are no anchor
                assert page_at(target).find(id=link.fragment), (path, node)
                reached.add((link.fragment, target))
    return reached
