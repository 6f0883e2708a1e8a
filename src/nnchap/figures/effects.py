"""The picture that a Comparison draws: what each input does."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from .._arrays import Array
from ..fitting.comparison import Comparison
from ..fitting.effects import Effect, Map
from ..table.design import written
from .fits import _short
from .style import CLASSES, INK, PROBABILITY, RED, Picture, blank, legend_below, styled

NETWORKS = "each fold's network"
ROUND = [1, 2, 5, 10]  # steps between ticks
MAP = 3.2  # inches high
MOST_PANELS = 12
MOST_CATEGORIES = 8  # more labels would overlap


@styled
def panels(
    result: Comparison, inputs: Iterable[Hashable] | None = None, most: int = MOST_PANELS
) -> Picture:
    """A panel for each input, all on one scale, and above them a map for each pair."""
    shown, pairs = _chosen(result, inputs, most)
    columns = min(2, len(shown)) or 1
    rows = math.ceil(len(shown) / columns)
    slanted = {k // columns for k, effect in enumerate(shown) if _slanted(effect)}
    height = max(2.6, 1.65 * rows) + 0.55 * len(slanted) if shown else 0
    figure = blank(0.8 + height + MAP * len(pairs))
    heights = [MAP] * len(pairs) + [height] * bool(shown)
    parts = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for part, pair in zip(parts, pairs, strict=False):
        _map(part.subplots(), result._map(pair), result)

    line = "logistic regression" if result.classes else "linear regression"
    several = len(result.classes or ()) > 2
    pens = [{"color": RED, "alpha": 0.7, "label": NETWORKS}] * len(result.effects[0].networks)
    if several:
        labels = [_short(label, 16).replace("$", r"\$") for label in result.classes or ()]
        pens = [
            {"color": c, "label": f" {label}"} for c, label in zip(CLASSES, labels, strict=False)
        ]
    grid = parts[-1].subplots(rows, columns, sharey=True, squeeze=False).ravel() if shown else []
    for axes, effect in zip(grid, shown, strict=False):
        (_categories if effect.kind == "labels" else _curves)(axes, effect, pens, line)
        axes.set_xlabel(_short(effect.name, 48 // columns), parse_math=False)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=ROUND))
    for axes in grid[len(shown) :]:
        axes.remove()

    target = _short(result.target, 20 if result.classes else 30)
    title = f"Mean predicted {target}"
    if result.classes:
        title = f"Probability of {target} = {_short(result.classes[1], 14)}"
    if several:
        title = f"The networks' probability of each {target}"
    if inputs is None and len(shown) < len(result.effects):
        title += f"\n(the {len(shown)} of {len(result.effects):,} inputs that move it most)"
    figure.suptitle(title, fontsize=11.5, parse_math=False)
    if shown:
        legend_below(figure, columns=3 if several else 2)
    return figure


def _chosen(
    result: Comparison, inputs: Iterable[Hashable] | None, most: int
) -> tuple[list[Effect], list[list[str]]]:
    """The inputs and the pairs to draw. By default, the inputs that move a prediction furthest."""
    effects = result.effects
    if inputs is None:
        reach = [np.median(np.ptp(e.networks, axis=1)) + np.ptp(e.line or [0]) for e in effects]
        strongest = sorted(np.argsort(reach, kind="stable")[-most:])
        return [effects[j] for j in strongest], [list(result._pair)] * bool(result._pair)
    known = {effect.name: effect for effect in effects}
    asked = [inputs] if isinstance(inputs, str) else list(inputs)
    is_pair = [isinstance(each, tuple | list) and str(each) not in known for each in asked]
    names = [str(each) for each, pair in zip(asked, is_pair, strict=True) if not pair]
    pairs = [list(map(str, each)) for each, pair in zip(asked, is_pair, strict=True) if pair]  # type: ignore[call-overload]
    twos = all(len(set(pair)) == len(pair) == 2 for pair in pairs)
    if not (asked and twos and set(names).union(*pairs) <= set(known)):
        raise ValueError(
            f"inputs is {asked!r:.300}. Choose some of {list(known)!r:.300}, or pairs."
        )
    return [known[name] for name in names], pairs


def _map(axes: Axes, found: Map, result: Comparison) -> None:
    """Drawn by the cell, since a side may go by ratios or by categories."""
    cells = [range(len(ticks)) for ticks in found.ticks]
    image: ScalarMappable
    if all(map(len, found.grids)):
        levels = MaxNLocator(14, steps=ROUND)
        image = axes.contourf(*cells, found.heights, locator=levels, cmap=PROBABILITY)
    else:
        image = axes.pcolormesh(*cells, found.heights, cmap=PROBABILITY)
    label = "prediction"
    if result.classes:
        label = f"probability of {_short(result.classes[found.shown])}"
    bar = axes.figure.colorbar(image, ticks=MaxNLocator(4, steps=ROUND), format="{x:.7g}")
    bar.set_label(label, parse_math=False)
    limits = {"xlim": axes.get_xlim(), "ylim": axes.get_ylim()}
    dots = np.unique(found.rows[:, :: 1 + found.rows.shape[1] // 2000], axis=1)
    dots = dots[:, (dots[0] < len(cells[0])) & (dots[1] < len(cells[1]))]  # not a rare category's
    axes.plot(*dots, "o", color=INK, ms=3, mew=0, alpha=0.5, clip_on=False)
    axes.set(**limits)
    axes.spines[:].set_position(("outward", 6))  # clear of the dots on the edges
    for k, axis in enumerate([axes.xaxis, axes.yaxis]):
        places, labels = _ticks(found.grids[k], found.ticks[k])
        letters = 1 + max(map(len, labels)) if axis is axes.xaxis else 4
        every = 1 + len(labels) * letters // 40
        axis.set_ticks(places[::every], labels[::every], parse_math=False)
        axis.set_label_text(_short(found.names[k], 30), parse_math=False)


def _ticks(grid: Array, ticks: list[str]) -> tuple[list[float], list[str]]:
    """Round numbers along a sweep, or else each cell's own label."""
    if not len(grid):
        return list(range(len(ticks))), [_short(tick, 16) for tick in ticks]
    by_ratios = grid[-1] - grid[-2] > 2 * (grid[1] - grid[0])
    digits = (1, 2, 3, 5) if grid[-1] < 20 * grid[0] else (1, 2, 5)
    locator = LogLocator(subs=digits, numticks=99) if by_ratios else MaxNLocator(7, steps=ROUND)
    values = [x for x in locator.tick_values(grid[0], grid[-1]) if grid[0] <= x <= grid[-1]]
    form = ",.12g" if grid[-1] >= 1e4 else ".12g"  # a year has no comma
    if by_ratios and (grid[0] < 1e-4 or grid[-1] > 1e7):
        form = ".0e"
    labels = [f"{x:{form}}".replace("-", "−") for x in values]
    return np.interp(values, grid, range(len(grid))).tolist(), labels


