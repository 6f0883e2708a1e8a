"""What `read_table` and `compare` cost, and how often `compare` is wrong."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from io import StringIO
from itertools import product

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPRegressor

from nnchap import compare, read_table

from .report import row, timed
from .tables import tables
from .verdicts import TRAPS, Case, plane

SIZES = [(30, 2), (100, 1), (100, 5), (300, 10), (1000, 3)]  # rows and inputs


def reading() -> None:
    cells = np.random.default_rng(0).uniform(0, 100, (300_000, 10)).round(2)
    text = pd.DataFrame(cells).add_prefix("x").to_csv(index=False)
    ratios = [timed(read_table, text)[1] / timed(pd.read_csv, StringIO(text))[1] for _ in range(3)]
    row("read_table on 300,000 × 10 cells, against pandas", f"{np.median(ratios):.0f}× as long")


def many_labels() -> None:
    """Prices of 6,000 things, each with four numbers and four labels out of 45."""
    r = np.random.default_rng(0)
    numbers, labels = r.normal(size=(4, 6000)), r.integers(45, size=(4, 6000))
    a, b, c, d = (r.normal(size=45)[each] for each in labels)
    y = a + b + c + d + numbers[0] * (1 + a) + abs(numbers[1]) + numbers[2] + r.normal(0, 0.5, 6000)
    words = [[f"kind {k}" for k in each] for each in labels]
    X = pd.DataFrame(dict(zip("abcdefgh", [*numbers, *words], strict=True)))
    result, ours = timed(compare, X, y)
    mlp = MLPRegressor(random_state=1)  # it does better here with the indicators unscaled
    guesses, theirs = timed(cross_val_predict, mlp, pd.get_dummies(X).to_numpy(float), y)
    row(
        "compare with four text columns of 45 labels, against five MLP fits",
        f"{ours / theirs:.2f}× ({ours:.0f} s against {theirs:.0f} s), "
        f"R² {result.scores['network']:.3f} (MLP {1 - np.mean((guesses - y) ** 2) / y.var():.3f})",
    )


def verdicts(name: str, make: Callable[[np.random.Generator], Case], tables: int) -> None:
    said = Counter(compare(*make(np.random.default_rng(seed))).verdict for seed in range(tables))
    row(f"compare on {name}", ", ".join(f'"{verdict}" {n}' for verdict, n in said.most_common()))


def coverage(name: str, X: pd.DataFrame, y: pd.Series) -> None:
    """Each third of a table's rows gets its band from the other two."""
    third = np.random.default_rng(0).permutation(len(y)) % 3
    guess, low, high = np.empty((3, len(y)))
    for new in (third == k for k in range(3)):
        result = compare(X[~new], y[~new])
        guess[new] = result.predict(X[new])
        low[new], high[new] = result.interval(X[new])
    hits = y.between(low, high).to_numpy()[np.argsort(guess)]
    least = min(map(np.mean, np.array_split(hits, 3)))
    row(f"The 90% band on {name}", f"holds {hits.mean():.0%}, and {least:.0%} in its worst third")


def run() -> None:
    reading()
    many_labels()
    for kind, (rows, inputs) in product(["numbers", "heavy tails", "classes"], SIZES):
        verdicts(f"a plane, {kind}, {rows:,} × {inputs}", partial(plane, rows, inputs, kind), 50)
    for name, (make, right) in TRAPS.items():
        verdicts(f"{name} (right: {' or '.join(sorted(right))})", make, 20)
    for name, X, y in tables():
        if y.nunique() > 2:
            coverage(name, X, y)
