"""What `compare` returns."""

import textwrap
import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _checks as checks
from .._arrays import Array
from ..table.clean import beyond
from ..table.design import written
from .data import Data
from .effects import Effect, Map, pair_map
from .fit import where_complete
from .folds import FOLDS, Fold
from .rivals import MODELS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FAR = 0.2  # of an input's range: further outside than this, a prediction is a guess
LINE = 80  # characters


def as_predictions(outputs: Array) -> Array:
    """From a model's columns: a number, the probability of the second class, or all of them."""
    if outputs.shape[1] == 1:
        return outputs[:, 0]
    return np.exp(outputs[:, 1] if outputs.shape[1] == 2 else outputs)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` found. Print it for a summary.

    Attributes:
        scores: The held-out R² of "linear", "bent" and "network", or for classes the log-loss.
        verdict: The simplest that is not clearly beaten: "nothing", "linear", "bent" or "network".
        sentence: The verdict in words.
        notes: A sentence for each thing that was done to the table, or that could mislead.
        fold_scores: Each rival's score on each of the five folds.
        spreads: The standard deviation of those five.
        misses: Each rival's median distance from y, or the share of rows that it misclassifies.
        baseline: The score of predicting the mean, whatever the inputs.
        effects: For each input its `name`, a `grid` of its values, and along that grid the curves
            of the five `networks` and of the regression's `line`. Past two classes, `networks`
            has a curve for each class, and `line` is empty.
        pairs: Two inputs' names and their interaction's share of the networks' variance, for each
            pair, strongest first.
        held_out: Under each rival's name, its held-out prediction for each row that was used.
            "rows" has their places in the table, from 0, "y" their values or class numbers, and
            "fold" their folds, from 0.
        target: The name of y.
        classes: The labels in sorted order, or None for a regression.
        rows: How many rows were used.
        groups: How many groups they form. With no groups, each row is one.
    """

    scores: dict[str, float]
    verdict: str
    sentence: str
    notes: tuple[str, ...]
    fold_scores: dict[str, list[float]]
    spreads: dict[str, float]
    misses: dict[str, float]
    baseline: float
    effects: list[Effect]
    pairs: list[tuple[str, str, float]]
    held_out: dict[str, Any]
    target: str
    classes: tuple[Any, ...] | None
    rows: int
    groups: int
    _data: Data
    _folds: list[Fold]
    _pair: tuple[str, ...]  # the one that the sentence names, if any

    def predict(self, new: object, model: str | None = None) -> Array:
        """Return the mean of the five folds' predictions, for rows in the table's own form.

        `model` is the verdict's, unless you name "linear", "bent" or "network". For two classes
        the result is the probability of the second. For more, it has a column for each class. A
        row that lacks a number gets NaN.
        """
        name = checks.choice("model", model or self.verdict, MODELS)
        data = self._data
        X = data.design.read(new, usual=data.X.mean(axis=0))
        for each, place in zip(data.design.inputs, data.design.places, strict=True):
            fitted = data.X[:, place]
            if not each.levels and (far := np.sum(beyond(X[:, place], fitted) > FAR)):
                low, high = written(each.kind, [fitted.min(), fitted.max()])
                warnings.warn(
                    f"{each.name} is far outside the fitted range, {low} to {high}"
                    + (f", in {far:,} of {len(X):,} rows" if len(X) > 1 else "")
                    + ". The prediction there is a guess.",
                    stacklevel=2,
                )
        models = [models[name] for _, models in self._folds]
        return where_complete(lambda X: np.mean([as_predictions(f(X)) for f in models], axis=0), X)

    def interval(
        self, new: object, level: float = 0.9, model: str | None = None
    ) -> tuple[Array, Array]:
        """Return the low and high ends of a band that holds y in about that share of new rows.

        The band is the prediction plus the middle part of the held-out misses. It is equally wide
        everywhere, so it is right on average and not for every kind of row.
        """
        if self.classes:
            raise ValueError("A band is for a number. For classes, predict gives probabilities.")
        if not 0 < checks.finite("level", level) < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.9, not {level!r}.")
        centre = self.predict(new, model)
        misses = self.held_out["y"] - self.held_out[model or self.verdict]
        low, high = np.quantile(misses, [(1 - level) / 2, (1 + level) / 2], method="weibull")
        return centre + low, centre + high

    def plot(self, inputs: Iterable[Hashable] | None = None) -> "Figure":
        """Return a Figure of what the named inputs do. A pair of names is drawn as a map.

        By default it shows the twelve inputs that do most, and any pair that the sentence names.
        """
        from ..figures.effects import panels  # not at the top: `import nnchap` loads only numpy

        return panels(self, inputs)

    def _map(self, pair: Iterable[str]) -> Map:
        names = [effect.name for effect in self.effects]
        return pair_map(self._data, self._folds, [names.index(name) for name in pair])

    def __repr__(self) -> str:
        groups = f" in {self.groups:,} groups" if self.groups < self.rows else ""
        inputs = f"{len(self.effects):,} input{'' if len(self.effects) == 1 else 's'}"
        target = self.target
        if self.classes:
            two = len(self.classes) == 2
            target += f" = {self.classes[1]!r}" if two else f" ({len(self.classes)} classes)"
        head = f"Predicting {target} from {inputs}: {self.rows:,} rows{groups}, {FOLDS} folds"

        row = "{:7}{:>9}{:>8}{:>9}".format  # narrow enough for a phone
        measure, *miss = (
            ("log-loss", "share", "wrong") if self.classes else ("R²", "typical", "miss")
        )
        table = [row("", "held-out", "", miss[0]), row("", measure, "spread", miss[1])]
        for name, score in self.scores.items():
            missed = f"{self.misses[name]:.1%}" if self.classes else _size(self.misses[name])
            table.append(row(name, _score(score), f"±{_score(self.spreads[name])}", missed))
        lower = f"Lower is better, and ignoring the inputs scores {_score(self.baseline)}. "
        sentence = textwrap.fill(lower * bool(self.classes) + self.sentence, LINE)
        notes = [
            textwrap.fill(f"Note: {note}", LINE, subsequent_indent="  ") for note in self.notes
        ]
        return "\n\n".join([head, "\n".join(table), sentence, *notes])


def _score(value: float) -> str:
    return f"{value:z.3f}" if abs(value) < 10 else f"{value:.0e}"


def _size(value: float) -> str:
    """Three digits, written out as long as that is short."""
    written = f"{float(f'{value:.3g}'):,.10g}"
    return written if len(written) < 9 else f"{value:.2e}"
