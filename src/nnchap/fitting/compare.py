"""Does a network beat a regression on this table? Fit both to some rows, and score the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from .. import _checks as checks
from .._arrays import Array, spreads
from .._progress import progress
from ..stream import Stream, as_stream
from ..table.prepare import prepare
from ..table.table import listed
from . import effects, notes, rivals
from .comparison import Comparison, as_predictions
from .data import Data, check_classes, standardized
from .folds import FOLDS, Fold, can_split, deal, with_copies_together, with_neighbours_together
from .penalty import STEPS
from .rivals import FEWEST_KNOTS, MODELS, RIVALS
from .verdict import in_words, judge, losses

MOST_CLASSES = 10  # each pair of them needs a fit of its own
WORTH_NAMING = 0.02  # of the variance. With no interaction, a pair seldom has a tenth of this.
LEVEL = 0.75  # a pair with this much of the strongest one's share is named with it


def compare(
    X: object, y: object, *, groups: object = None, width: int = 8, seed: int | Stream = 1
) -> Comparison:
    """Cross-validate a regression, that regression with bends, and a network, on the same folds.

    Rows with a missing number are dropped, and so are columns that only name the rows. Without
    `groups`, copies of a row are held out together, and so are neighbours in a time series. The
    result's notes tell of every such step.

    Args:
        X: The inputs: a data frame, the result of `read_table`, or an array with a row for each
            point.
        y: Numbers, or up to ten classes, or the name of the column of X that holds them.
        groups: A label of any type for each row, or the name of a column of X. Rows with the same
            label, such as one patient's visits, are held out together.
        width: The number of the network's hidden neurons.
        seed: An integer, or a Stream to go on drawing from. It deals the folds and starts the
            networks.

    Returns:
        A Comparison, with the held-out scores, a verdict, predictions and a plot.
    """
    *_, last = cross_validate(ready(X, y, groups), width, seed)
    return conclude(*last)


def ready(X: object, y: object, groups: object = None) -> Data:
    """The prepared table, if every fold can have a group to hold out, and something to learn."""
    sample = prepare(X, y, groups, always=True)
    if len(sample.y) < 2 * FOLDS:
        problem = (
            f"{len(sample.y)} rows are too few for {FOLDS} folds, which need at least {2 * FOLDS}."
        )
        raise ValueError(" ".join([problem, *sample.notes]))
    check_classes(sample, MOST_CLASSES)
    data = standardized(sample)
    if not data.y_units.size:
        raise ValueError(f"{data.target} never varies, so there is nothing to predict.")
    if (count := data.group.max() + 1) < FOLDS:
        raise ValueError(
            f"There are only {count} groups, too few for {FOLDS} folds. Choose others, or none."
        )
    said = notes.of_columns(data) + notes.of_leak(data) + notes.of_codes(data)
    for k, label in enumerate(data.classes or ()):
        members = data.group[data.y == k]
        if not np.ptp(members):
            one = "group" if len(members) > 1 else "row"
            raise ValueError(
                f"Class {label!r} of {data.target} is all in one {one}, so it cannot be both "
                "learned and held out."
            )
        if len(members) < 4 * FOLDS:
            said.append(f"Class {label!r} has only {len(members)} rows, so the scores are rough.")
    data = replace(data, notes=tuple(said))
    return with_copies_together(data) if groups is None else data


def cross_validate(data: Data, width: int, seed: int | Stream) -> Iterator[tuple[Data, list[Fold]]]:
    """The folds so far, after each one, so that a caller can show their scores, or stop."""
    width, stream = checks.whole("width", width, 1, checks.MAX_WIDTH), as_stream(seed)
    folds: list[Fold] = []
    for fold in _fitted(data, deal(data, stream), width, stream):
        folds = [*folds, fold]
        yield data, folds
    if data.grouped:
        return

    outputs = held_out(data, folds)
    best = min(outputs.values(), key=lambda output: losses(data, output).sum())
    expected = np.exp(best) @ np.arange(best.shape[1]) if data.classes else best[:, 0]
    runs = with_neighbours_together(data, data.y - expected)
    if runs is not data and can_split(runs, dealt := deal(runs, stream)):
        folds = []
        for fold in _fitted(runs, dealt, width, stream):
            folds = [*folds, fold]
            yield runs, folds


def _fitted(data: Data, dealt: NDArray[np.intp], width: int, stream: Stream) -> Iterator[Fold]:
    (n, p), classes = data.X.shape, len(data.classes or ())
    parameters, fits = max((p + 2) * width, (1 + FEWEST_KNOTS) * p) + 1, 2 * max(1, classes - 1)
    checks.effort(n - n // FOLDS, parameters, FOLDS * fits)
    if not can_split(data, dealt):
        raise ValueError(f"A class of {data.target} is in too few groups. Try another seed.")
    with progress(FOLDS, cost=10 * STEPS * n * parameters, unit="fold") as counter:
        for k in counter:
            out = dealt == k - 1
            X, y = data.X[~out], data.y[~out]
            yield Fold(
                out, {name: rivals.fit(name, X, y, classes, width, stream) for name in MODELS}
            )


def held_out(data: Data, folds: Sequence[Fold]) -> dict[str, Array]:
    """Each model's output for every row, from the fold that did not see that row."""
    outputs = {name: np.zeros((len(data.y), len(data.classes or [0]))) for name in MODELS}
    for out, models in folds:
        for name, model in models.items():
            outputs[name][out] = model(data.X[out])
    return outputs


