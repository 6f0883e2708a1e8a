"""What is too rare to be both learned and tested. `compare` sets it aside, and no fit does."""

from collections import Counter
from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from .cells import Place, Values
from .clean import ROWS_PER_LABEL, WILD, beyond
from .design import REST
from .numbers import FEW, as_labels
from .table import listed

ROWS_PER_CLASS = 5  # one for each fold
MOST_CATEGORIES = 50
MOST_FAR = 3  # in one column. More are a kind of row.


def testable_rows(
    y: Values, columns: Mapping[Hashable, Values], rows: Values, place: Place, notes: list[str]
) -> NDArray[np.intp]:
    """These rows, but for those of a rare class, and those with a lone far value."""
    aside = {}
    for name, values in columns.items():
        for row in rows[_far(values[rows])]:
            aside[f"{name} is {values[row]:g} at {place(row)}, far from the rest"] = [row]
    counts = Counter(y[rows] if y.dtype == object else [])
    rare = [label for label, count in counts.items() if count < ROWS_PER_CLASS]
    if len(rare) <= min(FEW, len(counts) - 2):
        aside |= {f"class {k!r} has {counts[k]} row(s)": list(rows[y[rows] == k]) for k in rare}
    if not aside:
        return rows
    kept = np.setdiff1d(rows, np.concatenate(list(aside.values())))
    notes.append(
        f"The verdict is about the other {len(kept):,} rows, since these cannot be both learned "
        f"and tested: {'; '.join(aside):.400}."
    )
    return kept


def _far(values: Values) -> NDArray[np.intp]:
    """Held out, one wild input throws a line far off, and so makes the network look useful."""
    if values.dtype.kind in "iuf" and len(np.unique(values)) > 2 * FEW:
        furthest = np.argsort(-abs(values - np.median(values)))
        for count in range(MOST_FAR, 0, -1):
            if np.all(beyond(values[furthest[:count]], values[furthest[count:]]) > WILD):
                return np.sort(furthest[:count])
    return np.empty(0, np.intp)


def pooled(name: Hashable, labels: Values, notes: list[str]) -> Values:
    """With one category for all the rare labels."""
    counts = Counter(labels)
    common = {v for v, count in counts.most_common(MOST_CATEGORIES) if count >= ROWS_PER_LABEL}
    rare = [label for label in counts if label not in common]
    if not common or len(rare) < 2:
        return labels
    notes.append(f"Column {name!r} has rare categories, pooled as {REST}: {listed(rare)}.")
    return as_labels(label if label in common else REST for label in labels)
