"""The table lab's work, a fold at a time, in a kernel or in Pyodide. See js/table/protocol.js."""

import base64
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _progress as progress
from ..fitting.compare import Comparison, Effect, conclude, cross_validate, ready
from ..fitting.data import Data
from ..fitting.summary import FOLDS
from ..table.marks import UnclearMarkError
from ..table.read import from_bytes, from_text
from ..table.table import FIRST_ROWS, text
from .table_steps import Recipe, classes_of, is_loggable, is_numbers, rows_of, shipped

Json = dict[str, Any]

MOST_COLUMNS = 200  # in the table
MOST_INPUTS = 100  # in a fit, where each category counts as one
MOST_ROWS = 5_000
MOST_WORK = 5e7  # of one step, as `most_rows` counts it. Concrete at width 8 takes a sixth.
ROUND_ROWS = 50  # a sample is a multiple of this


class TooBigError(ValueError):
    def __init__(self, rows: int, offer: int) -> None:
        super().__init__(
            f"{rows:,} rows are too many for this lab, which takes {offer:,} with these inputs and "
            "this width. Each category counts as an input. Use a sample of the rows, leave inputs "
            "out, or lower the width under More."
        )
        self.offer = offer


@dataclass
class Plan:
    """All that `compare` needs, and code that calls it."""

    sample: Data
    columns: dict[str, int]  # the number of the column behind each input
    python: str


def opened(source: Json) -> Recipe:
    """A reader's pasted cells, or their file."""
    decimal = source.get("decimal") if source.get("decimal") in (".", ",") else None
    option = f", decimal={decimal!r}" if decimal else ""
    if "text" in source:
        cells = source["text"].rstrip("\r\n") + "\n"  # or `read_table` may take it for a path
        return Recipe(from_text(cells, decimal), f"table = nnchap.read_table({cells!r}{option})")
    table = from_bytes(base64.b64decode(source["base64"]), decimal)
    call = f"table = nnchap.read_table({source['name']!r}{option})"
    return Recipe(table, f"{call}  # add its folder, if it is not this one")


def described(recipe: Recipe) -> Json:
    table = recipe.table
    if len(table) > MOST_COLUMNS:
        raise ValueError(f"This table has {len(table):,} columns. The lab takes {MOST_COLUMNS}.")
    columns = []
    for name, values in table.items():
        kind = "groups" if name == recipe.groups else "number" if is_numbers(values) else "text"
        classes = list(classes_of(values))
        loggable = is_loggable(values)
        columns.append({"name": name, "kind": kind, "classes": classes, "loggable": loggable})
    first = range(min(FIRST_ROWS, rows_of(table)))
    head = [[text(values[i]) for values in table.values()] for i in first]
    return {"rows": rows_of(table), "columns": columns, "head": head}


def choose(recipe: Recipe, s: Json) -> Json:
    """The settings that may be left to the table. So is one that the table is too small for."""
    names = list(recipe.table)
    usual = [k for k, name in enumerate(names, 1) if name != recipe.groups]
    target = s["target"] if s["target"] in usual else usual[-1]
    classes = range(1, len(classes_of(recipe.table[names[target - 1]])) + 1)
    positive = s["positive"] if s["positive"] in classes else len(classes) or None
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
    if chosen["positive"]:
        target = recipe.one_class(target, chosen["positive"])
    elif s["log_y"]:
        target = recipe.log(target)

    sample = ready(recipe.table, target, groups)
    rows, inputs = sample.X.shape
    if limited and rows > (most := most_rows(inputs, s["width"])):
        if not s["sample"]:
            raise TooBigError(rows, most)
        recipe.sample(most, s["seed"])
        sample = ready(recipe.table, target, groups)

    options = f"groups={groups!r}, " if groups else ""
    options += f"width={s['width']}, seed={s['seed']}"
    call = f"result = nnchap.compare(table, {target!r}, {options})"
    code = ["import numpy as np", "import nnchap", "", *recipe.code, call, "print(result)"]
    return Plan(sample, columns, "\n".join([*code, "result.plot()"]))


