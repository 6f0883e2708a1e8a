"""What the table lab's settings ask of a table, and the Python that asks the same."""

import base64
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..fitting.compare import MOST_CLASSES, ready
from ..fitting.data import Data
from ..fitting.folds import Groups
from ..table import clean
from ..table.cells import Values
from ..table.read import from_bytes, from_text
from ..table.workbook import Sheets
from .table_steps import Recipe, classes_of

Json = dict[str, Any]

MOST_INPUTS = 100  # in a fit, where each category counts as one
MOST_ROWS = 5_000
MOST_WORK = 5e7  # of one step, as `most_rows` counts it. Concrete at width 8 takes a sixth.
ROUND_ROWS = 50  # a sample is a multiple of this


class TooBigError(ValueError):
    def __init__(self, problem: str, data: Data, offer: int) -> None:
        widest = max(data.design.inputs, key=lambda each: len(each.levels))
        remedy = "Use a sample of the rows, leave inputs out, or lower the width under More."
        if len(widest.levels) > 10:
            remedy = (
                f"Each of the {len(widest.levels)} categories of {widest.name!r} counts as an "
                "input. If they are IDs, choose that column as Groups. Or leave it out."
            )
        super().__init__(f"{problem} {remedy}")
        self.offer = offer


@dataclass
class Plan:
    """All that `compare` needs, and code that calls it."""

    data: Data
    groups: Groups
    columns: dict[str, int]  # the number of the column behind each input
    python: str
    log_y: bool
    positive: str | None  # of two classes, the one whose probability is shown


def opened(source: Json, sheets: Sheets) -> Recipe:
    """A reader's pasted cells, or their file."""
    decimal = source.get("decimal") if source.get("decimal") in (".", ",") else None
    option = f", decimal={decimal!r}" if decimal else ""
    if "text" in source:
        cells = source["text"].rstrip("\r\n") + "\n"  # or `read_table` may take it for a path
        return Recipe(from_text(cells, decimal), f"table = nnchap.read_table({cells!r}{option})")
    table = from_bytes(
        base64.b64decode(source["base64"]), decimal, source.get("sheet"), sheets=sheets
    )
    if "sheet" in source:
        option += f", sheet={source['sheet']!r}"
    call = f"table = nnchap.read_table({source['name']!r}{option})"
    return Recipe(table, f"{call}  # add its folder, if it is not this one")


def _can_be_predicted(values: Values) -> bool:
    """Unlike a column of names, or of occasional remarks."""
    filled = values[~clean.gaps(values)]
    most = MOST_CLASSES if values.dtype == object else len(values)
    return 2 * len(filled) > len(values) and 1 < len(set(filled.tolist())) <= most


def choose(recipe: Recipe, s: Json) -> Json:
    """The settings that may be left to the table. So is one that the table is too small for."""
    names = list(recipe.table)
    usual = [k for k, name in enumerate(names, 1) if name != recipe.groups]
    fit_to_predict = (k for k in reversed(usual) if _can_be_predicted(recipe.table[names[k - 1]]))
    target = s["target"] if s["target"] in usual else next(fit_to_predict, usual[-1])
    classes = len(classes_of(recipe.table[names[target - 1]]))
    positive = s["positive"]
    if positive not in range(1, classes + 1):  # several classes are predicted together
        positive = classes if classes == 2 or classes > MOST_CLASSES else None
    groups = s["groups"]
    if groups is None or groups > len(names):
        groups = names.index(recipe.groups) + 1 if recipe.groups else 0
    return {"target": target, "positive": positive, "groups": 0 if groups == target else groups}


def plan(original: Recipe, s: Json, limited: bool = True) -> Plan:
    """Apply the settings to a copy of the table."""
    recipe, chosen, names = original.copy(), choose(original, s), list(original.table)
    target = names[chosen["target"] - 1]
    groups = names[chosen["groups"] - 1] if chosen["groups"] else None

    columns = {}
    for k, name in enumerate(names, 1):
        if name in (target, groups):
            continue
        if k in s["left_out"] or name == recipe.groups:
            recipe.leave_out(name)
        else:
            columns[recipe.log(name) if k in s["logged"] else name] = k
    classes = classes_of(recipe.table[target])
    positive = classes[chosen["positive"] - 1] if chosen["positive"] else None
    if positive and classes[1:] != [positive]:  # `compare` speaks of the second of two
        recipe.one_class(target, positive, classes[1] if len(classes) == 2 else "the rest")
    log_y = s["log_y"] and not positive
    if log_y:
        target = recipe.log(target)

    data, held = ready(recipe.table, target, groups)
    rows, inputs = data.X.shape
    if limited and inputs > MOST_INPUTS:
        raise TooBigError(f"{inputs:,} inputs are past this lab's {MOST_INPUTS}.", data, 0)
    if limited and rows > (most := most_rows(inputs, s["width"])):
        if not s["sample"]:
            problem = f"{rows:,} rows are too many for this lab, which takes {most:,} like these."
            raise TooBigError(problem, data, most)
        recipe.sample(most, s["seed"])
        data, held = ready(recipe.table, target, groups)

    options = f"groups={groups!r}, " if groups else ""
    options += f"width={s['width']}, seed={s['seed']}"
    call = f"result = nnchap.compare(table, {target!r}, {options})"
    code = ["import numpy as np", "import nnchap", "", *recipe.code, call, "print(result)"]
    return Plan(data, held, columns, "\n".join([*code, "result.plot()"]), log_y, positive)


def most_rows(inputs: int, width: int) -> int:
    """As many as Pyodide can answer for while a reader waits."""
    parameters = max((inputs + 2) * width, 4 * inputs) + 1  # the network's, or the bent line's
    rows = np.arange(ROUND_ROWS, MOST_ROWS + 1, ROUND_ROWS, dtype=float)
    side = np.minimum(rows, parameters)  # of the linear system that a step builds and solves
    return int(rows[rows * parameters * side + 2 * side**3 <= MOST_WORK].max())
