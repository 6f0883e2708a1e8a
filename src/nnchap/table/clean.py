"""What a statistician would leave out before a fit, with a note for each step.

No step looks at how y goes with the inputs, so none can leak into a held-out score.
"""

import re
from collections import Counter
from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from .cells import Values, is_gap
from .numbers import FEW, as_labels
from .table import listed, text

ROWS_PER_LABEL = 3  # with fewer, an indicator can only learn its own rows by heart
FEWEST_NAMES = 5  # with fewer values, "patient" or "ward_id" is a category
UNNAMED = re.compile(r"|column_1|Unnamed: 0|\.\.\.1|X")
# These may also be measurements, such as a UV index, unless nearly all their values differ.
ROW_NUMBERS = re.compile(r"(?i)row ?(names?|numbers?)?|index|idx|obs|case|(s[lr]?\.? ?)?n[or]\.?|#")
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.])?id|id[ _.].*|(subj|subject|participant|respondent|patient|person|individual"
    r"|student|pupil|customer|user|animal|name)[ _.]?(id|no\.?|nr|number|code|name|#)?)"
    r"|.*[a-z]I[dD]"
)
NINES = [99, 999, 9999, 99999, 999999, 9999999, 999.9, 9999.9]
WILD = 3  # a value this many times the others' range beyond them is far from them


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
    """Many files write 999 or −200 for a gap. It counts as one if it repeats, far from the rest."""
    if values.dtype.kind not in "iuf":
        return values
    found, counts = np.unique(values[np.isfinite(values)].astype(float), return_counts=True)
    nines, negative = np.isin(abs(found), NINES), (found < 0) & (found % 1 == 0)
    if 2 * np.sum(found % 10 == 9) > len(found) + nines.sum():  # as in prices of 19, 49 and 999
        nines &= negative
    lowest = negative & (found == found.min(initial=0))
    suspect = (nines & negative) | ((nines | lowest) & (counts > 1))
    rest = found[~suspect]
    if len(rest) < 2:
        return values
    alone_below_0 = ((found == -9) | (found <= -99)) & (rest[0] >= 0)
    codes = found[suspect & (beyond(found, rest) > np.where(alone_below_0, 0.5, WILD))]
    if not len(codes):
        return values
    notes.append(
        f"In {name!r}, {listed(codes.tolist())} lies far from the other values, and is read as a "
        "code for a gap."
    )
    return np.where(np.isin(values, codes), np.nan, values)


def useful(
    inputs: Mapping[Hashable, Values], notes: list[str]
) -> tuple[dict[Hashable, Values], dict[Hashable, Values]]:
    """The columns that can say something about a new row, and those that name families of rows."""
    kept, families = {}, {}
    for name, values in inputs.items():
        words = values.dtype == object
        filled = values[values != ""] if words else values[values == values]
        n, different = len(filled), len(set(filled.tolist()))
        identifies = _identifies(name, filled, different)
        if different + (words and 0 < n < len(values)) < 2:  # in text, a gap is one more category
            why = "it is constant" if n else "it is empty"
        elif identifies:
            why = "it only names people or things. If it is a real input, give it another name"
        elif words and different > FEW and n < ROWS_PER_LABEL * different:
            why = f"{different:,} labels in {n:,} rows do little but name them"
        elif different > max(2, 0.9 * n) and len(inputs) > 1 and _counts_rows(name, filled, inputs):
            why = "it only numbers the rows. If it is a real input, give it another name"
        else:
            kept[name] = values
            continue
        notes.append(f"Column {name!r} is left out: {why}.")
        all_repeat = min(Counter(filled.tolist()).values(), default=0) > 1
        if FEWEST_NAMES <= different < 0.98 * n and (identifies or all_repeat):
            families[name] = values
    return kept, families


def _is_whole(values: Values) -> bool:
    return values.dtype.kind in "iuf" and bool(np.all(np.round(values) == values))


def _identifies(name: Hashable, values: Values, different: int) -> bool:
    """A subject may be 17 or S17, and it may also be one of a few words, such as History."""
    if different < FEWEST_NAMES or not IDENTIFIER.fullmatch(str(name)[-40:]):
        return False
    if values.dtype != object:
        return _is_whole(values)
    return different > FEW or "id" in spelling(name) or not str(values[0]).isalpha()


def _counts_rows(name: Hashable, values: Values, others: Mapping[Hashable, Values]) -> bool:
    """For a column whose values nearly all differ. A week or a trial also counts 1, 2, 3."""
    if not (_is_whole(values) or values.dtype == object):
        return False
    if ROW_NUMBERS.fullmatch(str(name)):
        return True
    counts = _is_whole(values) and values.min() in (0, 1) and np.ptp(values) < len(values)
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
