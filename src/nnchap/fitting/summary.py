"""A comparison in plain words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array, spreads
from ..table.table import listed
from . import notes
from .data import Data

FOLDS = 5
VERDICTS = {
    "nothing": "Nothing predicts {y}: no model clearly beats a guess that ignores the inputs.",
    "linear": "A line is enough: neither bends nor the network clearly beat the {regression}.",
    "bent": "Bends in single inputs are enough: the network does not clearly beat the bent line.",
    "network": "The network finds more than a line does, even a line with bends.",
}
CALLED = {
    "nothing": "the guess",
    "linear": "the line",
    "bent": "the bent line",
    "network": "the network",
}
FAR_APART = 0.05  # of R², or of the constant's log-loss: a gap that a reader would wonder at
MANY_ROWS = 30  # among fewer, one row may well have half of the loss by chance
LINE = 80  # characters


def sentence(sample: Data, verdict: str, scores: dict[str, float], losses: dict[str, Array]) -> str:
    """The verdict, and any reason to doubt it."""
    regression = "logistic regression" if sample.classes else "linear regression"
    said = VERDICTS[verdict].format(y=sample.target, regression=regression)
    doubts = [*_wide_gap(sample, verdict, scores, losses), *_one_row(sample, losses)]
    return " ".join([said, "But that is not settled.", *doubts]) if doubts else said


def _wide_gap(
    sample: Data, verdict: str, scores: dict[str, float], losses: dict[str, Array]
) -> list[str]:
    """A verdict that passes over a much better score."""
    best = min(losses, key=lambda name: losses[name].sum())
    if np.sum(losses[verdict] - losses[best]) <= FAR_APART * losses["nothing"].sum():
        return []
    more = "rows" if sample.group.max() + 1 == len(sample.group) else "groups"
    return [
        f"{CALLED[best].capitalize()} scores {score(scores[best])} against "
        f"{score(scores[verdict])}, a wide gap that is still within the noise: more {more} could "
        "tell."
    ]


def _one_row(sample: Data, losses: dict[str, Array]) -> list[str]:
    """A wild y, a wild input or a wild extrapolation: each gives one row most of a loss."""
    worst = max(losses, key=lambda name: losses[name].max() if name != "nothing" else 0)
    each = losses[worst]
    others = each.sum() - each.max()
    if len(each) < MANY_ROWS or each.max() <= max(others, FAR_APART * losses["nothing"].sum()):
        return []
    return [
        f"The miss at {sample.place(int(each.argmax()))} alone makes {each.max() / each.sum():.0%} "
        f"of {CALLED[worst]}'s loss: check that row, and compare again without it."
    ]


def cautions(
    sample: Data, folds: Sequence[NDArray[np.bool_]], z: dict[str, Array], losses: dict[str, Array]
) -> list[str]:
    """What could make the held-out scores mislead."""
    data, said = sample, []
    varies = spreads(data.X) > 0
    unseen = np.any([varies & (np.ptp(data.X[~out], axis=0) == 0) for out in folds], axis=0)
    if unseen.any():
        labels = tuple(np.array(data.design.labels, object)[unseen])
        said.append(
            f"Only one fold's rows vary in {listed(labels)}, so the models that score those rows "
            "have not seen that, and ignore it."
        )
    if not data.classes:
        best = min(losses, key=lambda name: losses[name].mean())
        said += notes.of_wild_rows(data, data.y - z[best]) + notes.of_skew(data)
    return said


def score(value: float) -> str:
    return f"{value:z.3f}" if abs(value) < 100 else f"{value:.3g}"


def size(value: float) -> str:
    """Three digits, written out as long as that is short."""
    return f"{float(f'{value:.3g}'):,.10g}"
