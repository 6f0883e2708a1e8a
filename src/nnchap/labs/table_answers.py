"""A table and its comparison, as the plain data that js/table/protocol.js describes."""

import math
from typing import Any

import numpy as np

from ..fitting.comparison import Comparison
from ..fitting.effects import CELLS, Effect
from ..fitting.trial import Trial
from ..table.design import written
from ..table.table import FIRST_ROWS, text
from .table_plan import Json, Plan
from .table_steps import Recipe, classes_of, is_loggable, is_numbers

MOST_COLUMNS = 200
MOST_DOTS = 200  # rows on a map


def described(recipe: Recipe) -> Json:
    table = recipe.table
    if len(table) > MOST_COLUMNS:
        raise ValueError(f"This table has {len(table):,} columns. The lab takes {MOST_COLUMNS}.")
    columns = []
    for name, values in table.items():
        kind = "groups" if name == recipe.groups else "number" if is_numbers(values) else "text"
        classes, loggable = classes_of(values), is_loggable(values)
        columns.append({"name": name, "kind": kind, "classes": classes, "loggable": loggable})
    first = range(min(FIRST_ROWS, table.rows))
    head = [[text(values[i]) for values in table.values()] for i in first]
    return {"rows": table.rows, "columns": columns, "head": head}


def rounded(values: Any, span: float) -> Any:  # noqa: ANN401
    """To between 1% and 0.1% of the span: enough to draw, and short."""
    decimals = 2 - math.floor(math.log10(span or 1))
    return (np.round(values, decimals) + 0.0).tolist()  # adding 0 turns −0 into 0


def scored(trial: Trial) -> Json:
    """The scores of its folds, which may be only the first few."""
    scores = {name: round(score, 3) for name, score in trial.scores.items()}
    return {
        "measure": "log-loss" if trial.data.classes else "R²",
        "baseline": scores.pop("nothing"),
        "scores": scores,
        "spreads": {name: round(spread, 3) for name, spread in trial.spreads.items()},
        "folds": {name: np.round(each, 3).tolist() for name, each in trial.fold_scores.items()},
    }


def _coefficients(result: Comparison, sign: int) -> list[list[tuple[str, float]]]:
    """The line's: one set or, past two classes, a set for each."""
    found = result.coefficients
    sets = found.values() if len(result.classes or ()) > 2 else [found]
    return [[(name, float(f"{sign * x:.5g}")) for name, x in each.items()] for each in sets]


def reported(result: Comparison, job: Plan) -> Json:
    span = float(np.ptp(np.hstack([np.ravel(each.networks) for each in result.effects]))) / 4
    classes = [text(label) for label in result.classes or ()]
    flipped = len(classes) == 2 and classes[0] == job.positive  # `compare` speaks of the second
    if flipped:
        classes.reverse()

    def heights(values: object, span: float) -> object:
        return rounded(1 - np.array(values) if flipped else values, span)

    def curve(effect: Effect) -> Json:
        grid = effect.grid
        if effect.kind != "labels":
            grid = [float(f"{x:.12g}") for x in rounded(grid, np.ptp(grid) / 100)]
        return {
            "name": effect.name,
            "column": job.columns[effect.name],
            "grid": grid,
            "ends": written(effect.kind, [effect.grid[0], effect.grid[-1]]),
            "networks": heights(effect.networks, span),
            "line": heights(effect.line, span),
        }

    answer = scored(result._trial) | {
        "target": f"{result.target} is {classes[1]}" if len(classes) == 2 else result.target,
        "classes": classes,
        "rows": result.rows,
        "groups": result.groups,
        "held": result._trial.groups.called,
        "verdict": result.verdict,
        "sentence": result.sentence,
        "curves": sorted(map(curve, result.effects), key=lambda each: each["column"]),
    }
    if result.verdict == "linear":
        answer["coefficients"] = _coefficients(result, -1 if flipped else 1)
    if result._pair:
        names, ticks, _, cells, rows, shown = result._map(result._pair, CELLS)
        answer["map"] = {
            "names": names,
            "ticks": ticks,
            "shown": shown,
            "heights": heights(cells, np.ptp(cells)),
            "rows": np.unique(rows[:, :: 1 + result.rows // MOST_DOTS].round(1), axis=1).tolist(),
        }
    return answer
