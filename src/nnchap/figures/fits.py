"""The picture that a Fit draws of itself."""

import numpy as np
from matplotlib.axes import Axes

from .._arrays import spreads
from ..fitting.fit import Fit
from . import planes
from .charts import losses
from .curves import against_data
from .style import BLUE, GREY, ORANGE, RED, Picture, blank, styled


@styled
def summary(fit: Fit) -> Picture:
    """A curve for one input, a map for two classes in a plane, or else the outputs against y."""
    inputs, numeric = fit.X.shape[1], not any(each.levels for each in fit._design.inputs)
    figure = blank(4.8)
    top, bottom = figure.subplots(2, height_ratios=[2.2, 1])
    if numeric and (inputs == 1 or (inputs == 2 and fit.classes)):
        (against_data if inputs == 1 else _map)(top, fit)
        names = fit._design.labels if fit._design.named else []
        for axis, name in zip([top.xaxis, top.yaxis], names, strict=False):
            axis.set_label_text(_short(name, 50), parse_math=False)
    else:
        (_probabilities if fit.classes else _against_fitted)(top, fit)
    if fit.classes and inputs == 1 and numeric:
        top.set_ylabel(_probability_of(fit), parse_math=False)
    legend = top.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    for k, text in enumerate(legend.get_texts()):
        if fit.classes and text.get_text().startswith("class"):
            text.set(text=f"class {_short(fit.classes[k])}", parse_math=False)
    losses(bottom, {"loss": fit.history})
    return figure


def _map(axes: Axes, fit: Fit) -> None:
    margin = 0.2 * np.where(spreads(fit.X), spreads(fit.X), 1)
    across, up = zip(fit.X.min(axis=0) - margin, fit.X.max(axis=0) + margin, strict=True)
    image = planes.shade(axes, fit.network, across, up)
    bar = axes.figure.colorbar(image, ticks=[0, 0.5, 1], shrink=0.8)
    bar.set_label(_probability_of(fit), parse_math=False)
    planes.points(axes, fit.X, fit.y)
    axes.set(xlabel="$x_1$", ylabel="$x_2$", aspect="auto")


def _against_fitted(axes: Axes, fit: Fit) -> None:
    axes.plot(fit.network(fit.X), fit.y, "o", color=GREY, ms=3.5, mew=0, label="data")
    axes.plot(*[[fit.y.min(), fit.y.max()]] * 2, color=RED, label="perfect fit")
    axes.set(xlabel="fitted", ylabel="$y$")
    axes.locator_params(axis="x", nbins=4)  # room for prices


def _probabilities(axes: Axes, fit: Fit) -> None:
    """A histogram for each class. A good classifier sends them to opposite ends."""
    p = fit.network(fit.X)
    each = [p[fit.y == 0], p[fit.y == 1]]
    axes.hist(each, bins=11, range=(0, 1), color=[BLUE, ORANGE], label=["class 0", "class 1"])
    axes.set_xlabel(f"fitted {_probability_of(fit)}", parse_math=False)
    axes.set_ylabel("points")


def _probability_of(fit: Fit) -> str:
    return f"probability of class {_short(fit.classes[1])}" if fit.classes else ""


def _short(name: object, most: int = 22) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    text, end = str(name), most // 3
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"
