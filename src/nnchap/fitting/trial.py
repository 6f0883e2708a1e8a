"""The folds that `compare` has fitted so far, and how their models score on held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from .data import Data
from .folds import Groups
from .rivals import MODELS, RIVALS, Model


@dataclass
class Trial:
    data: Data
    groups: Groups
    fold: NDArray[np.intp]  # each row's, from 0
    models: Sequence[dict[str, Model]]  # for each fold so far, fitted to the rows outside it

    @cached_property
    def outputs(self) -> dict[str, Array]:
        """Each model's output for every row, from the fold that did not see that row."""
        shape = len(self.data.y), len(self.data.classes or [0])
        outputs = {name: np.zeros(shape) for name in MODELS}
        for k, models in enumerate(self.models):
            for name, model in models.items():
                outputs[name][self.fold == k] = model(self.data.X[self.fold == k])
        return outputs

    def losses(self, output: Array) -> Array:
        """At each row: the log-loss, or the squared error as a share of y's variance."""
        y = self.data.y
        if self.data.classes:
            return np.asarray(-output[np.arange(len(y)), y.astype(int)])
        return np.asarray(((output[:, 0] - y) / self.data.y_units.size) ** 2)

    def score(self, name: str, rows: NDArray[np.bool_]) -> float:
        """The log-loss, or R²."""
        loss = self.losses(self.outputs[name])[rows].mean()
        return float(loss if self.data.classes else 1 - loss)

    def miss(self, name: str) -> float:
        if self.data.classes:
            return float(np.mean(self.outputs[name].argmax(axis=1) != self.data.y))
        return float(np.median(abs(self.outputs[name][:, 0] - self.data.y)))

    @property
    def scores(self) -> dict[str, float]:
        return {name: self.score(name, self.fold < len(self.models)) for name in MODELS}

    @property
    def best(self) -> str:
        return min(MODELS, key=lambda name: self.losses(self.outputs[name]).sum())

    @property
    def fold_scores(self) -> dict[str, list[float]]:
        done = range(len(self.models))
        return {name: [self.score(name, self.fold == k) for k in done] for name in RIVALS}

    @property
    def spreads(self) -> dict[str, float]:
        return {k: float(np.std(v, ddof=len(v) > 1)) for k, v in self.fold_scores.items()}
