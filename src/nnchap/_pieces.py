"""Counting a ReLU network's linear pieces, where most of the work is to see through rounding."""

import numpy as np

from . import _checks as checks
from ._arrays import Array
from ._constants import TRACE
from .network import Network

ROUNDING = 1e-15  # the most that rounding moves a sum, as a share of the size of its terms
FAINT = 1e-12  # a bend this small, beside the curve's height, is rounding in what made the weights


class Traced(Network):
    """A trained network, in which spare kinks have left traces that differ between machines."""

    least = (0.0, 0.0)  # the narrowest piece and the smallest turn that count


def without_traces(network: Network, x: Array, y: Array) -> Network:
    """A copy of a network that was fitted to x and y, whose traces are not counted as pieces."""
    copy = Traced(network.weights, network.biases, network.activation)
    run, rise = float(np.ptp(x)), float(np.ptp(y))
    copy.least = TRACE * run, TRACE * rise / run
    return copy


def count(network: Network, a: float, b: float) -> int:
    least_width, least_turn = network.least if isinstance(network, Traced) else Traced.least
    with np.errstate(all="ignore"):  # a flat line meets 0 nowhere, and a far point overflows
        knots, *lines = _lines(network, a, b)
        wide = np.diff(knots) > least_width
        slope, intercept, slope_size = (part[wide] for part in lines)
        kinks, widths = knots[:-1][wide][1:], np.diff(knots)[wide]

        # Rounding the terms of a slope, or the heights that it joins, makes a small false turn.
        rise, run = slope[1:] * kinks, np.maximum(widths[:-1], widths[1:])
        terms = np.maximum(slope_size[:-1], slope_size[1:]) + (abs(rise) + abs(intercept[1:])) / run
        height = abs(rise + intercept[1:]).max(initial=0)
        doubt = ROUNDING * terms + FAINT * (abs(slope[1:]) + height / run)
        return 1 + int(np.sum(abs(np.diff(slope)) > doubt + least_turn))


def _lines(network: Network, a: float, b: float) -> tuple[Array, Array, Array, Array]:
    """Cut [a, b] where a neuron switches. Between two knots, every neuron is a straight line.

    Returns the knots and, for each stretch, the output's slope and intercept and the total size
    of the terms in that slope. No slope comes from subtracting heights, which would lose digits.
    """
    knots, blur = np.array([a, b]), np.zeros(2)  # blur: how far rounding may have moved a knot
    slope, intercept = np.ones((1, 1)), np.zeros((1, 1))  # [stretch, neuron], at first x itself
    for k, (W, bias) in enumerate(zip(network.weights, network.biases, strict=True), start=1):
        slope_size, intercept_size = abs(slope) @ abs(W.T), abs(intercept) @ abs(W.T) + abs(bias)
        slope, intercept = slope @ W.T, intercept @ W.T + bias
        slope[abs(slope) <= ROUNDING * slope_size] = 0
        if k == len(network.weights):
            break

        zero = -intercept / slope
        inside = (knots[:-1, None] < zero) & (zero < knots[1:, None])
        kinks = zero[inside]
        reach = abs(zero) + abs(knots[1:-1]).max(initial=0)  # intercepts come from earlier kinks
        own = ROUNDING * (intercept_size + reach * slope_size)[inside] / abs(slope[inside])
        blur = np.append(blur, own + np.interp(kinks, knots, blur))
        before, order = knots, np.argsort(np.append(knots, kinks), kind="stable")
        knots, blur = np.append(knots, kinks)[order], blur[order]

        # Knots within each other's blur are one kink, found twice.
        (wide,) = np.nonzero(np.diff(knots) > blur[:-1] + blur[1:])
        checks.room(len(wide), len(bias), "neurons", "a shorter interval")
        middle = knots[wide] / 2 + knots[wide + 1] / 2
        knots, blur = np.r_[a, knots[wide[1:]], b], np.r_[0, blur[wide[1:]], 0]
        parent = np.searchsorted(before[1:-1], middle)
        slope, intercept = slope[parent], intercept[parent]
        on = slope * middle[:, None] + intercept > 0  # the ReLU
        slope, intercept = slope * on, intercept * on
    return knots, slope[:, 0], intercept[:, 0], slope_size[:, 0]
