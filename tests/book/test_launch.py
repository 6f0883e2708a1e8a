"""From a link on the page to a running notebook, beside Colab's versions of our dependencies."""

import os
import re
import shutil
import sys
from importlib.metadata import metadata, requires

import nbformat
import pytest
import yaml
from sphinx.errors import ConfigError

from nnchap.book.launch import links
from tools.launch import BRANCH, ready
from tools.publish import PUBLIC_ONLY, configure
from tools.refresh import fold

from ..helpers import ROOT, SECTIONS, read
from .scratch import passes, run, write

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


def test_there_is_no_link_without_a_repository_that_the_service_can_open():
    options = {"launch_buttons": {"colab_url": "https://colab"}, "repository_branch": "main"}
    default = "https://github.com/executablebooks/jupyter-book"
    assert links(options | {"repository_url": default}, "one.ipynb") == {}
    with pytest.raises(ConfigError, match="GitHub only"):
        links(options | {"repository_url": "https://gitlab.com/a/b"}, "one.ipynb")


def git(folder, *arguments):
    return passes(run(folder, "git", *arguments)).split()


def publish(fork):
    """What the workflow does, or the owner by hand."""
    ready(fork, fork / "_build/launch")
    passes(run(fork, ROOT / ".github/launch", "_build/launch"))


@pytest.fixture
def fork(tmp_path):
    """A repository with a homework, whose origin is a folder beside it."""
    fork, origin = tmp_path / "fork", tmp_path / "origin.git"
    for name in ["src", "chapters"]:
        shutil.copytree(ROOT / name, fork / name)
    for name in ["pyproject.toml", "LICENSE", "requirements.txt", ".gitignore"]:
        shutil.copy(ROOT / name, fork)
    config = f"repository: {{url: '{origin.as_uri()}', branch: {BRANCH}}}"
    write(fork, {"_config.yml": config, "homework/source/solutions.py": ""})
    git(tmp_path, "init", "--bare", origin)
    git(fork, "init")
    git(fork, "config", "user.name", "test")
    git(fork, "config", "user.email", "test@example.invalid")
    git(fork, "remote", "add", "origin", origin)
    git(fork, "add", ".")
    git(fork, "commit", "-m", "test")
    return fork


def test_a_student_gets_only_what_the_notebooks_need_and_can_pull_each_new_edition(fork, tmp_path):
    student = tmp_path / "student"
    (fork / "chapters/marks.csv").touch()
    publish(fork)
    git(tmp_path, "clone", "--branch", BRANCH, "origin.git", student)
    ever = git(student, "log", "--all", "--name-only", "--format=")
    assert {f"chapters/{path.name}" for path in SECTIONS} <= set(ever)
    assert [name for name in ever if re.search("homework|teaching|marks.csv", name)] == []
    assert BRANCH in install_cell(student / "chapters" / SECTIONS[0].name).source
    (fork / "chapters" / SECTIONS[0].name).unlink()
    publish(fork)
    publish(fork)  # with nothing new
    git(student, "pull", "--ff-only")
    assert not (student / "chapters" / SECTIONS[0].name).exists()
    assert git(student, "rev-list", "--count", "HEAD") == ["2"]
    assert git(fork, "diff", "--cached", "--name-only") == []


def test_the_branch_has_what_the_links_expect_or_the_owner_is_told(fork, tmp_path, capsys):
    (fork / "chapters/new.ipynb").touch()
    (fork / "_config.yml").write_text("repository: {url: a/b, path_to_book: book}")
    ready(fork, tmp_path / "out")
    assert (tmp_path / "out/book/requirements.txt").exists()
    assert "new.ipynb is left out" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("title: Mine", "a repository"),
        ("{repository: {url: a/b}, launch_buttons: {binderhub_url: hub}}", "solutions"),
        ("{repository: {url: a/b}, launch_buttons: {jupyterhub_url: hub}}", "solutions"),
    ],
)
def test_nothing_is_published_without_a_repository_or_with_the_solutions(tmp_path, config, message):
    write(tmp_path, {"_config.yml": config, "homework/solutions.py": ""})
    with pytest.raises(SystemExit, match=message):
        ready(tmp_path, tmp_path / "out")


HUB = {"jupyterhub_url": "https://hub.example.org"}


