"""The page for looking up the package says what the code has."""

import inspect
import json
import pkgutil
import re

import nnchap
from nnchap import exercises, figures

from ..helpers import ROOT, SECTIONS, WHOLE, read, soup

API = (ROOT / "chapters" / "api.md").read_text(encoding="utf-8")


def test_the_api_page_has_every_public_name(book):
    page = soup(book / "chapters" / "api.html")
    assert [name for name in nnchap.__all__ if not page.find(id=f"nnchap.{name}")] == []


def test_the_api_page_lists_each_labs_challenges():
    settings = json.loads((ROOT / "src/nnchap/labs/settings.json").read_text(encoding="utf-8"))
    items = re.findall(r"^- `(\w+)Lab`:(.*(?:\n  .*)*)", API, re.M)
    listed = {lab.lower(): {"none", *re.findall(r'`"(.+?)"`', text)} for lab, text in items}
    assert listed == {lab: set(each["challenge"]["options"]) for lab, each in settings.items()}


def test_the_api_page_lists_each_check_with_its_exercise_and_arguments():
    asked, number = {}, None
    for path in SECTIONS:
        for cell in read(path).cells:
            number = [number, *re.findall(r"\*\*Exercise (\d+)", cell.source)][-1]
            if stub := re.search(r'def (\w+)\((.*)\):\n +"""Your code goes here', cell.source):
                asked[stub[1]] = (number, stub[2])
    items = re.findall(r'^- `"(\w+)"`: Exercise (\d+), a function of `(.+)`', API, re.M)
    listed = {name: (number, arguments) for name, number, arguments in items}
    assert set(listed) <= set(exercises._CHECKS)
    assert not WHOLE or set(listed) == set(exercises._CHECKS)
    assert listed == asked, "List each code exercise under Exercise checks in chapters/api.md."


def documented_functions():
    for path, members in re.findall(r"auto\w+:: ([\w.]+).*(?:\n +:members:(.*))?", API):
        owner = pkgutil.resolve_name(path)
        names = re.findall(r"\w+", members) or getattr(owner, "__all__", vars(owner))
        found = [owner, *(getattr(owner, name) for name in names if not name.startswith("_"))]
        yield from filter(inspect.isfunction, found)


def test_each_public_function_says_what_it_returns():
    functions = {each.__name__: each for each in documented_functions()}
    assert {"fit_network", "predict", "normal", "solves_xor", "check", "gallery"} < set(functions)
    silent = {name for name, each in functions.items() if "Return" not in each.__doc__}
    # The figures all return the same thing, which their part of the page says once.
    assert "returns a matplotlib Figure" in figures.__doc__
    assert silent <= set(figures.__all__)
