"""The page's Python: it checks a student's code as the notebook would, and serves the table lab."""

import ast
import io
import json
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any

import numpy as np
import numpy.random  # now, since a change is noticed only in a module that is loaded
from isolation import numpy_names, swap_nnchap  # type: ignore[import-not-found]

from nnchap.labs.table_job import Desk

NAME = "your code"
MOST = 10_000  # characters of output

desk = Desk()
sys.dont_write_bytecode = False  # each run imports nnchap anew, and need not compile it again


class Output(io.TextIOBase):
    """Passes text on as it comes, so that what an endless loop printed can be read."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show, self.room = show, MOST

    def write(self, text: str) -> int:
        if self.room >= 0 and text:
            cut = f"\n[The output is cut after {MOST:,} characters.]\n" * (len(text) > self.room)
            self.show(text[: self.room] + cut)
        self.room -= len(text)
        return len(text)


def own_lines(error: BaseException) -> str:
    """The traceback, with only the lines that the student wrote."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == NAME
    ]
    lines = traceback.format_list(frames[-50:])
    if isinstance(error, ModuleNotFoundError):
        lines.append(f"No module named {error.name!r}. This page has Python, numpy and nnchap.")
    elif isinstance(error, EOFError):
        lines.append("input() does not work in this page. Put the value in the code.")
    else:
        lines += traceback.format_exception_only(error)
    return "".join(lines).strip("\n")[:MOST]


def execute(code: str, names: dict[str, Any]) -> object:
    """The value of a last expression, as in a notebook."""
    tree = ast.parse(code, NAME)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, NAME, "exec"), names)
        return None
    tree.body.pop()
    exec(compile(tree, NAME, "exec"), names)
    return eval(compile(ast.Expression(last.value), NAME, "eval"), names)


def judge(code: str, setup: str, exercise: str, output: Output) -> str:
    """The verdict. An error in the student's code is raised, even if the checker caught it."""
    nnchap, exercises = import_module("nnchap"), vars(import_module("nnchap.exercises"))
    names = {"np": np, "nnchap": nnchap, "sigmoid": nnchap.sigmoid, "__name__": "__main__"}
    # The page does the checking, so a call of `check` pasted from the notebook does nothing.
    check = exercises["check"]
    names["check"] = exercises["check"] = lambda exercise, answer: None
    exec(setup, names)
    value = execute(code, names)
    if value is not None:
        output.write(f"{value!r}\n")
    if not exercise:
        return "Done."
    if not callable(names.get(exercise)):
        return f"Not yet. Your code must define a function named {exercise}."

    errors = []

    def answer(*arguments: object) -> object:
        with redirect_stdout(output):
            try:
                return names[exercise](*arguments)
            except Exception as error:
                errors.append(error)
                raise

    room = output.room
    with redirect_stdout(io.StringIO()) as printed:
        check(exercise, answer)
    if errors:
        raise errors[0]
    verdict = printed.getvalue().strip()
    if verdict.startswith("Nothing") and output.room < room:
        verdict += " It must return its answer, and not only print it."
    return verdict


def run(code: str, setup: str, exercise: str, show: Callable[[str], object]) -> str:
    """A Result of python.js, as JSON. With no exercise, the code is only run."""
    output = Output(show)
    linecache.cache[NAME] = (len(code), None, code.splitlines(keepends=True), NAME)
    sys.stdin = io.StringIO()  # exit() closes it
    before = numpy_names()
    shared = swap_nnchap({})
    try:
        with (
            warnings.catch_warnings(),
            np.errstate(),
            np.printoptions(),
            redirect_stdout(output),
            redirect_stderr(output),
        ):
            result = {"verdict": judge(code, setup, exercise, output), "error": ""}
    except BaseException as error:  # exit() too
        result = {"verdict": "Your code raised an error.", "error": own_lines(error)}
    swap_nnchap(shared)
    after = numpy_names()
    changed = [name for name, value in before.items() if after.get(name) is not value]
    if changed:
        show(f"\n[Your code changed {changed[0]}, so Python will restart for the next run.]")
    return json.dumps(result | {"spoilt": bool(changed)})


def table_step(message: str) -> str:
    return json.dumps(desk.reply(json.loads(message)))
