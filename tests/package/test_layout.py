"""Imports point one way, from the book down to the mathematics."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from nnchap.labs.table import DEFAULTS

from ..helpers import ROOT

PACKAGE = ROOT / "src" / "nnchap"
LAYERS = ["mathematics", "table", "fitting", "surveys", "figures", "labs", "book"]


def imports(path):
    """The package's modules that this one imports. Only a `plot` method may look back."""
    tree = ast.parse(path.read_bytes())
    plots = [node for node in ast.walk(tree) if getattr(node, "name", "") == "plot"]
    exempt = {inner for node in plots for inner in ast.walk(node)}
    for node in set(ast.walk(tree)) - exempt:
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            files = [base.with_suffix(".py"), *(base / f"{each.name}.py" for each in node.names)]
            yield from (file for file in files if file.exists() and file != path)


GRAPH = {path: set(imports(path)) for path in PACKAGE.rglob("*.py")}
del GRAPH[PACKAGE / "__init__.py"]


def layer(path):
    top = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    return LAYERS.index(top) if top in LAYERS else 0


def test_no_module_imports_from_a_layer_above_it():
    assert PACKAGE / "table/prepare.py" in GRAPH[PACKAGE / "fitting/compare.py"]
    assert [(a, b) for a in GRAPH for b in GRAPH[a] if layer(b) > layer(a)] == []


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)


def test_compare_and_the_table_labs_job_need_only_numpy():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["anywidget", "matplotlib", "pandas", "tqdm", "IPython"]))
from nnchap import compare, diabetes
from nnchap.labs.table_job import Desk
sys.modules["nnchap._progress"].LONG_RUN = 1
assert Desk().answer({DEFAULTS})["result"]
print(compare(*diabetes()))
"""
    assert b"A line is enough" in subprocess.check_output([sys.executable, "-c", code])
