"""Which rival wins, and how sure that is: the simplest that no other clearly beats."""

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from .rivals import normalized
from .trial import Trial

CLEARLY = 2  # standard errors, as in the usual test at 5%
NEGLIGIBLE = 0.001  # of the constant's loss: a smaller gain would not show in R²
WORTH = 0.05  # of a simpler rival's squared error: the least gain that is worth leaving it for
LARGE = 3  # one rival's error is this many times another's
WORTH_NAMING = 0.02  # of the variance. With no interaction, a pair seldom has a tenth of this.
LEVEL = 0.75  # a pair with this much of the strongest one's share is named with it
STRETCHES = (1, 1.5, 2, 3, 4, 6)  # of a classifier's log-odds: see `emboldened`

VERDICTS = {
    "nothing": "Nothing predicts {y}: no model clearly beats a guess that ignores the inputs.",
    "linear": "A line is enough: neither bends nor the network clearly beat the {regression}.",
    "bent": "Bends in single inputs do better than a line, and the network is not clearly ahead.",
    "network": "The network finds more than a line does, even a line with bends.",
}
CALLED = {
    "nothing": "a guess",
    "linear": "the line",
    "bent": "the bent line",
    "network": "the network",
}


def beats(ours: Array, theirs: Array, group: NDArray[np.intp], errors: float) -> bool:
    """A paired t test on two rivals' losses, in which each group of rows counts once."""
    gains = np.bincount(group, theirs - ours)
    standard_error = gains.std(ddof=1) / np.sqrt(len(gains))
    return bool(gains.mean() > errors * standard_error)


def judge(trial: Trial, errors: float = CLEARLY) -> str:
    """The simplest rival that no other beats by this many standard errors, on held-out rows."""
    classes, group = trial.data.classes, trial.groups.of
    each = {name: trial.losses(output) for name, output in trial.outputs.items()}
    constant = each.pop("nothing")
    margin = NEGLIGIBLE * constant.mean()
    bar = constant.mean() if classes else min(1, constant.mean())  # R² must be above 0 too
    useful = {name: loss for name, loss in each.items() if loss.mean() < bar - margin}

    def is_beaten(theirs: Array, worth: float, powers: list[float]) -> bool:
        """A few huge squares can drown any gain in noise, so a large gain needs no test."""
        least = max(margin, worth * theirs.mean())
        better = [ours for ours in useful.values() if np.mean(theirs - ours) > least]
        if not classes and any(theirs.mean() > LARGE * ours.mean() for ours in better):
            return True
        return any(beats(ours**k, theirs**k, group, errors) for ours in better for k in powers)

    if not is_beaten(constant, 0, [1] if classes else [1, 0.5]):
        return "nothing"
    if "linear" in useful and each["bent"].mean() > each["linear"].mean():
        useful.pop("bent", None)  # or it could win with a worse score than the line's
    worth = WORTH * errors / CLEARLY
    if classes:  # a log-loss is like half a squared error
        useful, worth = {name: emboldened(trial, name) for name in useful}, worth / 2
    return next(name for name in useful if not is_beaten(useful[name], worth, [1]))


def emboldened(trial: Trial, name: str) -> Array:
    """Each row's log-loss, after the log-odds are stretched by the factor that suits them best.

    Where a line separates the classes, only the penalty limits a model's confidence. The network
    would then win by being bolder, and not by finding more.
    """
    logs = trial.outputs[name]
    return min((trial.losses(normalized(factor * logs)) for factor in STRETCHES), key=np.sum)


def in_words(
    trial: Trial, verdict: str, pairs: list[tuple[str, str, float]]
) -> tuple[str, tuple[str, ...]]:
    """The sentence, and any pair that it names. It is close if other margins would change it."""
    regression = "logistic regression" if trial.data.classes else "linear regression"
    said = VERDICTS[verdict].format(y=trial.data.target, regression=regression)
    others = [judge(trial, CLEARLY - 1), judge(trial, CLEARLY + 1)]
    if other := next((each for each in others if each != verdict), None):
        said += f" But it is close between {CALLED[verdict]} and {CALLED[other]}."
    if verdict != "network" or not pairs or pairs[0][2] < WORTH_NAMING:
        return said, ()
    first, second, share = pairs[0]
    partners = " and on ".join(b for a, b, x in pairs[:2] if a == first and x > LEVEL * share)
    return f"{said} Above all, what {first} does depends on {partners}.", (first, second)
