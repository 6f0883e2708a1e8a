"""What a statistician would drop or pool before a fit, with a note for each step.

No step looks at how y goes with the inputs, so none can leak into a held-out score.
"""

import re
from collections import Counter
from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from .cells import Place, Values, is_gap
from .numbers import FEW, as_labels
from .table import listed, text

ROWS_PER_LABEL = 3  # with fewer, an indicator can only learn its own rows by heart
ROWS_PER_CLASS = 5  # one for each fold
MOST_CATEGORIES = 50  # each costs as much time as a column of numbers
GAP, REST = "(missing)", "(other)"
UNNAMED = re.compile(r"|column_1|Unnamed: 0|\.\.\.1|X")
IDENTIFIER = re.compile(
    r"(?i:row ?(names?|numbers?)?|index|idx|obs|case|(s[lr]?\.? ?)?n[or]\.?|#|(.*[ _.])?id)"
    r"|.*[a-z]I[dD]"
)
NINES = [9.0, 99, 999, 9999, 99999, 999999, 9999999, 99.9, 99.99, 999.9, 999.99, 9999.9]
WILD = 3  # a lone value this many times the others' range beyond them is a slip
MOST_SLIPS = 3  # in one column. More are a kind of row.


def spelling(label: object) -> str:
    return text(label).casefold()


def one_spelling(name: Hashable, values: Values, notes: list[str]) -> Values:
    """Labels that differ only in capitals, each in its commonest spelling. A gap is empty."""
    if values.dtype != object:
        return values
    labels = [
        value if not isinstance(value, str) and text(value) else text(value) for value in values
    ]
    commonest: dict[str, object] = {}
    for label, _ in Counter(labels).most_common():
        commonest.setdefault(spelling(label), label)
    strays = [label for label in dict.fromkeys(labels) if commonest[spelling(label)] != label]
    # If only one label would be left, the capitals are the point, as in Aa and aa.
    if strays and len(commonest.keys() - {""}) > 1:
        notes.append(
            f"In {name!r}, other spellings of a label are merged with it: {listed(strays)}."
        )
        labels = [commonest[spelling(label)] for label in labels]
    return as_labels(labels)


def gaps(values: Values) -> NDArray[np.bool_]:
    """Where a number, a date or a class is missing. In a column of + and -, a dash is a class."""
    if values.dtype != object:
        return np.asarray(values != values)
    labels = {value: text(value) for value in values}
    marks = {label for label in labels.values() if is_gap(label)}
    if len(set(labels.values()) - marks) == 1:
        marks &= {"", "NA", "?"}
    return np.array([labels[value] in marks for value in values])


def beyond(values: Values, others: Values) -> Values:
    """How far values lie outside the others, in units of the others' range."""
    low, high = float(others.min()), float(others.max())
    return np.asarray(np.maximum(low - values, values - high) / ((high - low) or np.inf))


def without_codes(name: Hashable, values: Values, notes: list[str]) -> Values:
    """Many files write 999 or −99 for a gap. It counts as one if it lies far from the rest."""
    if values.dtype.kind not in "iuf":
        return values
    nines = np.isin(abs(values), NINES) & (values != 9)
    rest = values[~nines & np.isfinite(values)]
    if not (nines.any() and len(rest)):
        return values
    repeats = nines.sum() > 1
    far = beyond(values, rest) > (0.5 if repeats else WILD)
    codes = nines & (far | (repeats & (values < 0) & (rest.min() >= 0)))
    if not codes.any():
        return values
    notes.append(
        f"In {name!r}, {listed(np.unique(values[codes]).tolist())} lies far from the other values, "
        f"and is read as a code for a gap. If it is a real value, add 0.001 to the column."
    )
    return np.where(codes, np.nan, values)


def without_slips(name: Hashable, values: Values, place: Place, notes: list[str]) -> Values:
    """One wild input would tilt a line, and so make bends look useful."""
    if values.dtype.kind not in "iuf" or len(np.unique(values[values == values])) <= 2 * FEW:
        return values
    filled = np.flatnonzero(values == values)
    furthest = filled[np.argsort(-abs(values[filled] - np.median(values[filled])))]
    for count in range(MOST_SLIPS, 0, -1):
        rows, rest = furthest[:count], values[furthest[count:]]
        if np.isfinite(values[rows]).all() and np.all(beyond(values[rows], rest) > WILD):
            where = " and ".join(f"{values[row]:g} at {place(row)}" for row in sorted(rows))
            notes.append(
                f"Input {name!r} is {where}, far from all its other values, and counts as missing "
                "there. Mend it, or if it is real, use the input's logarithm."
            )
            return np.where(np.isin(np.arange(len(values)), rows), np.nan, values)
    return values