def score(data: Data, loss: Array) -> float:
    """The log-loss, or R²."""
    return float(loss.mean() if data.classes else 1 - loss.mean())


def fold_scores(data: Data, folds: Sequence[Fold]) -> dict[str, list[float]]:
    each = {name: losses(data, output) for name, output in held_out(data, folds).items()}
    return {name: [score(data, each[name][out]) for out, _ in folds] for name in RIVALS}


def conclude(data: Data, folds: list[Fold]) -> Comparison:
    outputs, by_fold = held_out(data, folds), fold_scores(data, folds)
    scores = {name: score(data, losses(data, output)) for name, output in outputs.items()}
    predictions = {name: as_predictions(output) for name, output in outputs.items()}
    verdict, pairs = judge(data, outputs), effects.pairs(data, folds)
    sentence, pair = in_words(data, outputs, verdict), tuple[str, ...]()
    if verdict == "network" and pairs and pairs[0][2] > WORTH_NAMING:
        pair, first, share = pairs[0][:2], pairs[0][0], pairs[0][2]
        partners = [b for a, b, each in pairs[:2] if a == first and each > LEVEL * share]
        sentence += f" Above all, what {first} does depends on {' and on '.join(partners)}."

    def miss(output: Array) -> float:
        if data.classes:
            return float(np.mean(output.argmax(axis=1) != data.y))
        return float(np.median(abs(output[:, 0] - data.y)))

    fold = np.argmax([out for out, _ in folds], axis=0)
    said = [*data.notes, *_unseen(data, folds)]
    if not data.classes:
        best = max(scores, key=scores.__getitem__)
        said += notes.of_wild_rows(data, data.y - predictions[best]) + notes.of_skew(data)
    return Comparison(
        scores={name: scores[name] for name in RIVALS},
        verdict=verdict,
        sentence=sentence,
        notes=tuple(said),
        fold_scores=by_fold,
        spreads={name: float(np.std(by_fold[name], ddof=1)) for name in RIVALS},
        misses={name: miss(outputs[name]) for name in RIVALS},
        baseline=scores["nothing"],
        effects=[effects.effect(data, folds, j) for j in range(len(data.design.inputs))],
        pairs=pairs,
        held_out={"rows": data.rows, "y": data.y.copy(), "fold": fold, **predictions},
        target=data.target,
        classes=data.classes,
        rows=len(data.y),
        groups=int(data.group.max() + 1),
        _data=data,
        _folds=folds,
        _pair=pair,
    )


def _unseen(data: Data, folds: Sequence[Fold]) -> list[str]:
    constant = np.any([np.ptp(data.X[~out], axis=0) == 0 for out, _ in folds], axis=0)
    labels = np.array(data.design.labels, object)[constant & (spreads(data.X) > 0)]
    if not len(labels):
        return []
    return [
        f"Only one fold's rows vary in {listed(labels)}, so the models that score them ignore it."
    ]