def _curves(axes: Axes, effect: Effect, pens: list[dict[str, Any]], line: str) -> None:
    for curve, pen in zip(effect.networks, pens, strict=True):
        axes.plot(effect.grid, curve, lw=1.3, **pen)
    if effect.line:
        axes.plot(effect.grid, effect.line, "--", color=INK, lw=1.5, label=line)
    if effect.kind == "dates":
        ticks = np.quantile(effect.grid, [0.2, 0.8]).tolist()
        axes.set_xticks(ticks, written("dates", ticks), size=8)
        return
    wide = not 0.1 < np.ptp(effect.grid) < 1e4  # then the ticks' labels are long
    axes.xaxis.set_major_locator(MaxNLocator(3 if wide else 4, steps=ROUND))
    if len(effect.grid) <= 3:
        axes.set_xticks(effect.grid)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:.7g}".replace("-", "−")))


def _categories(axes: Axes, effect: Effect, pens: list[dict[str, Any]], line: str) -> None:
    """Five dots and a dash for each category. Nothing joins them, as they have no order."""
    shown = np.argsort(effect.grid[:MOST_CATEGORIES])  # so that 1st comes before 2nd
    labels = [effect.grid[k] for k in shown]
    at = np.arange(len(labels))
    shifts = np.linspace(-0.2, 0.2, len(effect.networks))
    dots = np.take(effect.networks, shown, axis=1)
    for shift, heights, pen in zip(shifts, dots, pens, strict=True):
        axes.plot(at + shift, heights, "o", ms=4, mew=0, **pen)
    if effect.line:
        axes.hlines(
            np.take(effect.line, shown), at - 0.35, at + 0.35, color=INK, lw=1.5, label=line
        )
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    short = [_short(label, 12) for label in labels]
    axes.set_xticks(at, short, parse_math=False, **(slant if _slanted(effect) else {}))
    axes.set_xlim(-0.6, len(at) - 0.4)
    if len(labels) < len(effect.grid):
        axes.set_title(f"commonest {len(labels)} of {len(effect.grid)}", fontsize=10)


def _slanted(effect: Effect) -> bool:
    """Whether the categories' labels are too wide to stand side by side, in about 22 letters."""
    labels = effect.grid[:MOST_CATEGORIES]
    return isinstance(labels[0], str) and len(labels) * (max(map(len, labels)) + 1) > 22
