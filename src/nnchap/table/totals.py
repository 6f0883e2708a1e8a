"""Rows that only sum up other rows. Such a row is known by its label and by its numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np

from .._arrays import Array
from .cells import NUMBER, Cells
from .header import Row, quoted_rows

TOTAL = r"\b((sub|grand)?total(s|e)?|summe|(ins)?gesamt)\b|^sum\W?$"
MEAN = r"^(mean|average)\W?$"
STATISTICS: dict[str, Callable[[Array], object]] = {
    rf"{TOTAL}|^(all|overall)\W?$": np.sum,
    rf"{MEAN}|^(avg|all|overall)\W?$": np.mean,
    r"^(s\.?d|st(an)?d?(ard)?\.? ?dev(iation)?|std)\W?$": lambda x: np.std(x, ddof=len(x) > 1),
    r"^median\W?$": np.median,
    r"^min(imum)?\W?$": np.min,
    r"^max(imum)?\W?$": np.max,
    r"^(count|n)\W?$": len,
}
LABEL = re.compile("|".join(STATISTICS), re.IGNORECASE)
LETTER = re.compile("[a-zA-Z]")
FOOT = 8  # rows. Above them, or alone, SD is South Dakota and Max is a name.
NEAR = 1000  # a subtotal is of some of this many rows above it, or below it


def without_totals(rows: list[Row], notes: list[str]) -> list[Row]:
    worded = {i: row for i, row in enumerate(rows) if LETTER.search("".join(row.cells))}
    counts = Counter(cell for row in worded.values() for cell in row.cells)
    found = set(filter(LABEL.search, filter(LETTER.search, counts)))  # LETTER is far quicker
    labels, foot = defaultdict(list), len(rows) - FOOT
    for i, row in worded.items():
        for label in found.intersection(row.cells):
            last = i >= foot and counts[label] == 1 and (len(found) > 1 or i == len(rows) - 1)
            if last or re.search(f"{TOTAL}|{MEAN}", label.lower()):
                labels[label.lower()].append(i)
    if len(rows) > 3 and not rows[-1].cells[0]:
        labels[""].append(len(rows) - 1)
    if not labels:
        return rows

    columns = map(Cells, zip(*(row.cells for row in rows), strict=False))
    numbers = np.column_stack([each.floats(max(NUMBER, key=each.count)) for each in columns])
    plain = numbers.copy()
    plain[np.concatenate(list(labels.values()))] = np.nan
    totals = set()
    for label, which in labels.items():
        # By chance, some rows of a category called "average" would match. Totals all do.
        if all(_sums_up(label, numbers, plain, i) for i in which):
            totals.update(which)
            if len(which) == 1 and which[0] >= foot and not re.search(TOTAL, label):
                totals.update(range(which[0], len(rows)))  # what follows is a statistic too
        elif "total" in label or (label and len(which) == 1 and which[0] not in totals):
            kept = quoted_rows([rows[i] for i in which], ",")
            notes.append(f"Kept, since the numbers do not sum up the other rows: {kept}.")
    return [row for i, row in enumerate(rows) if i not in totals]


def _sums_up(label: str, numbers: Array, plain: Array, i: int) -> bool:
    """Of all the rows, or of those since the last such row. A total may be of any run of them."""
    own, near = numbers[i], plain[:i][::-1][: NEAR if i < len(plain) - FOOT else None]
    run = near[: np.argmax(np.r_[np.isnan(near).all(axis=1), True])]
    functions = [f for name, f in STATISTICS.items() if re.search(name, label or "sum")]
    tries = [
        [f(x[x == x]) if np.any(x == x) else np.nan for x in part.T]
        for f in functions
        for part in [plain, run][: 1 + bool(label)]
    ]
    decimals = np.array([len(f"{value:.12g}".partition(".")[2]) for value in own])
    rounding, given = 0.5 / 10.0**decimals, np.isfinite(own).sum()
    close = abs(np.array(tries) - own) <= np.maximum(rounding, 0.001 * abs(own))
    if not np.nansum(abs(own)):
        return False
    if label and np.sum in functions:
        sums = np.vstack([np.nancumsum(part, axis=0) for part in (near, plain[i + 1 : i + NEAR])])
        some_run = np.any(np.sum(abs(sums - own) <= rounding, axis=1) == given)
        if some_run or np.any(close[: 1 + (len(run) > 1)] & (own != 0)):  # the rest may be rates
            return True
    needed = 0.51 if label and {np.sum, np.mean} & set(functions) else 1
    return bool(close.sum(axis=1).max() >= needed * given)
