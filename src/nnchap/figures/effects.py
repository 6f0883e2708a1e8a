"""The picture that a Comparison draws: what each input does."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..fitting.compare import Comparison, Effect
from .fits import _short
from .style import INK, RED, Picture, blank, legend_below, styled

NETWORKS = "each fold's network"
ROUND = [1, 2, 5, 10]  # steps between ticks
MOST_PANELS = 12
MOST_CATEGORIES = 8  # more labels would overlap


@styled
def panels(
    result: Comparison, inputs: Iterable[Hashable] | None = None, most: int = MOST_PANELS
) -> Picture:
    """A panel for each input, all on one scale, so that their heights can be compared."""
    shown = _strongest(result.effects, most) if inputs is None else _named(result.effects, inputs)
    columns = min(2, len(shown))
    rows = math.ceil(len(shown) / columns)
    slanted = {k // columns for k, effect in enumerate(shown) if _slanted(effect)}
    figure = blank(max(3.4, 0.8 + 1.65 * rows) + 0.55 * len(slanted))
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    line = "logistic regression" if result.classes else "linear regression"
    for axes, effect in zip(grid, shown, strict=False):
        (_categories if isinstance(effect.grid[0], str) else _curves)(axes, effect, line)
        axes.set_xlabel(_short(effect.name, 48 // columns), parse_math=False)
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=ROUND))
    for axes in grid[len(shown) :]:
        axes.remove()

    target = _short(result.target, 20 if result.classes else 30)
    title = f"Mean predicted {target}"
    if result.classes:
        title = f"Probability of {target} = {_short(result.classes[1], 14)}"
    if inputs is None and len(shown) < len(result.effects):
        title += f"\n(the {len(shown)} of {len(result.effects):,} inputs that move it most)"
    figure.suptitle(title, fontsize=11.5, parse_math=False)
    legend_below(figure, columns=2)
    return figure


def _strongest(effects: list[Effect], most: int) -> list[Effect]:
    """In the table's order, the inputs that move the networks or the line furthest."""
    reach = [max(np.ptp(np.mean(e.networks, axis=0)), np.ptp(e.line)) for e in effects]
    return [effects[j] for j in sorted(np.argsort(reach, kind="stable")[-most:])]


def _named(effects: list[Effect], inputs: Iterable[Hashable]) -> list[Effect]:
    known = {effect.name: effect for effect in effects}
    names = [inputs] if isinstance(inputs, str) else [str(name) for name in inputs]
    if not names or not set(names) <= set(known):
        raise ValueError(f"inputs is {names!r:.300}. Choose some of {list(known)!r:.300}.")
    return [known[name] for name in names]


def _curves(axes: Axes, effect: Effect, line: str) -> None:
    for curve in effect.networks:
        axes.plot(effect.grid, curve, color=RED, lw=1.2, alpha=0.7, label=NETWORKS)
    axes.plot(effect.grid, effect.line, "--", color=INK, lw=1.5, label=line)
    wide = not 0.1 < np.ptp(effect.grid) < 1e4  # then the ticks' labels are long
    axes.xaxis.set_major_locator(MaxNLocator(3 if wide else 4, steps=ROUND))
    if len(effect.grid) <= 3:
        axes.set_xticks(effect.grid)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:.7g}".replace("-", "−")))


def _categories(axes: Axes, effect: Effect, line: str) -> None:
    """Five dots and a dash for each category. Nothing joins them, as they have no order."""
    shown = np.argsort(effect.grid[:MOST_CATEGORIES])  # so that 1st comes before 2nd
    labels = [effect.grid[k] for k in shown]
    at = np.arange(len(labels))
    shifts = np.linspace(-0.2, 0.2, len(effect.networks))
    dots = np.take(effect.networks, shown, axis=1)
    for shift, heights in zip(shifts, dots, strict=True):
        axes.plot(at + shift, heights, "o", color=RED, ms=4, mew=0, alpha=0.7, label=NETWORKS)
    axes.hlines(np.take(effect.line, shown), at - 0.35, at + 0.35, color=INK, lw=1.5, label=line)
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
