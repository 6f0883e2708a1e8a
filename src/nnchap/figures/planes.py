"""Two classes in a plane, and the lines that do or do not part them."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from .._arrays import Array
from ..datasets import xor
from ..fitting.fit import Fit
from .style import BLUE, INK, ORANGE, PROBABILITY, RED, Picture, blank, legend_below, styled

Span = tuple[float, float]
SQUARE = (-0.4, 1.4)


def frame(axes: Axes, title: str, symbol: str = "x", span: Span = SQUARE) -> None:
    axes.set(xlim=span, ylim=span, xticks=[0, 1], yticks=[0, 1], aspect="equal", title=title)
    axes.set_xlabel(f"${symbol}_1$", labelpad=-8)
    axes.set_ylabel(f"${symbol}_2$", labelpad=0, rotation=0)
    axes.spines[:].set_visible(True)


def points(axes: Axes, X: Array, y: Array, size: float | None = None) -> None:
    """Class 0 as blue circles and class 1 as orange triangles."""
    size = size or (110 if len(y) < 10 else 30)
    for label, (marker, colour) in enumerate([("o", BLUE), ("^", ORANGE)]):
        x1, x2 = X[y == label].T
        axes.scatter(
            x1, x2, size, colour, marker=marker, ec=INK, lw=0.7, zorder=3, label=f"class {label}"
        )


def shade(
    axes: Axes, f: Callable[[Array], Array], across: Span = SQUARE, up: Span = SQUARE
) -> AxesImage:
    """f over the plane, on a fixed scale from 0 to 1."""
    x1, x2 = np.meshgrid(np.linspace(*across, 241), np.linspace(*up, 241))
    values = f(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    return axes.imshow(values, PROBABILITY, vmin=0, vmax=1, origin="lower", extent=(*across, *up))


def boundary(axes: Axes, w: Array, b: float) -> None:
    """The line w·x + b = 0, dashed."""
    if length := np.hypot(*w):
        nearest, along = -b * w / length**2, np.array([-w[1], w[0]]) / length
        x1, x2 = np.transpose([nearest - 9 * along, nearest + 9 * along])
        axes.plot(x1, x2, "--", color=INK, lw=1.4, scalex=False, scaley=False)


@styled
def single_neuron(fit: Fit) -> Picture:
    """Figure 9.2: the points, and the probability that a fitted neuron gives over the plane."""
    figure = blank(2.75, square=True)
    left, right = figure.subplots(1, 2)
    image = shade(right, fit.network)
    for axes, title in [(left, "The data"), (right, "Logistic regression")]:
        points(axes, fit.X, fit.y)
        frame(axes, title)
    values = np.asarray(image.get_array())
    if np.ptp(values) < 1e-9:
        right.text(0.5, 0.5, f"{values.mean():.3f}\neverywhere", ha="center", va="center")
    figure.colorbar(image, label="probability of 1", ticks=[0, 0.5, 1], shrink=0.8)
    legend_below(figure)
    return figure


@styled
def gallery(lines: Mapping[tuple[int, ...], tuple[float, float, float] | None]) -> Picture:
    """Sixteen labellings of the square's corners, each with its line (w1, w2, b) if it has one."""
    figure = blank(6.0)
    for axes, (labels, line) in zip(figure.subplots(4, 4).flat, lines.items(), strict=True):
        title = "".join(map(str, labels))
        if line is None:
            axes.spines[:].set(color=RED, linewidth=2.5)
            axes.text(0.5, 0.5, "no line", ha="center", va="center", color=RED, weight="bold")
        else:
            w, b = np.array(line[:2], dtype=float), line[2]
            shade(axes, lambda X, w=w, b=b: np.where(X @ w + b > 0, 0.75, 0.25))  # type: ignore[misc]
            boundary(axes, w, b)
        points(axes, xor()[0], np.array(labels), size=60)
        frame(axes, title)
        axes.set(xticks=[], yticks=[], xlabel="", ylabel="")
    legend_below(figure)
    return figure


@styled
def hidden_space(fit: Fit) -> Picture:
    """Figure 9.3: the XOR points before and after a hidden layer of two neurons."""
    H = fit.network.hidden(fit.X)
    if H.shape != (4, 2):
        raise ValueError(f"fit has hidden values of shape {H.shape}. Pass fit_xor(width=2).")
    figure = blank(3.3, square=True)
    left, right = figure.subplots(1, 2)
    points(left, fit.X, fit.y)
    points(right, H, fit.y)
    boundary(right, fit.network.weights[-1][0], fit.network.biases[-1][0])
    right.lines[0].set_label("output = ½")

    for i, (x, h) in enumerate(zip(fit.X, H, strict=True)):
        name = f"({x[0]:g},{x[1]:g})"
        left.annotate(name, x, (0, 11 if x[1] else -19), textcoords="offset points", ha="center")
        twins = np.flatnonzero(np.hypot(*(H - h).T) < 0.08)
        offset = (-4, -19) if h[0] > 0.5 else (-8, -19)
        if len(twins) > 1:  # on one spot: a hollow marker round the solid one, and a label each
            offset = (-10, 24) if i == twins[0] else (28, 10)
            if i != twins[0]:
                marker, colour = ("^", ORANGE) if fit.y[i] else ("o", BLUE)
                right.scatter(*h, 420, marker=marker, fc="none", ec=colour, lw=1.5)
        right.annotate(name, h, offset, textcoords="offset points", ha="center")
    frame(left, "Input space")
    frame(right, "Hidden space", "h", (-0.4, 1.55))
    legend_below(figure)
    return figure