@pytest.mark.parametrize(
    ("config", "visibility", "buttons", "branch"),
    [
        ({}, "public", PUBLIC_ONLY, BRANCH),
        ({"launch_buttons": HUB | PUBLIC_ONLY}, "private", HUB, BRANCH),
        ({"repository": {"url": "a/B.git", "branch": "main"}}, "public", PUBLIC_ONLY, BRANCH),
        ({"repository": {"url": "c/d", "branch": "x"}, "launch_buttons": HUB}, "private", HUB, "x"),
    ],
)
def test_the_workflow_links_only_to_what_students_can_open(config, visibility, buttons, branch):
    configure(config, "https://site", "a/b", visibility)
    assert config["launch_buttons"] == buttons
    assert config["repository"]["branch"] == branch
    assert config["html"] == {"baseurl": "https://site"}


@pytest.mark.parametrize("path", SECTIONS, ids=lambda path: path.stem)
def test_a_section_starts_with_the_install_cell_and_folds_what_its_page_does(path):
    notebook = read(path)
    fold(notebook)
    assert notebook == read(path), "run `make refresh`"
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    assert (first.id, first.metadata.cellView) == ("install", "form")
    assert first.source == install_cell(SECTIONS[0]).source
    deeper = [cell for cell in notebook.cells if re.search("^#+ Going deeper", cell.source, re.M)]
    folded = notebook.metadata.get("colab", {}).get("collapsed_sections", [])
    assert [cell.metadata.get("id") for cell in deeper] == folded


def test_only_the_publishing_checkout_keeps_its_credentials():
    keeping = [
        name
        for path in ROOT.glob(".github/workflows/*.yml")
        for name, job in yaml.safe_load(path.read_bytes())["jobs"].items()
        for step in job["steps"]
        if "checkout" in step.get("uses", "")
        and step.get("with", {}).get("persist-credentials", True)
    ]
    assert keeping == ["publish"]


def test_the_licence_expression_covers_the_tables():
    notice = (ROOT / "src/nnchap/data/README.md").read_text(encoding="utf-8")
    named = set(re.findall(r"MIT|CC0|CC BY[- A-Z]* [\d.]+|BSD \d-Clause", notice))
    licences = metadata("nnchap")["License-Expression"].split(" AND ")
    assert {name.replace(" ", "-") for name in named} == {n.removesuffix("-1.0") for n in licences}


def test_our_lower_bounds_are_colabs_versions():
    bounds = dict(line.split(">=") for line in requires("nnchap") if "extra ==" not in line)
    assert {name for name in bounds if bounds[name] != COLAB[name]} == {"chardet"}


@pytest.mark.weekly
def test_a_notebook_installs_the_package_and_runs_with_colabs_versions(fork, tmp_path):
    def in_colab(*command):
        return passes(run(tmp_path, *command, PATH=f"{tools}:{os.environ['PATH']}"))

    tools = tmp_path / "colab/bin"
    publish(fork)
    in_colab(sys.executable, "-m", "venv", tools.parent)
    in_colab(tools / "pip", "install", "-q", "-r", ROOT / "requirements-colab.txt", "nbclient")

    for path in reversed(SECTIONS):  # the last reads tables, and so needs the new chardet at once
        notebook = read(fork / "chapters" / path.name)
        notebook.cells.insert(0, nbformat.v4.new_code_cell("import requests  # as Colab does"))
        if path == SECTIONS[-1]:
            notebook.cells.append(nbformat.v4.new_code_cell(EVERY_LAB))
        nbformat.write(notebook, tmp_path / path.name)
        in_colab(tools / "jupyter-execute", "--inplace", path.name)
    assert install_cell(tmp_path / SECTIONS[0].name).outputs == []
    kept = set(in_colab(tools / "pip", "freeze").lower().split())
    assert {name for name in COLAB if f"{name}=={COLAB[name]}" not in kept} == {"chardet"}


@pytest.mark.weekly
def test_a_downloaded_notebook_runs_after_the_steps_on_its_page(reader, tmp_path):
    page = reader.open("3-multilayer")
    steps = page.locator(".install").inner_text()
    shutil.copy(page.locator(".take-away a").first.evaluate("a => a.pathname"), tmp_path)
    # The last step would wait for a reader, so the same program runs the notebook in its place.
    script = steps.replace("jupyter lab ", "jupyter execute --inplace ")
    python = f"{sys.base_prefix}/bin"  # not this environment's, which has the package
    passes(run(tmp_path, "sh", "-ec", script, PATH=f"{python}:{os.defpath}", PIP_COMPILE="false"))
    result = (tmp_path / "3-multilayer.ipynb").read_text(encoding="utf-8")
    assert "widget-view" in result, "the stored copy has none, so the notebook really ran"
    assert (tmp_path / "nnchap-env/bin/jupyter-lab").exists()
    assert not (tmp_path / "nnchap-env/bin/jupyter-book").exists()
