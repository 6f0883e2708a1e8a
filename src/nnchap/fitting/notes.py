"""Plain words for a fit that could mislead, read from its data and its outputs."""

import numpy as np

from .._arrays import Array, few_values, magnitudes, spreads
from ..network import Network
from ..starts import supported_width
from ..table.clean import beyond
from ..table.table import listed
from .data import Data
from .diagnosis import wild_rows
from .penalty import left_over
from .units import standard

WIDE_GAP = 1 / 4  # of the range of x
FLAT = 0.05  # a fit that varies by less than this share of y's standard deviation is constant
PATTERN = 0.05  # a pattern in the residuals matters if it holds this share of y's variance
TAIL = 0.02  # this share of the residuals is pulled in at each end: a few rows make no pattern
SKEW = 4  # how many times longer y's upper tail must be than its lower. Wages have about 2.
FLOAT32 = 1e-4  # of a value's size: float32 keeps 7 digits, and a subtraction loses some
LEAK = 0.999  # an input with this correlation is y itself, rounded
MOST_CODES = 10  # classes are seldom numbered past one digit


def of_columns(data: Data) -> list[str]:
    """What was done to the table, and numbers that may be only rounding."""
    said = list(data.notes)
    for each, place in zip(data.design.inputs, data.design.places, strict=True):
        if each.kind != "numbers" or not np.ptp(x := data.X[:, place.start]):
            continue
        if not spreads(x) or (spreads(x) < FLOAT32 * magnitudes(x) and few_values(x)):
            said.append(
                f"Input {each.name} varies by only {np.ptp(x):.1g}. If that is rounding, drop it. "
                "If not, subtract its mean first, or its weights may be 0."
            )
    return said


def of_leak(data: Data) -> list[str]:
    """The commonest slip with a table is to leave y among the inputs, perhaps in other units."""
    X, y = (standard(each).apply(each) for each in (data.X, data.y))
    said = []
    for each, place in zip(data.design.inputs, data.design.places, strict=True):
        is_y = np.var(left_over(y, X[:, place])) < (1 - LEAK**2) * y.var()
        if is_y and len(data.design.inputs) > 1:
            said.append(
                f"Input {each.name} is the same as {data.target}, or nearly, but for its units or "
                f"its codes. If it was worked out from {data.target}, leave it out."
            )
    return said


def of_codes(data: Data) -> list[str]:
    """A few whole numbers that repeat may be classes."""
    found = np.unique(data.y)
    if data.classes or not 2 < len(found) <= min(MOST_CODES, len(data.y) - 1) or np.any(found % 1):
        return []
    return [
        f"{data.target} holds only a few whole numbers ({listed(found.tolist())}), and was fitted "
        "as a quantity. If they are codes for classes, write them as words."
    ]


def of_size(data: Data, network: Network) -> list[str]:
    """Neurons with no points to hold them can do anything."""
    neurons = sum(map(len, network.biases[:-1]))
    gap = np.diff(np.unique(data.X)).max() / np.ptp(data.X)
    roomy = gap > WIDE_GAP and gap * neurons > 2  # with room for several neurons
    if not data.y_units.size or (supported_width(data.X, neurons) == neurons and not roomy):
        return []
    return [
        f"The values of x are too few or too far apart to pin down {neurons} neurons, so the curve "
        "may be far off between the points. Try fit_network, which chooses a penalty."
    ]


def of_table(data: Data, network: Network) -> list[str]:
    """An intercept and n − 1 columns can match any y on n rows, and a few values can sway a fit."""
    X, y = data.scaled
    rows, columns = X.shape
    tails = of_tails(data, (y - network(X)) * data.y_units.size)
    if columns == 1 or columns < rows:
        return tails
    return [
        f"With {columns:,} columns for {rows:,} rows, even noise can be fitted exactly, so this "
        "score says nothing. Use compare, which scores rows that the fit has not seen.",
        *tails,
    ]


def of_classes(data: Data, p: Array) -> list[str]:
    """A classifier can score well, and be of no use, by always giving one answer."""
    if not data.classes:
        return []
    if not np.ptp(data.y):
        return ["y holds one class only, so there is nothing to tell apart. Pass rows of both."]
    answers = np.round(p, 9) > 0.5
    if answers.any() and not answers.all():
        return []
    never = int(not answers[0])
    return [
        f"The fit predicts one class only: it finds 0 of the {np.sum(data.y == never):,} points "
        f"of class {data.classes[never]!r}."
    ]


def of_tails(data: Data, residuals: Array) -> list[str]:
    """Squared error attends to a long upper tail, or to one slipped decimal point, above all."""
    if data.classes or not spreads(data.y):
        return []
    low, middle, high = np.quantile(data.y, [0.05, 0.5, 0.95], method="lower")
    if data.y.min() > 0 and 0 < SKEW * (middle - low) < high - middle:
        return [
            f"{data.target} is skewed: half of it is under {middle:.3g}, and it reaches "
            f"{data.y.max():.3g}. Its few largest values steer the fit, which may be far off on "
            "new rows. Fit its logarithm instead."
        ]
    names, table = [data.target, *data.design.labels], np.column_stack([data.y, data.X])
    said = []
    for row in wild_rows(residuals, data.y):
        # The culprit is y, unless an input lies further outside the other rows.
        outside = [beyond(x[row], np.delete(x, row)) for x in table.T]
        j = int(np.argmax(outside)) if max(outside) > 0.5 else 0
        said.append(
            f"{names[j]} is {table[row, j]:g} at {data.place(row)}, far from what the other rows "
            "suggest, and that one value sways the fit. Check that it is no slip."
        )
    return said


def of_shrinkage(data: Data, network: Network) -> list[str]:
    """The network works in training units, here and below."""
    X, y = data.scaled
    if np.std(network(X)) >= FLAT * np.std(y):
        return []
    return [
        "The fit has shrunk to a constant, or nearly: no pattern stood out from the noise. If you "
        "know of one, try more width, another seed or a small decay such as 0.001."
    ]


def of_residuals(data: Data, network: Network) -> list[str]:
    """A pattern along one input that is more than noise, and enough of y to matter."""
    X, y = data.scaled
    if data.classes or not np.ptp(y):
        return []
    residuals = y - network(X)
    residuals = np.clip(residuals, *np.quantile(residuals, [TAIL, 1 - TAIL]))
    for x, label in zip(data.X.T, data.design.labels, strict=True):
        if _pattern(x, residuals - residuals.mean()) > PATTERN * y.var():
            return [
                f"The residuals keep a clear pattern along {label if X.shape[1] > 1 else 'x'}, "
                "which the fit misses. Try more width or more steps, or weaken any penalty."
            ]
    return []


def _pattern(x: Array, residuals: Array) -> float:
    """The variance of the residuals' pattern along x, or 0 if noise could explain it."""
    _, group, count = np.unique(x, return_inverse=True, return_counts=True)
    means = np.bincount(group, residuals) / count  # at each different x, in order
    r, n, k = means * np.sqrt(count), len(x), len(count)

    # Where x repeats, the scatter at each x measures the noise: the F test for lack of fit.
    if n - k >= max(k, 10):
        noise = np.sum((residuals - means[group]) ** 2) / (n - k)
        if np.mean(r**2) > noise * (1 + 5 * np.sqrt(2 / k + 2 / (n - k))):  # in standard errors
            return float(np.sum(r**2) - k * noise) / n

    # Noise is as likely to change sign between neighbouring points as not. A pattern is not.
    products = r[1:] * r[:-1]
    clear = products.sum() > 3.5 * np.sqrt(np.sum(products**2))
    return float(products.sum()) / n if clear else 0.0
