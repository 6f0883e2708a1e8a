"""Summaries of training: one run, or many seeds."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator, PercentFormatter
from numpy.typing import ArrayLike

from .._arrays import Array
from .style import BLUE, GREEN, GREY, ORANGE, RED, Picture, blank, legend_below, styled

SERIES = [(RED, "o", "-"), (BLUE, "s", "--"), (GREEN, "^", "-."), (ORANGE, "D", "-")]


def losses(axes: Axes, histories: Mapping[str, Array]) -> None:
    for (name, history), (colour, _, dashes) in zip(histories.items(), cycle(SERIES)):
        axes.plot(np.maximum(history, 1e-16), dashes, color=colour, label=name)
    axes.set(xlabel="step", ylabel="loss", yscale="log")
    axes.locator_params(axis="x", nbins=5, integer=True)
    axes.yaxis.set_minor_locator(NullLocator())
    low, high = np.log10(axes.get_ylim())
    axes.set_ylim(10 ** np.floor(low), 10 ** np.ceil(high))


@styled
def loss_curve(histories: Mapping[str, Array]) -> Picture:
    """The loss against the step, for each named run."""
    figure = blank(2.9)
    losses(figure.subplots(), histories)
    legend_below(figure)
    return figure


@styled
def success_rates(rates: Mapping[int, tuple[float, float, float]]) -> Picture:
    """For each width, a proportion and its interval, given as (estimate, low, high)."""
    figure = blank(2.6)
    axes = figure.subplots()
    estimate, low, high = np.transpose(list(rates.values()))
    axes.vlines(list(rates), low, high, color=RED)
    axes.plot(list(rates), estimate, "o", color=RED, ms=5)
    axes.set(xlabel="hidden width", ylabel="seeds that solve XOR", xticks=list(rates))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.3)
    return figure


def quartiles(axes: Axes, x: Sequence[int], errors: Mapping[str, ArrayLike]) -> None:
    """Each table's median and middle half, on a log axis. A table has a row for each x."""
    for k, (name, table) in enumerate(errors.items()):
        colour, marker, dashes = SERIES[k % len(SERIES)]
        low, middle, high = np.quantile(np.reshape(table, (len(x), -1)), [0.25, 0.5, 0.75], axis=1)
        shift = 0.015 * (k - (len(errors) - 1) / 2)  # so that no bar is hidden
        aside = (max(x) / max(1, min(x))) ** shift
        axes.vlines(np.multiply(x, aside), low, high, color=colour, lw=1.2)
        axes.plot(np.multiply(x, aside), middle, marker + dashes, color=colour, ms=5, label=name)
    axes.set(xscale="log", yscale="log")
    axes.set_xticks(x, [f"{count:,}" for count in x])
    axes.grid(axis="y", alpha=0.3)


def _enough_ticks(axes: Axes) -> None:
    bottom, top = axes.get_ylim()
    if top < 100 * bottom:  # powers of ten alone could leave a single tick
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if top > 5 * bottom else "all"))
        axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()


@styled
def error_against_width(
    widths: Sequence[int], errors: Mapping[str, ArrayLike], noise: float = 0
) -> Picture:
    """Errors with a row for each width and a column for each seed: median and middle half."""
    figure = blank(3.7)
    axes = figure.subplots()
    quartiles(axes, widths, errors)
    if noise:
        axes.axhline(noise, color=GREY, ls=":", label="variance of the noise")
    axes.set(xlabel="hidden width", ylabel="mean squared error")
    _enough_ticks(axes)
    legend_below(figure, columns=2)
    return figure


@styled
def contests(panels: Mapping[str, tuple[str, Sequence[int], Mapping[str, ArrayLike]]]) -> Picture:
    """A panel for each target of variance 1, and in it each model's median and middle half.

    A panel is given as what is counted, the counts, and each model's errors, with a row for each
    count and a column for each seed. Colours follow the order of the models.
    """
    figure = blank(3.6)
    row = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, (counted, counts, errors)) in zip(row, panels.items(), strict=True):
        quartiles(axes, counts, errors)
        axes.axhline(1, color=GREY, ls=":", label="guessing the mean")
        axes.set(xlabel=counted, title=title)
        _enough_ticks(axes)
    row[0].set_ylabel("error on new points")
    legend_below(figure, columns=2)
    return figure
