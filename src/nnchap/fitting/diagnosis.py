"""Plain words for the ways training goes wrong, read from its start and its losses."""

import numpy as np

from .._arrays import Array
from .._constants import MARGIN, TREND
from ..network import Network

WILD_MISS = 12  # in median misses, which is 8 standard deviations of normal noise
WILD_SHARE = 0.1  # of y's sum of squares. A row with less cannot do much to a fit.


def swings(history: Array) -> bool:
    """Whether the loss ended above its start, or rose in the last tenth of training."""
    late = history[-2 - len(history) // 10 :]
    before, after = np.r_[history[0], late[:-1]], np.r_[late[-1], late[1:]]
    return bool(np.any(after > TREND["rise"] * before + 1e-20))


def of_start(start: Network) -> list[str]:
    """Neurons with equal weights in and out get equal gradients, and so stay equal."""
    for W, b, onward in zip(start.weights, start.biases, start.weights[1:], strict=False):
        different = len(np.unique(np.column_stack([W, b, onward.T]), axis=0))
        if different < len(b):
            return [
                f"Hidden neurons started with equal weights, so they get identical updates and "
                f"{len(b)} of them act as {different}. Start from random weights."
            ]
    return []


def of_history(history: Array) -> list[str]:
    """Gradient descent can overshoot for ever without ever overflowing."""
    soars = history.max() > TREND["soar"] * history[0] + 1e-20  # even if it came back
    if swings(history) or soars:
        return ["The loss rose during training: the steps overshoot. Try a smaller learning_rate."]
    return []


def wild_rows(residuals: Array, y: Array) -> list[int]:
    """The rows that are missed by far more than the rest, and by enough to matter."""
    miss = abs(residuals - np.median(residuals))
    far = miss > WILD_MISS * np.median(miss)
    weighty = miss**2 > WILD_SHARE * len(y) * y.var()
    return [int(row) for row in np.flatnonzero(far & weighty)]


def unsolved(probabilities: Array, y: Array) -> Array:
    """How many points are not clearly on the right side of 1/2."""
    count: Array = np.sum(abs(probabilities - y) >= MARGIN, axis=-1)
    return count


def of_classifier(X: Array, y: Array, p: Array, history: Array) -> tuple[list[str], bool]:
    """Why some points are unsolved, and whether that is a stall. p is the output at X."""
    if not (missed := unsolved(p, y)):
        return [], False
    left = f"{missed} of {len(y)} outputs still {MARGIN} or more from their labels"
    if _overlap_explains(X, y, p):
        return [
            f"Training ended with {left}. Neighbouring points disagree about as often, so the "
            "classes may overlap, and then some errors must remain."
        ], False
    slow = len(history) > 10 and history[-1] > TREND["flat"] * history[-1 - len(history) // 10]
    if slow and not swings(history):
        return [
            f"Training stalled with {left}: the loss has almost stopped falling. "
            "Try another seed or more width."
        ], True
    return [f"Training ended with {left}. Try more steps, another seed or more width."], False


def _overlap_explains(X: Array, y: Array, p: Array) -> bool:
    """Whether the errors are no more than the labels' own noise.

    Close points have about the same probability, so half the number of points that disagree with
    their nearest neighbour estimates the least sum of squared errors that any fit can expect.
    """
    some = np.random.default_rng(0).permutation(len(y))[:1000]
    X, y, p = X[some], y[some], p[some]
    distance = np.asarray(sum((column - column[:, None]) ** 2 for column in X.T))
    np.fill_diagonal(distance, np.inf)
    nearest = distance <= distance.min(axis=1, keepdims=True) * (1 + 1e-9)
    differ = y != y[:, None]
    disagree = np.sum((nearest & differ).sum(axis=1) / nearest.sum(axis=1))
    # Neighbours that disagree more often than strangers do, as in XOR, are a pattern and not noise.
    noisy = np.any(differ & (distance == 0)) or (len(y) >= 10 and disagree < 3 * len(y) * y.var())
    return bool(noisy and np.sum((p - y) ** 2) <= (disagree + 3 * np.sqrt(disagree)) / 2)
