"""A network's fit depends on its start, so fit_network may try more than one, and keep the best."""

from collections.abc import Sequence

import numpy as np

from .. import starts
from .._arrays import Array
from ..losses import SQUARED_ERROR, Loss
from ..network import Network
from ..stream import Stream
from ..table.design import Design
from ..training import linearize
from .diagnosis import wild_rows
from .penalty import FIRST_DECAY, FIRST_HOLD, STEPS, TINY, Trained, descend, left_over, regress

WEAK_DECAY = 0.001  # lets almost any pattern through
LITTLE = 0.9  # a fit that leaves this share of the constant's loss has found little
CLEAR_GAIN = 0.001  # the second try must be better by this share, so that rounding breaks no tie
STRICTNESS = 3  # with the usual 2, a few rows of noise in several columns are often fitted
SMALL = 1e-4  # tanh(t) is t to eight digits for a t of this size
TRUTH_ROWS = 8  # the truth table of three inputs
LONG_LIST = 10  # labels in one column,
WIDE = 30  # and columns in all, past which an input for each label would cost minutes


def long_lists(design: Design) -> list[slice]:
    """The indicator columns of each text that the network sees as one column."""
    wide = len(design.labels) > WIDE
    return [place for place in design.places if wide and place.stop - place.start >= LONG_LIST]


def parameters(columns: int, lists: Sequence[slice], width: int) -> int:
    """How many the network has, or the regression if that has more."""
    seen = columns - sum(place.stop - place.start - 1 for place in lists)
    return int(max((seen + 2) * width, columns) + 1)


def train(
    X: Array,
    y: Array,
    width: int,
    stream: Stream,
    loss: Loss,
    decay: float | None = None,
    steps: int = STEPS,
    *,
    always_twice: bool = False,
    lists: Sequence[slice] = (),
) -> Trained:
    """Fit one tanh layer to standardized data. decay=None chooses the decay."""
    p = X.shape[1]
    if lists:
        P = merging(X, regress(X, y, loss).network.weights[0][0], lists)
        merged = train(X @ P, y, width, stream, loss, decay, steps, always_twice=always_twice)
        merged.network.weights[0] = merged.network.weights[0] @ P.T
        return merged

    gentle = starts.scattered(X, y, width, stream, steepness=1)
    if decay is not None:
        return descend(gentle, X, y, loss, steps, decay, hold=steps)
    best = descend(gentle, X, y, loss, steps, FIRST_DECAY, FIRST_HOLD)
    if steps == 0:
        return best
    wild = loss is SQUARED_ERROR and bool(wild_rows(left_over(y, X), y))

    def score(fit: Trained) -> float:
        return leave_one_out(fit, X, y) if wild else generalized_cv(fit, len(y), loss)

    # A pattern that is not found early is taken for noise, and a curve's finer wiggles may be
    # too. So try again with steeper neurons, and give them time before the decay may grow.
    found_little = best.history[-1] > LITTLE * loss.each(loss.constant(y), y).mean()
    if found_little or p == 1 or always_twice:
        steep = starts.scattered(X, y, width, stream, steepness=max(1, width / 2 / p))
        if found_little and is_truth_table(X, y):
            return descend(steep, X, y, loss, steps, WEAK_DECAY, hold=steps)
        if not found_little and p > 1:  # it seldom wins then, so it gets less time
            steps //= 2
        second = descend(steep, X, y, loss, steps, WEAK_DECAY, hold=steps // 2)
        if score(second) < score(best) - CLEAR_GAIN:
            best = second

    # One wild y can make the network chase that row, or give up on all the others.
    if wild:
        line = regress(X, y, loss)
        if score(line) < score(best) - CLEAR_GAIN:
            W1 = np.tile(SMALL * line.network.weights[0], (width, 1))  # so that tanh is straight
            W2 = np.full((1, width), 1 / SMALL / width)
            layer = Network([W1, W2], [np.zeros(width), line.network.biases[0]])
            return line._replace(network=layer)
    return best


def merging(X: Array, slopes: Array, lists: Sequence[slice]) -> Array:
    """A matrix that turns each list of indicators into one column: their effect in a regression."""
    P = np.eye(X.shape[1])
    for place in lists:
        P[place, place] = 0
        P[place, place.start] = slopes[place] / (np.std(X[:, place] @ slopes[place]) or 1)
    return P[:, P.any(axis=0) | (np.arange(len(P)) == 0)]


def leave_one_out(fit: Trained, X: Array, y: Array) -> float:
    """The log of the mean squared error if each row in turn were left out, as in a regression.

    Leaving a row out divides its error by 1 − its leverage, so a fit that has bent to reach one
    wild row gets no credit for it.
    """
    linear = linearize(fit.network, X, y, SQUARED_ERROR)
    _, sizes, directions = np.linalg.svd(linear.J, full_matrices=False)
    leverage = sizes**2 / (sizes**2 + fit.decay) @ directions**2  # the hat matrix's diagonal
    errors = linear.error / np.maximum(1 - leverage, TINY)
    return float(np.log(np.mean(errors**2) + TINY))


def generalized_cv(fit: Trained, n: int, loss: Loss) -> float:
    """The same with the mean leverage for every row, so that one lonely row cannot decide."""
    misfit = np.log(fit.history[-1] + TINY) if loss is SQUARED_ERROR else 2 * fit.history[-1]
    return float(misfit - STRICTNESS * np.log(max(1 - fit.effective / n, TINY)))


def is_truth_table(X: Array, y: Array) -> bool:
    """Whether y has one value for each combination of a few two-valued inputs, as XOR has.

    No rule can tell XOR from four coin tosses. But no other row can come up, so we believe y.
    """
    two_valued = all(len(np.unique(column)) == 2 for column in [*X.T, y])
    combinations = len(np.unique(X, axis=0))
    consistent = len(np.unique(np.column_stack([X, y]), axis=0)) == combinations
    complete = combinations == 2 ** X.shape[1]
    return two_valued and complete and consistent and len(y) <= TRUTH_ROWS
