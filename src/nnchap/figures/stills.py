"""The pictures that stand in for the labs in print and where JavaScript is off."""

from collections.abc import Callable, Sequence

import numpy as np

from .._arrays import Array
from ..constructions import count_pieces
from ..datasets import xor
from ..fitting.fit import Fit
from ..network import Network
from . import planes
from .curves import against_data, against_target
from .style import BLUE, GREY, INK, RED, Picture, blank, legend_below, styled


@styled
def neuron(network: Network, labels: Sequence[int] | None) -> Picture:
    figure = blank(3.4, square=True)
    axes = figure.subplots()
    (w,), (b,) = network.weights[0], network.biases[0]
    image = planes.shade(axes, network)
    image.set_clim({"sigmoid": (0, 1), "tanh": (-1, 1)}.get(network.output, (-4, 4)))
    planes.boundary(axes, w, b)
    planes.frame(axes, f"$a$ = {network.output}$({w[0]:g}x_1 {w[1]:+g}x_2 {b:+g})$")
    clipped = {"relu": "max", "identity": "both"}.get(network.output, "neither")
    key = figure.colorbar(image, label="output $a$", shrink=0.8, extend=clipped)
    if network.output == "relu":
        key.ax.set_ylim(0, 4)
    if labels:
        planes.points(axes, xor()[0], np.array(labels))
        legend_below(figure)
    return figure


@styled
def folded_plane(fit: Fit) -> Picture:
    """The input space and, at width 2, the hidden space with the input grid carried into it."""
    figure = blank(3.3, square=True)
    flat = len(fit.network.biases[0]) == 2
    left, *others = figure.subplots(1, 1 + flat, squeeze=False)[0]
    planes.shade(left, fit.network)
    planes.points(left, fit.X, fit.y)
    planes.frame(left, "Input space")
    along = np.linspace(*planes.SQUARE, 100)
    rules = [np.column_stack([along, np.full(100, at)]) for at in along[::11]]
    for line in rules + [rule[:, ::-1] for rule in rules]:
        left.plot(*line.T, color=GREY, lw=0.6)
        for right in others:
            right.plot(*fit.network.hidden(line).T, color=GREY, lw=0.6)
    for right in others:
        planes.points(right, fit.network.hidden(fit.X), fit.y)
        planes.boundary(right, fit.network.weights[1][0], fit.network.biases[1][0])
        planes.frame(right, "Hidden space", "h", (-0.2, 1.2))
    legend_below(figure)
    return figure


@styled
def curve(fit: Fit) -> Picture:
    figure = blank(2.9)
    axes = figure.subplots()
    against_data(axes, fit)
    axes.set_title(f"{len(fit.network.biases[0])} hidden neurons: mean squared error {fit.mse:.2g}")
    legend_below(figure)
    return figure


@styled
def overfitting(fit: Fit, steps: Array, training: Array, held_out: Array) -> Picture:
    """Both errors at some steps of a run, beside the fit at which it was stopped."""
    figure = blank(2.9)
    errors, curve = figure.subplots(1, 2)
    best = held_out.argmin()
    along = np.log10(steps + 1)  # most of the change comes early
    errors.plot(along, training, color=RED, label="training")
    errors.plot(along, held_out, "--", color=BLUE, label="held out")
    errors.plot(along[best], held_out[best], "o", color=BLUE, label="lowest")
    errors.set_xticks(np.log10([1, 11, 101]), ["0", "10", "100"])
    top = np.clip(1.1 * held_out[best:].max(), 2.2 * held_out[best], 5 * held_out[best])
    errors.set(title="Mean squared error", xlabel="step", ylim=(0, max(top, 0.02 * held_out[0])))
    against_data(curve, fit)
    curve.lines[-1].set_label("_fit")  # red is in the legend already
    curve.set_title(f"The fit at step {len(fit.history) - 1}")
    legend_below(figure, 4)
    return figure


@styled
def built(
    x: Array, target: Array, network: Network, knots: Array, rival: Network | None
) -> Picture:
    """A network made by hand, with its handles and its worst error. The last knot is the end."""
    figure = blank(2.9)
    axes = figure.subplots()
    output = network(x)
    against_target(axes, x, target, output)
    axes.plot(knots[:-1], network(knots)[:-1], "o", x[-1], output[-1], "s", color=RED)
    if rival:
        axes.plot(x, rival(x), "--", color=BLUE, lw=1.4, label="rival")
    errors = abs(output - target).round(9)  # so that rounding cannot choose between equal errors
    i = errors.argmax()
    axes.plot(x[[i, i]], [output[i], target[i]], "_-", color=INK, label="worst error")
    neurons = f"{len(knots) - 1} neuron{'' if len(knots) == 2 else 's'}"
    axes.set(title=f"{neurons}: worst error {errors[i]:.3g}", xlabel="$x$", ylabel="$y$")
    legend_below(figure, 4)
    return figure


@styled
def deep_and_shallow(target: Network, deep: Network, shallow: Network) -> Picture:
    figure = blank(2.7)
    x = np.linspace(0, 1, 1025)
    panels = figure.subplots(1, 2, sharey=True)
    for axes, name, network in zip(panels, ["Deep", "Shallow"], [deep, shallow], strict=True):
        against_target(axes, x, target(x), network(x))
        axes.set(title=f"{name}: {count_pieces(network)} pieces", xlabel="$x$", ylim=(-0.15, 1.15))
    panels[0].set(ylabel="$y$", yticks=[0, 1])
    legend_below(figure)
    return figure


@styled
def surface(
    target: Callable[[Array, Array], Array], network: Network, reach: float, title: str
) -> Picture:
    """A target, a network with each neuron's line, and their difference, on one scale."""
    figure = blank(2.3, square=True)
    span = (-reach, reach)
    maps: dict[str, Callable[[Array], Array]] = {
        "Target": lambda X: target(*X.T),
        "Network": network,
        "Error": lambda X: network(X) - target(*X.T),
    }
    panels = figure.subplots(1, 3, sharey=True)
    for axes, (name, f) in zip(panels, maps.items(), strict=True):
        image = planes.shade(axes, f, span, span)
        image.set_clim(-2, 2)
        planes.frame(axes, name, span=span)
        axes.set(xticks=span, yticks=span)
        axes.label_outer()
    for w, b in zip(network.weights[0], network.biases[0], strict=True):
        planes.boundary(panels[1], w, b)
    figure.colorbar(image, ticks=[-2, 0, 2], shrink=0.8)
    figure.suptitle(title, fontsize="medium")
    return figure
