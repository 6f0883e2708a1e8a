"""What the networks have found: what each input does, and which pairs of inputs act together."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from .._arrays import Array
from ..stream import Stream
from ..table.design import Input, written
from .trial import Trial

TAIL = 0.02  # a curve skips this share of the rows at each end, where few rows hold it
POINTS = 25  # along a curve
CELLS = 12  # along each side of a coarse map, and the most categories on any
FEW = 4  # an input with no more values than this is not swept
CROWDED = 0.7  # nor is one whose median lies this far from a sweep's middle to its end
AVERAGED = 100  # rows behind each point of a curve. More cost time, and hardly move it.
SWAPS = 300  # pairs of rows behind an interaction's share
PAIRED = 12  # pairs are sought among this many inputs, those that do most


class Effect(NamedTuple):
    """The mean prediction as one input varies. For classes that is a probability."""

    name: str
    grid: list[Any]  # the input's values: numbers, or categories with the commonest first
    networks: list[list[float]]  # a curve for each fold or, past two classes, for each class
    line: list[float]  # the regression's, averaged over the folds. Empty past two classes.
    kind: str = "numbers"


class Map(NamedTuple):
    """The networks' mean prediction as two inputs vary. A side is swept, or cut by quantiles."""

    names: list[str]
    ticks: list[list[str]]  # for each side, the input's value at each cell
    grids: list[Array]  # the same as numbers, where the side is an even sweep. Otherwise empty.
    heights: Array  # a row for each cell up the second side
    rows: Array  # where the table's rows lie along each side, counted in cells
    shown: int  # the class whose probability this is


def _outputs(trial: Trial, rival: str, changes: dict[int, Array]) -> Array:
    """Partial dependence: give some inputs the same values in every row, and average the output.

    `changes` has a list of values for each such input. The result is [fold, value, output].
    """
    data = trial.data
    n, p = data.X.shape
    evenly = (np.arange(min(n, AVERAGED)) + 0.5) / min(n, AVERAGED)
    rows = data.X[np.argsort(data.y, kind="stable")[(n * evenly).astype(int)]]  # from low y to high
    changed = np.tile(rows, (len(next(iter(changes.values()))), 1, 1))
    for j, values in changes.items():
        changed[:, :, data.design.places[j]] = values[:, None]
    outputs = np.array([models[rival](changed.reshape(-1, p)) for models in trial.models])
    outputs = np.exp(outputs) if data.classes else outputs
    return np.asarray(outputs.reshape(len(outputs), *changed.shape[:2], -1).mean(axis=2))


def effect(trial: Trial, j: int) -> Effect:
    data = trial.data
    each, X = data.design.inputs[j], data.X[:, data.design.places[j]]
    if each.levels:
        grid, values, _ = _categories(each, X)
    else:
        low, high = np.quantile(X, [TAIL, 1 - TAIL], method="nearest")
        steps = np.unique(X[(low <= X) & (high >= X)] if low < high else X)
        if len(steps) > POINTS:
            steps = np.linspace(steps[0], steps[-1], POINTS)
        grid, values = steps.tolist(), steps[:, None]
    networks = _outputs(trial, "network", {j: values})
    if networks.shape[-1] > 2:
        return Effect(str(each.name), grid, networks.mean(axis=0).T.tolist(), [], each.kind)
    line = _outputs(trial, "linear", {j: values})[..., -1].mean(axis=0)
    return Effect(str(each.name), grid, networks[..., -1].tolist(), line.tolist(), each.kind)


def _categories(each: Input, X: Array) -> tuple[list[Any], Array, Array]:
    """Their names and their indicators, commonest first, and each row's place in that order."""
    level = np.asarray(X @ np.arange(1, len(each.levels)), int)
    order = np.argsort(-np.bincount(level, minlength=len(each.levels)), kind="stable")
    names = [str(each.levels[k]) for k in order]
    return names, np.eye(len(order))[order, 1:], np.argsort(order)[level].astype(float)


def _sweep(x: Array, cells: int) -> Array:
    """Even steps or even ratios, whichever centres the rows better. Empty if neither will do."""
    low, middle, high = np.quantile(x, [TAIL, 0.5, 1 - TAIL], method="nearest")
    sweeps = [np.linspace(low, high, cells)]
    if 0 < 10 * low < high:
        sweeps.append(np.geomspace(low, high, cells))
    off_centre = [abs(np.interp(middle, each, np.linspace(-1, 1, cells))) for each in sweeps]
    if len(np.unique(x)) <= FEW or min(off_centre) > CROWDED:
        return np.empty(0)
    return sweeps[np.argmin(off_centre)]


def pair_map(trial: Trial, pair: Sequence[int], cells: int) -> Map:
    data, ticks, grids, values, rows = trial.data, [], [], [], []
    for j in pair:
        each, X = data.design.inputs[j], data.X[:, data.design.places[j]]
        if each.levels:
            labels, indicators, places = _categories(each, X)
            ticks.append(labels[:CELLS])
            grids.append(np.empty(0))
            values.append(indicators[:CELLS])
            rows.append(places)
        else:
            sweep = _sweep(X, cells)
            shares = np.quantile(X, np.linspace(TAIL, 1 - TAIL, CELLS), method="nearest")
            grid = sweep if len(sweep) else np.unique(shares)
            ticks.append(written(each.kind, grid.tolist()))
            grids.append(np.empty(0) if each.kind == "dates" else sweep)
            values.append(grid[:, None])
            rows.append(np.interp(X[:, 0], grid, range(len(grid))))
    across, up = values
    changes = {pair[0]: np.tile(across, (len(up), 1)), pair[1]: np.repeat(up, len(across), axis=0)}
    heights = _outputs(trial, "network", changes).mean(axis=0)
    shown = int(heights.std(axis=0).argmax()) if heights.shape[1] > 2 else heights.shape[1] - 1
    names = [str(data.design.inputs[j].name) for j in pair]
    heights = heights[:, shown].reshape(len(up), -1)
    return Map(names, ticks, grids, heights, np.array(rows), shown)


def pairs(trial: Trial) -> list[tuple[str, str, float]]:
    """Each pair's interaction as a share of the networks' variance, strongest first.

    Give a row another row's a, or its b, or both. If a and b act apart, the two single changes
    add up to the double one. What they leave over is the interaction.
    """
    data = trial.data
    own, other = data.X[(len(data.y) * Stream(0).uniform(2 * SWAPS)).astype(int).reshape(2, -1)]
    inputs, places = data.design.inputs, data.design.places

    def swapped(*which: int) -> Array:
        """The mean network's output, in log-odds for classes."""
        X = own.copy()
        for j in which:
            X[:, places[j]] = other[:, places[j]]
        outputs = [[part(X) for part in models["network"].parts] for models in trial.models]
        return np.asarray(np.mean(outputs, axis=0) / data.y_units.size)

    base = swapped()
    single = [swapped(j) - base for j in range(len(inputs))]
    strongest = sorted(np.argsort([np.mean(change**2) for change in single])[-PAIRED:])
    variance = base.var(axis=1).mean() or 1
    found = []
    for a, b in combinations(strongest, 2):
        left_over = swapped(a, b) - base - single[a] - single[b]
        share = float(np.mean(left_over**2) / 4 / variance)  # it is a sum of four like terms
        found.append((str(inputs[a].name), str(inputs[b].name), share))
    return sorted(found, key=lambda pair: -pair[2])
