"""From a link on the page to a running notebook, beside Colab's versions of our dependencies."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import requires

import nbformat
import pytest
from bs4 import BeautifulSoup
from sphinx.errors import ConfigError

from nnchap.book.launch import links
from tools.launch import stamp

from ..helpers import ROOT, SECTIONS, read
from .test_author import build

COLAB = dict(re.findall(r"^(\w+)==(.*)", (ROOT / "requirements-colab.txt").read_text(), re.M))
EVERY_LAB = """
import nnchap.labs as labs
from IPython.display import display

for kind in ["Neuron", "Xor", "Curve", "Build", "Overfit", "Depth", "Surface", "Table"]:
    lab = getattr(labs, f"{kind}Lab")()
    display(lab)
    data, _ = lab._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)
lab.set_state({"width": 3})
assert lab.width == lab.get_state()["width"] == 3
"""


def install_cell(path):
    (cell,) = [cell for cell in read(path).cells if cell.id == "install"]
    return cell


def test_each_section_starts_with_the_same_install_cell():
    assert len({install_cell(path).source for path in SECTIONS}) == 1
    for path in SECTIONS:
        assert next(c for c in read(path).cells if c.cell_type == "code").id == "install"


def test_the_settings_give_each_notebook_its_links_and_its_source(tmp_path):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters/plain.md").write_text("# Plain")
    cells = [nbformat.v4.new_markdown_cell("# One"), install_cell(SECTIONS[0])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "chapters/one.ipynb")
    repository = {"url": "https://github.com/a/b/", "branch": "main", "path_to_book": "book"}
    buttons = {"colab_url": "https://colab.research.google.com"}
    buttons["binderhub_url"] = "https://mybinder.org"
    buttons["jupyterhub_url"] = "https://hub.example.org/"
    result = build(tmp_path, ["plain", "one"], repository=repository, launch_buttons=buttons)
    assert result.returncode == 0, result.stderr
    page = BeautifulSoup((tmp_path / "_build/html/chapters/one.html").read_bytes(), "html.parser")
    assert [link["href"] for link in page.select("h1 + .launch a")] == [
        "https://colab.research.google.com/github/a/b/blob/main/book/chapters/one.ipynb",
        "https://mybinder.org/v2/gh/a/b/main?urlpath=lab/tree/book/chapters/one.ipynb",
        "https://hub.example.org/hub/user-redirect/git-pull?repo=https%3A//github.com/a/b"
        "&urlpath=lab/tree/b/book/chapters/one.ipynb&branch=main",
    ]
    assert "SOURCE" not in page.text
    assert "Run this section" not in (tmp_path / "_build/html/chapters/plain.html").read_text()
    stamp(tmp_path)
    stamped = install_cell(tmp_path / "chapters/one.ipynb").source
    assert 'SOURCE = "git+https://github.com/a/b@main#subdirectory=book"' in stamped


def test_there_is_no_link_without_a_repository_that_the_service_can_open():
    options = {"launch_buttons": {"colab_url": "https://colab"}, "repository_branch": "main"}
    default = "https://github.com/executablebooks/jupyter-book"
    assert links(options | {"repository_url": default}, "one.ipynb") == {}
    with pytest.raises(ConfigError, match="GitHub only"):
        links(options | {"repository_url": "https://gitlab.com/a/b"}, "one.ipynb")


def test_our_lower_bounds_are_colabs_versions():
    bounds = dict(line.split(">=") for line in requires("nnchap") if "extra ==" not in line)
    assert {name for name in bounds if bounds[name] != COLAB[name]} == {"chardet"}


def test_the_labs_run_beside_colabs_widgets(tmp_path):
    old = [f"{name}=={COLAB[name]}" for name in ["anywidget", "ipython", "ipywidgets", "traitlets"]]
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
    theirs = ["backcall", "pickleshare", "decorator", "ipython_genutils", "ipykernel==6.17.1"]
    subprocess.run([*pip, "--target", tmp_path, *old, *theirs], check=True)
    code = f"{EVERY_LAB}\nimport traitlets\nassert traitlets.__version__ == '{COLAB['traitlets']}'"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


@pytest.mark.weekly
def test_a_notebook_installs_the_package_and_runs_with_colabs_versions(tmp_path):
    def run(*command, cwd=tmp_path):
        environment = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}"}
        return subprocess.check_output(command, cwd=cwd, env=environment, text=True)

    fork, tools = tmp_path / "fork", tmp_path / "colab/bin"
    for name in ["src", "chapters"]:
        shutil.copytree(ROOT / name, fork / name)
    for name in ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]:
        shutil.copy(ROOT / name, fork)
    (fork / "_config.yml").write_text(f"repository: {{url: '{fork.as_uri()}', branch: main}}")
    stamp(fork)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "test"]]:
        run(*git, *step, cwd=fork)
    run(sys.executable, "-m", "venv", tools.parent)
    run(tools / "pip", "install", "-q", "-r", ROOT / "requirements-colab.txt", "nbclient")

    for path in reversed(SECTIONS):  # the last reads tables, and so needs the new chardet at once
        notebook = read(fork / "chapters" / path.name)
        notebook.cells.insert(0, nbformat.v4.new_code_cell("import requests  # as Colab does"))
        if path == SECTIONS[-1]:
            notebook.cells.append(nbformat.v4.new_code_cell(EVERY_LAB))
        nbformat.write(notebook, tmp_path / path.name)
        run(tools / "jupyter-execute", "--inplace", path.name)
    assert install_cell(tmp_path / SECTIONS[0].name).outputs == []
    kept = set(run(tools / "pip", "freeze").lower().split())
    assert {name for name in COLAB if f"{name}=={COLAB[name]}" not in kept} == {"chardet"}
