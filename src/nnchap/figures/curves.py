"""Functions of one input: targets in grey, networks in red."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from .._arrays import Array
from ..activations import ACTIVATIONS
from ..fitting.fit import Fit
from ..network import Network
from .style import BLUE, GREY, RED, Picture, blank, legend_below, styled


def against_target(axes: Axes, x: Array, target: Array, output: Array) -> None:
    axes.plot(x, target, color=GREY, lw=4, alpha=0.6, label="target")
    axes.plot(x, output, color=RED, lw=1.5, label="network")


def against_data(axes: Axes, fit: Fit) -> None:
    x = np.linspace(fit.X.min(), fit.X.max(), 500)
    axes.plot(fit.X[:, 0], fit.y, "o", color=GREY, ms=3.5, mew=0, alpha=0.8, label="data")
    axes.plot(x, fit.network(x), color=RED, label="fit")
    axes.set(xlabel="$x$", ylabel="$y$")


@styled
def activations() -> Picture:
    """The four activations."""
    figure = blank(3.6)
    z = np.linspace(-4, 4, 201)
    panels = figure.subplots(2, 2, sharex=True)
    titles = ["identity", "logistic (sigmoid)", "tanh", "ReLU"]
    for axes, title, g in zip(panels.flat, titles, ACTIVATIONS.values(), strict=True):
        axes.axhline(0, color=GREY, lw=0.6)
        axes.plot(z, g.g(z), color=RED)
        axes.set(title=title, xticks=[-4, 0, 4])
        axes.locator_params(axis="y", nbins=3, integer=True)
    for k in (0, 1):
        panels[1, k].set_xlabel("$z$")
        panels[k, 0].set_ylabel("$g(z)$")
    return figure


@styled
def regressions(fits: Mapping[str, Fit]) -> Picture:
    """Fits to one input, side by side, each under its title."""
    figure = blank(2.8)
    for k, (title, fit) in enumerate(fits.items(), start=1):
        axes = figure.add_subplot(1, len(fits), k, title=title)
        against_data(axes, fit)
    legend_below(figure)
    return figure


@styled
def compare_widths(fits: Sequence[Fit]) -> Picture:
    """Figure 9.4: a panel for each fit, titled with its width and its error."""
    figure = blank(0.8 + 1.6 * len(fits))
    panels = figure.subplots(len(fits), sharex=True, sharey=True, squeeze=False)[:, 0]
    for axes, fit in zip(panels, fits, strict=True):
        order = np.argsort(fit.X[:, 0])
        against_target(axes, fit.X[order, 0], fit.y[order], fit.predict(fit.X[order]))
        width = len(fit.network.biases[0])
        axes.set(title=f"{width} hidden neurons: mean squared error {fit.mse:.4f}", ylabel="$y$")
    panels[-1].set_xlabel("$x$")
    legend_below(figure)
    return figure


@styled
def hinges(f: Callable[[Array], Array], network: Network, a: float, b: float) -> Picture:
    """Each neuron's share of a ReLU network, and below them their sum against f."""
    figure = blank(4.8)
    top, bottom = figure.subplots(2, sharex=True)
    x = np.linspace(a, b, 601)
    knots = -network.biases[0] / network.weights[0][:, 0]
    top.plot(x, network.hidden(x) * network.weights[1][0], color=BLUE, lw=1.4)
    top.plot(knots, 0 * knots, "o", color=BLUE, ms=5)
    top.set(title="Each neuron adds one hinge", ylabel="contribution")
    against_target(bottom, x, f(x), network(x))
    bottom.plot([*knots, b], network([*knots, b]), "o", color=RED, ms=5)
    bottom.set(title="The hinges, plus the output bias", xlabel="$x$", ylabel="$y$")
    legend_below(figure)
    return figure


@styled
def misses(cases: Mapping[str, tuple[Array, Array, Array]]) -> Picture:
    """A titled panel for each (x, target, network output)."""
    figure = blank(0.5 + 2.0 * len(cases))
    for k, (title, case) in enumerate(cases.items(), start=1):
        axes = figure.add_subplot(len(cases), 1, k, title=title, xlabel="$x$", ylabel="$y$")
        against_target(axes, *case)
    legend_below(figure)
    return figure
