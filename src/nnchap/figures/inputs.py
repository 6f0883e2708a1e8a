"""Comparisons as the number of inputs, or of rows, grows."""

from collections.abc import Mapping, Sequence

from numpy.typing import ArrayLike

from .charts import bands
from .style import GREY, Picture, blank, legend_below, styled


@styled
def contests(panels: Mapping[str, tuple[str, Sequence[int], Mapping[str, ArrayLike]]]) -> Picture:
    """A panel for each target of variance 1, and in it each model's median and middle half.

    A panel is given as what is counted, the counts, and each model's errors, with a row for each
    count and a column for each seed. Colours follow the order of the models.
    """
    figure = blank(3.9)
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, (counted, counts, errors)) in zip(row, panels.items(), strict=True):
        bands(axes, counts, errors)
        axes.axhline(1, color=GREY, ls=":", label="guessing the mean")
        axes.set(xscale="log", yscale="log", xlabel=counted, title=title)
        axes.set_xticks(counts, [f"{count:,}" for count in counts])
        axes.minorticks_off()
        axes.grid(axis="y", alpha=0.3)
    row[0].set_ylabel("mean squared error on new points")
    legend_below(figure, columns=2)
    return figure
