"""What `compare` returns."""

import math
import textwrap
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _checks as checks
from .._arrays import Array
from .effects import POINTS, Map, effect, pair_map, pairs
from .fit import coefficients, listing, where_complete
from .folds import FOLDS, count
from .notes import of_tails
from .rivals import MODELS, multinomial, normalized
from .trial import Trial
from .verdict import in_words, judge

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NEAREST = 40  # rows behind a band, or a quarter of them all if that is more
LINE = 80  # characters


def as_predictions(outputs: Array) -> Array:
    """From a model's columns: a number, the probability of the second class, or all of them."""
    if outputs.shape[1] == 1:
        return outputs[:, 0]
    return np.exp(outputs[:, 1] if outputs.shape[1] == 2 else outputs)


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

    def __init__(self, trial: Trial) -> None:
        data, self._trial = trial.data, trial
        self.target, self.classes = data.target, data.classes
        self.rows, self.groups = len(data.y), count(trial.groups.of)
        self.scores = trial.scores
        self.baseline = self.scores.pop("nothing")
        self.fold_scores, self.spreads = trial.fold_scores, trial.spreads
        self.misses = {name: trial.miss(name) for name in self.scores}
        self.effects = [effect(trial, j) for j in range(len(data.design.inputs))]
        self.verdict, self.pairs = judge(trial), pairs(trial)
        self.sentence, self._pair = in_words(trial, self.verdict, self.pairs)

        guesses = {name: as_predictions(output) for name, output in trial.outputs.items()}
        rows = {"rows": data.rows, "y": data.y.copy(), "fold": trial.fold.copy()}
        self.held_out: dict[str, Any] = rows | guesses
        tails = [] if data.classes else of_tails(data, data.y - guesses[trial.best])
        self.notes = tuple(filter(None, [*data.notes, trial.groups.note, *tails]))

    @property
    def coefficients(self) -> dict[Any, Any]:
        """The line's intercept and slopes by name, in the table's own units.

        They are a ridge regression's, averaged over the folds. For two classes they give the
        log-odds of the second. For more, each class has a set, as in a multinomial regression.
        """
        data, lines = self._trial.data, [models["linear"] for models in self._trial.models]
        if self.classes and len(self.classes) > 2:
            theta = multinomial(data.X, normalized(np.mean([f(data.X) for f in lines], axis=0)))
            sets = [coefficients(each, data.design) for each in theta]
            return dict(zip(self.classes, sets, strict=True))
        return coefficients(np.mean([f.parts[0].network.theta for f in lines], axis=0), data.design)

    def predict(self, new: object, model: str | None = None) -> Array:
        """Return the mean of the five folds' predictions, for rows in the table's own form.

        `model` is the verdict's, unless you name "linear", "bent" or "network". For two classes
        the result is the probability of the second. For more, it has a column for each class. A
        row that lacks a number gets NaN.
        """
        name = checks.choice("model", model or self.verdict, MODELS)
        X = self._trial.data.design.read(new, self._trial.data.X, lenient=True)
        models = [models[name] for models in self._trial.models]
        return where_complete(lambda X: np.mean([as_predictions(f(X)) for f in models], axis=0), X)

    def interval(
        self, new: object, level: float = 0.9, model: str | None = None
    ) -> tuple[Array, Array]:
        """Return the low and high ends of a band that holds y in about that share of new rows.

        The band is the prediction plus the middle part of the held-out misses, at the rows with
        the nearest predictions. It stops at 0 if y does. A level of 0.9 needs 19 rows.
        """
        if self.classes:
            raise ValueError("A band is for a number. For classes, predict gives probabilities.")
        if not 0 < checks.finite("level", level) < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.9, not {level!r}.")
        needed = math.ceil(round((1 + level) / (1 - level), 6))
        if needed > self.rows:
            raise ValueError(f"A band at {level} needs {needed:,} rows, and there are {self.rows}.")
        y = self.held_out["y"]
        floor = 0 if y.min() >= 0 else -np.inf
        centre = np.maximum(self.predict(new, model), floor)
        guesses = np.maximum(self.held_out[model or self.verdict], floor)
        order, k = np.argsort(guesses), min(self.rows, max(NEAREST, self.rows // 4, needed))
        # Each window holds k rows' misses. Fifty or so of them cover the predictions.
        starts = np.linspace(0, self.rows - k, 51).astype(int)
        windows = order[starts[:, None] + np.arange(k)]
        tails = [(1 - level) / 2, (1 + level) / 2]
        ends = np.quantile((y - guesses)[windows], tails, axis=1, method="weibull")
        middles = np.median(guesses[windows], axis=1)
        low, high = (np.maximum(centre + np.interp(centre, middles, end), floor) for end in ends)
        return low, high

    def plot(self, inputs: Iterable[Hashable] | None = None) -> "Figure":
        """Return a Figure of what the named inputs do. A pair of names is drawn as a map.

        By default it shows the twelve inputs that do most, and any pair that the sentence names.
        """
        from ..figures.effects import panels  # not at the top: `import nnchap` loads only numpy

        return panels(self, inputs)

    def _map(self, pair: Iterable[str], cells: int = POINTS) -> Map:
        names = [each.name for each in self.effects]
        return pair_map(self._trial, [names.index(name) for name in pair], cells)

    def __repr__(self) -> str:
        groups = f" in {self.groups:,} groups" if self.groups < self.rows else ""
        inputs = f"{len(self.effects):,} input{'' if len(self.effects) == 1 else 's'}"
        target = self.target
        if self.classes:
            two = len(self.classes) == 2
            target += f" = {self.classes[1]!r}" if two else f" ({len(self.classes)} classes)"
        head = f"Predicting {target} from {inputs}: {self.rows:,} rows{groups}"
        held = f"Held out in {FOLDS} folds: {self._trial.groups.called}"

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
        lines = []
        if self.verdict == "linear":
            several = len(self.classes or ()) > 2
            sets = self.coefficients if several else {None: self.coefficients}
            for label, values in sets.items():
                title = "Ridge regression's coefficients" + f" for {label!r}" * several
                lines += listing(values, self.classes, title)
        return "\n\n".join([head, held, "\n".join(table), sentence, *lines, *notes])


def _score(value: float) -> str:
    return f"{value:z.3f}" if abs(value) < 10 else f"{value:.0e}"


def _size(value: float) -> str:
    """Three digits, written out as long as that is short."""
    written = f"{float(f'{value:.3g}'):,.10g}"
    return written if len(written) < 9 else f"{value:.2e}"