def useful(inputs: Mapping[Hashable, Values], notes: list[str]) -> dict[Hashable, Values]:
    """The columns that can say something about a new row."""
    kept = {}
    for name, values in inputs.items():
        words = values.dtype == object
        filled = values[values != ""] if words else values[values == values]
        n, different = len(filled), len(set(filled.tolist()))
        if different + (words and 0 < n < len(values)) < 2:  # in text, a gap is one more category
            why = "it is constant" if n else "it is empty"
        elif words and different > FEW and n < ROWS_PER_LABEL * different:
            why = f"{different:,} labels in {n:,} rows do little but name them"
        elif (
            n > 2
            and different > 0.9 * n
            and len(inputs) > 1
            and _names_the_rows(name, filled, inputs)
        ):
            why = "it only numbers the rows. If it is a real input, give it another name"
        else:
            kept[name] = values
            continue
        notes.append(f"Column {name!r} is left out: {why}.")
    return kept


def _names_the_rows(name: Hashable, values: Values, others: Mapping[Hashable, Values]) -> bool:
    """For a column whose values nearly all differ. A week or a trial also counts 1, 2, 3."""
    whole = values.dtype.kind in "iuf" and not np.any(values % 1)
    if not (whole or values.dtype == object):
        return False
    if IDENTIFIER.fullmatch(str(name)[-40:]):
        return True
    counts = whole and values.min() in (0, 1) and np.ptp(values) < len(values)
    alone = name != "X" and "column_2" not in others  # in having no name
    return bool(UNNAMED.fullmatch(str(name)) and (counts or alone))


def complete_rows(
    inputs: dict[Hashable, Values], needed: Mapping[Hashable, NDArray[np.bool_]], notes: list[str]
) -> NDArray[np.intp]:
    """The rows with no missing number. A column leaves `inputs` sooner than most rows would."""
    usable = ~np.any(list(needed.values()), axis=0)
    missing = {name: gaps(values) for name, values in inputs.items() if values.dtype != object}
    while True:
        complete = usable & ~np.any(list(missing.values()), axis=0)
        if 2 * complete.sum() >= usable.sum():
            break
        worst = max(missing, key=lambda name: missing[name][usable].sum())
        notes.append(
            f"Column {worst!r} is left out: it is missing in {missing[worst].sum():,} rows, and "
            "fewer than half of the rows are complete with it."
        )
        del inputs[worst], missing[worst]

    if not complete.all():
        named = {**needed, **missing}
        where = ", ".join(f"{name!r} in {gap.sum():,}" for name, gap in named.items() if gap.any())
        notes.append(
            f"Missing values cost {np.sum(~complete):,} of the {len(complete):,} rows: {where}."
        )
    return np.flatnonzero(complete)


def pooled(name: Hashable, values: Values, notes: list[str]) -> Values:
    """Labels, with one category for the gaps and one for all the rare labels."""
    if values.dtype != object:
        return values
    labels = [GAP if label == "" else label for label in values]
    counts = Counter(labels)
    if counts[GAP]:
        notes.append(
            f"Column {name!r} is empty in {counts[GAP]:,} row(s), a category of their own."
        )
    common = {v for v, count in counts.most_common(MOST_CATEGORIES) if count >= ROWS_PER_LABEL}
    rare = [label for label in counts if label not in common]
    if common and len(rare) > 1:
        notes.append(f"Column {name!r} has rare categories, pooled as {REST}: {listed(rare)}.")
        labels = [label if label in common else REST for label in labels]
    return as_labels(labels)


def without_rare_classes(name: Hashable, values: Values, notes: list[str]) -> Values:
    """Beside two or more real classes, a label of a few rows is a slip, or too rare to learn."""
    if values.dtype != object:
        return values
    counts = Counter(values[~gaps(values)])
    rare = [label for label, count in counts.items() if count < ROWS_PER_CLASS]
    if not rare or len(counts) - len(rare) < 2 or len(rare) > FEW:
        return values
    notes.append(
        f"In {name!r}, classes of under {ROWS_PER_CLASS} rows count as missing: {listed(rare)}."
    )
    return as_labels("" if label in rare else label for label in values)