def most_rows(inputs: int, width: int) -> int:
    """As many as Pyodide can answer for while a reader waits."""
    if inputs > MOST_INPUTS:
        raise ValueError(
            f"There are {inputs:,} inputs, counting each category as one, and this lab takes "
            f"{MOST_INPUTS}. Leave some out."
        )
    parameters = max((inputs + 2) * width, 4 * inputs) + 1  # the network's, or the bent line's
    rows = np.arange(ROUND_ROWS, MOST_ROWS + 1, ROUND_ROWS, dtype=float)
    side = np.minimum(rows, parameters)  # of the linear system that a step builds and solves
    return int(rows[rows * parameters * side + 2 * side**3 <= MOST_WORK].max())


def rounded(values: Any, span: float) -> Any:  # noqa: ANN401
    """To between 1% and 0.1% of the span: enough to draw, short, and alike on every machine."""
    decimals = 2 - math.floor(math.log10(span or 1))
    return (np.round(values, decimals) + 0.0).tolist()  # adding 0 turns −0 into 0


def reported(result: Comparison, columns: dict[str, int]) -> Json:
    heights = np.hstack([np.ravel([*each.networks, each.line]) for each in result.effects])
    span = float(np.ptp(heights)) / 4

    def curve(effect: Effect) -> Json:
        grid = effect.grid
        if not isinstance(grid[0], str):
            grid = [float(f"{x:.12g}") for x in rounded(grid, np.ptp(grid) / 100)]
        return {
            "name": effect.name,
            "column": columns[effect.name],
            "grid": grid,
            "networks": rounded(effect.networks, span),
            "line": rounded(effect.line, span),
        }

    return {
        "target": f"{result.target} is {text(result.classes[1])}"
        if result.classes
        else result.target,
        "measure": "log-loss" if result.classes else "R²",
        "rows": result.rows,
        "groups": result.groups,
        "scores": {name: round(score, 3) for name, score in result.scores.items()},
        "spreads": {name: round(spread, 3) for name, spread in result.spreads.items()},
        "baseline": round(result.baseline, 3),
        "verdict": result.verdict,
        "sentence": result.sentence,
        "curves": sorted(map(curve, result.effects), key=lambda each: each["column"]),
    }


class Desk:
    """Holds the reader's table and the latest request. It works only when asked for the next step,
    so a view stops it by not asking, and no thread is needed.
    """

    def __init__(self, given: Recipe | None = None) -> None:
        self.given = given
        self.source: Json | None = None
        self._read: Recipe | None = None
        self._id: object = None
        self._steps: Iterator[Json] = iter(())

    def recipe(self, name: str) -> Recipe:
        if name != "own":
            return shipped(name)
        if self.source:
            self._read = self._read or opened(self.source)
            return self._read
        if self.given:
            return self.given
        raise ValueError("There is no table of your own yet. Paste its cells, or choose a file.")

    def reply(self, message: Json) -> Json:
        """To {id, request} and then to each {id}: {id, progress}, or at last {id, answer}."""
        if message.get("forget"):
            self.source = self._read = self._id = None
            self._steps = iter(())
            return {}
        if request := message.get("request"):
            if request["settings"]["table"] == "own" and request.get("source") != self.source:
                self.source, self._read = request.get("source"), None
            self._id, self._steps = message["id"], self.steps(request["settings"])
        lost = {"answer": {"notes": [], "error": "This run was interrupted. Try it again."}}
        return {"id": message["id"]} | (
            next(self._steps, lost) if message["id"] == self._id else lost
        )

    def steps(self, s: Json) -> Iterator[Json]:
        answer: Json = {"notes": []}
        try:
            recipe = self.recipe(s["table"])
            answer["notes"] = list(recipe.table.notes)
            answer |= {"table": described(recipe), "chosen": choose(recipe, s)}
            job = plan(recipe, s)
            answer["notes"] = list(job.sample.notes)

            folds, fitting = [], cross_validate(job.sample, s["width"], s["seed"])
            for k in range(FOLDS):
                yield {"progress": {"stage": "fitting", "share": k / FOLDS, "answer": dict(answer)}}
                with progress.hidden():
                    folds.append(next(fitting))
            result = conclude(job.sample, folds)
            answer["notes"] = list(result.notes)
            answer |= {"result": reported(result, job.columns), "python": job.python}
        except TooBigError as error:
            answer |= {"error": str(error), "offer": error.offer}
        except UnclearMarkError as error:
            answer |= {"error": str(error), "unclear": True}
        except (ValueError, TypeError, ArithmeticError) as error:
            answer["error"] = str(error)
        yield {"answer": answer}

    def answer(self, s: Json) -> Json:
        *_, last = self.steps(s)
        return dict(last["answer"])
