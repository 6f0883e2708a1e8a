"""count_pieces gives the right number in any units, at any offset and on any interval."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnchap import Network, count_pieces, fit_deep, interpolant, sawtooth

many = settings(max_examples=100)
seeds = st.integers(0, 10_000)


def sizes(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


def in_units(network, x_unit=1.0, x_origin=0.0, y_unit=1.0, y_origin=0.0):
    """The same shape, with x = 0 moved to x_origin and x = 1 to x_origin + x_unit."""
    W, b = list(network.weights), list(network.biases)
    W[0], b[0] = W[0] / x_unit, b[0] - W[0][:, 0] * x_origin / x_unit
    W[-1], b[-1] = W[-1] * y_unit, b[-1] * y_unit + y_origin
    return Network(W, b, "relu")


def random_network(seed):
    random = np.random.default_rng(seed)
    widths = [1, *random.integers(1, 6, size=random.integers(1, 5)), 1]
    weights = [random.normal(size=(m, n)) for n, m in pairwise(widths)]
    return Network(weights, [random.normal(size=m) for m in widths[1:]], "relu")


def exact_count(network, a, b):
    """From heights at the knots, in fractions, so that nothing is rounded."""
    exact = np.vectorize(Fraction, otypes=[object])

    def z(knots, depth):
        h = knots[:, None]
        for W, bias in zip(network.weights[:depth], network.biases, strict=False):
            sums = h @ exact(W.T) + exact(bias)
            h = np.maximum(sums, 0)
        return sums

    knots = exact([float(a), float(b)])
    for depth in range(1, len(network.weights)):
        s = z(knots, depth)
        i, j = np.nonzero(s[:-1] * s[1:] < 0)
        knots = np.union1d(knots, knots[i] + np.diff(knots)[i] * s[i, j] / (s[i, j] - s[i + 1, j]))
    slopes = np.diff(z(knots, len(network.weights))[:, 0]) / np.diff(knots)
    return 1 + np.count_nonzero(np.diff(slopes))


def hinges(knots, turns, bias=0):
    return Network([[[1]] * len(knots), [turns]], [np.negative(knots), [bias]], "relu")


CANCELLING = Network([[[0.1], [0.3], [0.7]], [[3, 6, -3]]], [[-0.03, -0.09, -0.21], [0]], "relu")


@pytest.mark.parametrize(
    ("network", "a", "b", "pieces"),
    [
        (sawtooth(4), 0, 0.5, 8),
        (sawtooth(10), 0.5 - 1e-13, 0.5 + 1e-13, 2),
        (sawtooth(10), 0.3, np.nextafter(0.3, 1), 1),
        (sawtooth(10), -1e-300, 1e-300, 2),
        (sawtooth(10), -1.7e308, 1.7e308, 1026),
        (CANCELLING, -1e30, 1e30, 1),
        # A steep step is a piece, and hides no ordinary kink.
        (hinges([0.5, 0.5 + 1e-12], [1e12, -1e12], 1e6), 0, 1, 3),
        (hinges([0.2, 0.5, 0.5 + 1e-9, 0.8], [1, 1e9, -1e9, 1]), 0, 1, 5),
        # So is a faint kink, or a sliver, that was built by hand.
        (hinges([0.5, 0.7], [1, 1e-10]), 0, 1, 3),
        (hinges([1e-10, 0.5, 0.5 + 1e-10, 1 - 1e-10], [1, 1, -1, 1]), 0, 1, 5),
    ],
)
def test_the_functions_pieces_inside_the_interval_are_counted(network, a, b, pieces):
    assert count_pieces(network, a, b) == pieces


@pytest.mark.parametrize(
    ("f", "a", "b", "width", "pieces"),
    [
        (lambda v: v * v + 1e6, 0, 1, 1000, 1000),
        (lambda v: abs(v - 0.5) + 1e-4 * v * v, 0, 1, 1000, 1000),
        (lambda v: v * v + 1e6 * v, 0, 1, 1000, 1000),
        (lambda v: (v - 1e6) ** 2, 1e6, 1e6 + 1, 1000, 1000),
        (lambda v: v * v, -1e-100, 1e-100, 1000, 1000),
        (np.exp, 0, 15, 1000, 1000),
        (lambda c: 1.8 * (c + 273.15) - 491.67, -1, 1, 2, 1),
        (lambda c: (c + 273.15) - 273.15, 0, 1, 100, 1),
        (lambda v: (v + abs(v - 0.3) - 0.3) / 2, 0, 1, 100, 2),
    ],
)
def test_a_faint_curve_makes_kinks_but_rounding_inside_f_does_not(f, a, b, width, pieces):
    assert count_pieces(interpolant(f, a, b, width), a, b) == pieces


@many
@given(sizes(-6, 6), sizes(-3, 9), st.floats(-1e6, 1e6), st.integers(1, 300))
def test_an_interpolant_of_a_line_has_one_piece(slope, offset, a, width):
    for f in [lambda v: slope * v - offset, lambda v: slope * v - slope * a]:
        assert count_pieces(interpolant(f, a, a + 1, width), a, a + 1) == 1


@many
@given(st.integers(2, 10), sizes(-100, 100), st.floats(-1e8, 1e8), sizes(-100, 100), sizes(0, 12))
def test_the_sawtooth_has_its_pieces_in_any_units(depth, x_unit, shift, y_unit, lift):
    a = shift * x_unit
    network = in_units(sawtooth(depth), x_unit, a, y_unit, lift * y_unit)
    assert count_pieces(network, a, a + x_unit) == 2**depth
    assert count_pieces(network, a - 1e9 * x_unit, a + 1e9 * x_unit) == 2**depth + 2


@many
@given(seeds, st.sampled_from([0, -0.5, -0.3, -1]))
def test_a_kink_that_rounding_splits_is_one_kink(seed, a):
    network = in_units(sawtooth(8), x_origin=a)
    for k, scale in enumerate(np.random.default_rng(seed).uniform(0.1, 10, (8, 2))):
        network.weights[k] *= scale[:, None]  # relu(c z) / c is relu(z)
        network.biases[k] *= scale
        network.weights[k + 1] /= scale
    assert count_pieces(network, a, a + 1) == 256


@many
@given(seeds, sizes(0, 200), sizes(-50, 50), sizes(-50, 50))
def test_random_networks_agree_with_exact_arithmetic(seed, end, x_unit, y_unit):
    network = in_units(random_network(seed), x_unit=x_unit, y_unit=y_unit)
    a, b = -end * x_unit, end * x_unit
    assert count_pieces(network, a, b) == exact_count(network, a, b)


@pytest.mark.parametrize(("x_unit", "y_unit", "lift"), [(1, 1, 0), (2**20, 2**-20, 0), (1, 1, 1e6)])
def test_what_training_leaves_of_a_kink_is_not_counted(x_unit, y_unit, lift):
    x = np.linspace(0, 1, 200)
    fit = fit_deep(x_unit * x, y_unit * sawtooth(2)(x) + lift, width=4, depth=2, seed=4)
    assert count_pieces(fit.network, 0, x_unit) == 3
