"""The table lab's work, a fold at a time, in a kernel or in Pyodide. See js/table/protocol.js."""

import warnings
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from .. import _progress as progress
from ..fitting.compare import cross_validate
from ..fitting.comparison import Comparison
from ..fitting.folds import FOLDS
from ..fitting.verdict import CALLED
from ..table.design import written
from ..table.marks import UnclearMarkError
from ..table.table import text
from ..table.workbook import Sheets
from .table_answers import described, reported, scored
from .table_plan import Json, Plan, TooBigError, choose, opened, plan
from .table_steps import Recipe, is_numbers, shipped


def _percent(chance: float) -> str:
    """No prediction is certain."""
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _new_row(row: Json, job: Plan, recipe: Recipe, s: Json) -> Json:
    """The inputs by name, from the form's value for each column's number."""
    names, new = list(recipe.table), {}
    for name, k in job.columns.items():
        if str(k) not in row:  # `compare` has left it out
            continue
        column, value, logged = recipe.table[names[k - 1]], row[str(k)], k in s["logged"]
        if is_numbers(column) and (not isinstance(value, int | float) or (logged and value <= 0)):
            raise ValueError(f"Type a number{' above 0' * logged} for {names[k - 1]}.")
        if column.dtype == bool:
            value = value == "True"
        new[name] = np.log(float(value)) if logged else value
    return new


def predicted(new: Json, job: Plan, result: Comparison) -> str:
    """The prediction for one row, in words."""
    with warnings.catch_warnings(record=True, action="always") as doubts:
        (value,) = result.predict(new)
    if np.isnan(value).any():
        raise ValueError("One of these values is empty.")
    if result.classes:
        chances = value if len(result.classes) > 2 else [1 - value, value]
        shares = map(_percent, chances)
        said = ", ".join(f"{text(k)} {p}" for k, p in zip(result.classes, shares, strict=True))
    else:
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):  # too few rows
            value = np.r_[value, *result.interval(new)]
        middle, *band = written("numbers", np.ravel(np.exp(value) if job.log_y else value).tolist())
        said = f"{result.target[4:-1] if job.log_y else result.target} {middle}"
        if band:
            said += f", and 9 times in 10 between {band[0]} and {band[1]}"
    warned = "".join(f" {doubt.message}" for doubt in doubts or [])
    return f"From {CALLED[result.verdict]}: {said}.{warned}"


class Desk:
    """Holds the reader's table and the latest request. It works only when asked for the next step,
    so a view stops it by not asking, and no thread is needed.
    """

    def __init__(self, given: Recipe | None = None) -> None:
        self.given = given
        self._id: object = None
        self._steps: Iterator[Json] = iter(())
        self._take(None)

    def _take(self, source: Json | None) -> None:
        self.source = source
        self._read: Recipe | None = None
        self._sheets: Sheets = {}
        self._last: tuple[object, Comparison] | None = None  # so that a prediction needs no new fit

    def recipe(self, name: str) -> Recipe:
        if name != "own":
            return shipped(name)
        if self.source:
            self._read = self._read or opened(self.source, self._sheets)
            return self._read
        if self.given:
            return self.given
        raise ValueError("There is no table of your own yet. Paste its cells, or choose a file.")

    def reply(self, message: Json) -> Json:
        """To {id, request} and then to each {id}: {id, progress}, or at last {id, answer}."""
        if message.get("forget"):
            self._take(None)
            self._id, self._steps = None, iter(())
            return {}
        if request := message.get("request"):
            if request["settings"]["table"] == "own" and request.get("source") != self.source:
                self._take(request.get("source"))
            self._id = message["id"]
            self._steps = self.steps(request["settings"], request.get("row"))
        lost = {"answer": {"notes": [], "error": "This run was interrupted. Try it again."}}
        with progress.hidden():  # only now: other code runs between the steps, and keeps its bars
            step = next(self._steps, lost) if message["id"] == self._id else lost
        return {"id": message["id"]} | step

    def steps(self, s: Json, row: Json | None = None) -> Iterator[Json]:
        answer: Json = {"notes": []}
        if s["table"] == "own":
            answer["sheets"] = self._sheets  # which reading fills in
        try:
            recipe = self.recipe(s["table"])
            answer["notes"] = list(recipe.table.notes)
            answer |= {"table": described(recipe), "chosen": choose(recipe, s)}
            job = plan(recipe, s)
            answer["notes"] = list(job.data.notes)

            asked = s | {"challenge": None}
            if not (row and self._last and self._last[0] == asked):
                yield {"progress": {"stage": "fitting", "share": 0, "answer": dict(answer)}}
                for trial in cross_validate(job.data, job.groups, s["width"], s["seed"]):
                    news = {"share": len(trial.models) / FOLDS, "scores": scored(trial)}
                    yield {"progress": {"stage": "fitting", **news}}
                self._last = asked, Comparison(trial)
            assert self._last
            result = self._last[1]
            answer["notes"] = list(result.notes)
            if row:
                answer["prediction"] = predicted(_new_row(row, job, recipe, s), job, result)
            else:
                answer |= {"result": reported(result, job), "python": job.python}
        except TooBigError as error:
            answer |= {"error": str(error), "offer": error.offer}
        except UnclearMarkError as error:
            answer |= {"error": str(error), "unclear": True}
        except (ValueError, TypeError, ArithmeticError) as error:
            answer["error"] = str(error)
        yield {"answer": answer}

    @progress.hidden()
    def answer(self, s: Json) -> Json:
        *_, last = self.steps(s)
        return dict(last["answer"])
