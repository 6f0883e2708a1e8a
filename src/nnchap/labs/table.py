"""The table lab."""

import functools
import os
import re

import traitlets
from IPython.core.getipython import get_ipython

from ..datasets import TABLES
from ..figures.effects import panels
from ..figures.style import Picture
from ..fitting.compare import cross_validate
from ..fitting.comparison import Comparison
from ..table import containers
from ..table.read import read_table
from ..table.table import Table
from ._lab import Lab, remembered
from ._rules import RULES
from .table_job import Desk
from .table_plan import Json, choose, plan
from .table_steps import Recipe, classes_of

DEFAULTS = {name: rule["default"] for name, rule in RULES["table"].items() if name != "challenge"}
# Each table, and the challenge's solution: the logarithm of concrete's age.
STORED: list[Json] = [*({"table": name} for name in TABLES), {"logged": [8]}]
STILL_PANELS = 4


@functools.cache
def stored_answers() -> list[Json]:
    """What the book works out as it is built, so that the lab opens there with no Python."""
    settings = [DEFAULTS | changes for changes in STORED]
    return [{"settings": s, "answer": Desk().answer(s)} for s in settings]


def _recipe(data: object, sheet: str | int | None) -> Recipe:
    table = read_table(data, sheet=sheet) if isinstance(data, str | os.PathLike) else Table.of(data)
    names = containers.distinct(tuple(map(str, table)), len(table))
    columns = dict(zip(names, table.values(), strict=True))
    named = Table(columns, table.notes, table.lines, table.style)
    return Recipe(named, "")  # `_reading` gives the line, once the lab has a name


class TableLab(Lab):
    """`compare` on a table: one of the four that come with the package, or your own.

    ``data`` is any table that `compare` takes, or a file's path, and holds the column to predict.
    ``sheet`` is a workbook's sheet, by its name or its number from 0.

    Settings: ``table`` (a name that `table_path` takes, or "own"), ``target`` (the column to
    predict), ``positive`` (the class whose probability is drawn, against the rest), ``groups`` (a
    column, or 0 to let `compare` find them), ``left_out`` and ``logged`` (lists of columns),
    ``log_y``, ``width`` (1 to 32), ``seed``, ``sample`` (whether to cut a table that is too big)
    and ``challenge``. Give a column or a class by its name, or by its number from 1. The lab keeps
    the number.
    """

    KIND = "table"
    _given = traitlets.Bool().tag(sync=True)

    def __init__(
        self, data: object = None, *, sheet: str | int | None = None, **settings: object
    ) -> None:
        is_path = isinstance(data, str | os.PathLike) and "\n" not in str(data)
        if sheet is not None and not is_path:
            raise TypeError("sheet needs a workbook: pass the path of an .xlsx file as the data.")
        if data is not None and settings.setdefault("table", "own") != "own":
            raise TypeError("Pass your own data, or the name of a table, but not both.")
        desk = Desk(None if data is None else _recipe(data, sheet))
        state = DEFAULTS | settings
        for name in [name for name in DEFAULTS if name in settings]:  # the target before its class
            state[name] = settings[name] = _numbered(desk, state, name, settings[name])
        super().__init__(**settings)
        self._desk, self._given, self._data = desk, data is not None, data
        self._sheet = sheet
        self.on_msg(self._reply)

    def __setattr__(self, name: str, value: object) -> None:
        if name in DEFAULTS and hasattr(self, "_desk"):
            value = _numbered(self._desk, self._state(), name, value)
        super().__setattr__(name, value)

    @property
    def data(self) -> Table:
        """The table on show as it was read, before any setting acts on it."""
        return self._desk.recipe(self.table).copy().table

    @property
    @remembered
    def result(self) -> Comparison:
        """What `compare` finds with these settings. Unless ``sample`` is set, it uses every row."""
        job = plan(self._desk.recipe(self.table), self._state(), limited=self.sample)
        *_, last = cross_validate(job.data, job.groups, self.width, self.seed)
        return Comparison(last)

    def _reply(self, _: object, message: Json, buffers: object) -> None:
        source = self._desk.source
        if self._desk.given:
            self._desk.given.code = self._reading()
        self.send(self._desk.reply(message))
        if self._desk.source is not source:
            self._results.clear()

    def _reading(self) -> list[str]:
        """Code that gives the table, by the notebook's name for the lab or for its data."""
        shell = get_ipython()
        variables = shell.user_ns if shell else {}
        sheet = "" if self._sheet is None else f", sheet={self._sheet!r}"
        for name, value in variables.items():
            if re.fullmatch(r"_\d+|[^_].*", name) and (value is self or value is self._data):
                lab = name if value is self else f"TableLab({name}{sheet})"
                return ["from nnchap.labs import TableLab", f"table = {lab}.data"]
        return ["table = lab.data  # first give your TableLab the name lab"]

    def _still(self) -> Picture:
        plan(self._desk.recipe(self.table), self._state())  # refuses a table that is too big
        figure = panels(self.result, most=STILL_PANELS)
        scores = ", ".join(f"{name} {score:.2f}" for name, score in self.result.scores.items())
        measure = "log-loss" if self.result.classes else "R²"
        title = f"Held-out {measure}: {scores}\n{figure.get_suptitle()}"
        figure.suptitle(title, fontsize=11.5, parse_math=False)
        return figure


def _numbered(desk: Desk, state: Json, name: str, value: object) -> object:
    """A setting's value, with any name of a column or a class replaced by its number."""
    if name in ("left_out", "logged") and isinstance(value, str | list | tuple):
        given = [value] if isinstance(value, str) else value
        return [_number(desk, state, name, each) for each in given]
    return _number(desk, state, name, value) if name in ("target", "groups", "positive") else value


def _number(desk: Desk, state: Json, name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    recipe = desk.recipe(state["table"])
    valid = list(recipe.table)
    if name == "positive":
        target = choose(recipe, DEFAULTS | {"target": state["target"]})["target"]
        valid = classes_of(recipe.table[valid[target - 1]])
    if value not in valid:
        raise ValueError(f"{name} cannot be {value!r:.40}. Choose from {valid!r:.300}.")
    return valid.index(value) + 1
