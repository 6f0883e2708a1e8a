"""What `read_table` and `compare` cost, and how often `compare` is wrong."""

from collections import Counter
from io import StringIO
from statistics import median

import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPRegressor

from nnchap import compare, read_table

from .report import row, timed
from .tables import tables
from .verdicts import TRAPS, plane

TRIALS = 50
SIZES = [(30, 2), (100, 1), (100, 5), (300, 10), (1000, 3)]  # rows and inputs


def reading() -> None:
    cells = np.random.default_rng(0).uniform(0, 100, (300_000, 10)).round(2)
    text = pd.DataFrame(cells).add_prefix("x").to_csv(index=False)
    ratios = [timed(read_table, text)[1] / timed(pd.read_csv, StringIO(text))[1] for _ in range(3)]
    row("read_table on 300,000 × 10 cells, against pandas", f"{median(ratios):.0f}× as long")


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


def false_winners() -> None:
    for kind in ("numbers", "heavy tails", "classes"):
        for rows, inputs in SIZES:
            made = (
                plane(rows, inputs, kind, np.random.default_rng(seed)) for seed in range(TRIALS)
            )
            said = Counter(compare(X, y).verdict for X, y in made)
            wrong = said["bent"] + said["network"]
            row(
                f"compare on linear tables, {kind}, {rows:,} × {inputs}: another winner",
                f'{wrong} in {TRIALS} (and "nothing" {said["nothing"]})',
            )


def traps() -> None:
    for name, (make, right) in TRAPS.items():
        said = [compare(*make(np.random.default_rng(seed))).verdict for seed in range(20)]
        row(f"compare on {name}", f"right {sum(each in right for each in said)} times in 20")


def coverage() -> None:
    """Each third of a table's rows gets its band from the other two."""
    for name, X, y in tables():
        if y.nunique() > 2:
            third = np.random.default_rng(0).permutation(len(y)) % 3
            found: list[tuple[float, bool]] = []
            for new in (third == k for k in range(3)):
                result = compare(X[~new], y[~new])
                low, high = result.interval(X[new])
                inside = (low <= y[new]) & (y[new] <= high)
                found += zip(result.predict(X[new]), inside, strict=True)
            hits = np.array(sorted(found))[:, 1]
            least = min(map(np.mean, np.array_split(hits, 3)))
            said = f"holds {hits.mean():.0%} of new rows, and {least:.0%} in its worst third"
            row(f"The 90% band on {name}", said)


def run() -> None:
    reading()
    many_labels()
    false_winners()
    traps()
    coverage()
