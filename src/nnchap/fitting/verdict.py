"""Which rival wins, and how sure that is: the simplest that no other clearly beats."""

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from .data import Data
from .rivals import RIVALS, normalized

CLEARLY = 2  # standard errors, as in the usual test at 5%
NEGLIGIBLE = 0.001  # of the constant's loss: a smaller gain would not show in R²
WORTH = 0.05  # of a simpler rival's squared error: the least gain that is worth leaving it for
STRETCHES = (1, 1.5, 2, 3, 4, 6)  # of a classifier's log-odds: see `emboldened`

VERDICTS = {
    "nothing": "Nothing predicts {y}: no model clearly beats a guess that ignores the inputs.",
    "linear": "A line is enough: neither bends nor the network clearly beat the {regression}.",
    "bent": "Bends in single inputs do better than a line, and this network adds little to them.",
    "network": "The network finds more than a line does, even a line with bends.",
}
CALLED = {
    "nothing": "a guess",
    "linear": "the line",
    "bent": "the bent line",
    "network": "the network",
}


def losses(data: Data, output: Array) -> Array:
    """At each row: the log-loss, or the squared error as a share of y's variance."""
    if data.classes:
        return np.asarray(-output[np.arange(len(data.y)), data.y.astype(int)])
    return np.asarray(((output[:, 0] - data.y) / data.y_units.size) ** 2)


def beats(ours: Array, theirs: Array, group: NDArray[np.intp], errors: float) -> bool:
    """A paired t test on two rivals' losses, in which each group of rows counts once."""
    gains = np.bincount(group, theirs - ours)
    standard_error = gains.std(ddof=1) / np.sqrt(len(gains))
    return bool(gains.mean() > errors * standard_error)


def judge(data: Data, outputs: dict[str, Array], errors: float = CLEARLY) -> str:
    """The simplest rival that no other beats by this many standard errors, on held-out rows."""
    constant = losses(data, outputs["nothing"])
    margin = NEGLIGIBLE * constant.mean()
    each = {name: losses(data, outputs[name]) for name in RIVALS}
    useful = {name: loss for name, loss in each.items() if np.mean(constant - loss) > margin}

    # A few huge squares can drown any gain in noise, so for a number we also try their roots.
    powers = [1] if data.classes else [1, 0.5]
    tried = [(loss**k, constant**k) for loss in useful.values() for k in powers]
    if not any(beats(ours, theirs, data.group, errors) for ours, theirs in tried):
        return "nothing"

    if "linear" in useful and each["bent"].mean() > each["linear"].mean():
        useful.pop("bent", None)  # or it could win with a worse score than the line's
    worth = WORTH * errors / CLEARLY
    if data.classes:  # a log-loss is like half a squared error
        useful, worth = {name: emboldened(data, outputs[name]) for name in useful}, worth / 2

    def is_beaten(theirs: Array) -> bool:
        least = max(margin, worth * theirs.mean())
        better = [ours for ours in useful.values() if np.mean(theirs - ours) > least]
        return any(beats(ours, theirs, data.group, errors) for ours in better)

    return next(name for name in useful if not is_beaten(useful[name]))


def emboldened(data: Data, logs: Array) -> Array:
    """Each row's log-loss, after the log-odds are stretched by the factor that suits them best.

    Where a line separates the classes, only the penalty limits a model's confidence. The network
    would then win by being bolder, and not by finding more.
    """
    return min((losses(data, normalized(factor * logs)) for factor in STRETCHES), key=np.sum)


def in_words(data: Data, outputs: dict[str, Array], verdict: str) -> str:
    """It is close if the margins, halved or raised by half, would give another verdict."""
    regression = "logistic regression" if data.classes else "linear regression"
    said = VERDICTS[verdict].format(y=data.target, regression=regression)
    for other in [judge(data, outputs, CLEARLY - 1), judge(data, outputs, CLEARLY + 1)]:
        if other != verdict:
            return f"{said} But it is close between {CALLED[verdict]} and {CALLED[other]}."
    return said
