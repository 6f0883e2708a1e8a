"""The package's edge for data: what a caller passes becomes a fresh array of finite floats.

Everything behind this module may assume clean input.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Real
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import MAX_ROWS
from ._constants import ROUNDING, SMALLEST

Array: TypeAlias = NDArray[np.float64]

LARGEST = 1e150  # its square still fits in a float


def _unmasked(values: object) -> object:
    """The values with None under each mask, which numpy would otherwise drop."""
    if hasattr(values, "to_pylist") and getattr(values, "null_count", False):  # a pyarrow column
        return values.to_pylist()
    if isinstance(values, np.ma.MaskedArray):
        return (
            np.where(values.mask, np.array(None), values.data) if values.mask.any() else values.data
        )
    if isinstance(values, list | tuple) and any(isinstance(v, np.ma.MaskedArray) for v in values):
        return [np.asarray(_unmasked(v)).tolist() for v in values]
    return values


def cells(name: str, values: object) -> NDArray[Any]:
    """The values as an array: of numbers if they all are, and otherwise of the objects given."""
    if isinstance(values, str) and name == "y":
        raise TypeError(
            f"y must be a column, not its name. Pass table[{values!r:.40}]. Or pass the whole "
            "table as X to fit_network or fit_neuron, which then take a name."
        )
    if isinstance(values, str | PathLike) and name == "X":
        raise TypeError(f"X must be a table. For a file, pass read_table({str(values)!r:.80}).")
    values = _unmasked(values)
    try:
        raw = np.atleast_1d(np.asarray(values))
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Make them equal.") from None
    # numpy makes all of [1, "a"] text
    return raw if raw.dtype.kind in "biufmM" else np.array(values, dtype=object, ndmin=1)


def is_missing(value: object) -> bool:
    """None, NaN, or one of the ways in which pandas says so."""
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (is_number(value) and value != value)
    )


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal | np.bool_)


def _place(index: Sequence[int]) -> str:
    column = f", column {index[-1]}" if len(index) > 1 else ""
    return f"row {index[0]}{column} (counting from 0)"


def floats(name: str, values: object, advice: str = "", *, gaps: bool = False) -> Array:
    """A copy of the values as finite floats, in whatever shape they came.

    `advice` ends the error for text. With `gaps`, a missing value is let through as NaN.
    """
    raw = cells(name, values)
    if raw.dtype.kind in "mM":
        raise TypeError(f"{name} holds dates or times. Convert them to numbers, such as years.")
    if raw.dtype == object:
        for index, value in np.ndenumerate(raw):
            if is_missing(value):
                raw[index] = np.nan
            elif not is_number(value):
                raise TypeError(
                    f"{name} must be a list or array of real numbers, but {_place(index)} "
                    f"holds {value!r:.40} ({type(value).__name__}). Convert it to numbers."
                    + (advice if isinstance(value, str) else "")
                )
    clean = np.array(raw, dtype=np.float64, order="C")
    if len(bad := np.argwhere((abs(clean) > LARGEST) | (np.isnan(clean) & (not gaps)))):
        value, place = clean[tuple(bad[0])], _place(bad[0])
        if np.isfinite(value):
            raise ValueError(f"{name} has {value:g} at {place}, past {LARGEST:g}. Rescale it.")
        what = "a missing value (NaN)" if np.isnan(value) else "an infinite value (inf)"
        more = f", and {len(bad) - 1} more that are not finite" if len(bad) > 1 else ""
        raise ValueError(f"{name} has {what} at {place}{more}. Drop or fill such rows.")
    return clean


def rows(name: str, X: NDArray[Any]) -> NDArray[Any]:
    """Shape (n, columns). A flat list is one column."""
    if X.size == 0:
        raise ValueError(f"{name} is empty: it has no rows of numbers. Pass at least one.")
    if X.ndim > 2:
        raise ValueError(f"{name} has shape {X.shape}. Pass a table with one row for each point.")
    return X.reshape(len(X), -1)


def only_column(name: str, X: NDArray[Any], advice: str = "") -> NDArray[Any]:
    """Shape (n,), from (n,) or (n, 1)."""
    X = rows(name, X)
    if X.shape[1] != 1:
        raise ValueError(
            f"{name} has {X.shape[1]} columns, in shape {X.shape}. Pass one column.{advice}"
        )
    return X[:, 0]


def table(name: str, values: object) -> Array:
    """Finite floats, of shape (n, columns)."""
    return rows(name, floats(name, values))


def column(name: str, values: object) -> Array:
    """Finite floats, of shape (n,)."""
    return only_column(name, floats(name, values))


def magnitudes(X: Array) -> Array:
    """Each column's size, which sets the size of its rounding errors. Whole numbers have none."""
    largest = abs(X).max(axis=0)
    return np.where((np.round(X) == X).all(axis=0) & (largest < 2**53), 0, largest)


def few_values(x: Array) -> bool:
    """Whether a column repeats a few values, as rounding does. Real variation usually has many."""
    return len(np.unique(x)) <= min(20, len(x) / 2)


def spreads(X: Array) -> Array:
    """Each column's range, or 0 if it is constant up to rounding."""
    if X.ndim > 1:
        return np.array([spreads(x) for x in X.T])
    spread, rounding = np.ptp(X), ROUNDING * magnitudes(X)
    constant = spread <= rounding / 100 or (spread <= 100 * rounding and few_values(X))
    return np.array(0.0 if constant else spread)


def paired(name: str, X: Array, y: Array, *, varied: bool = True) -> tuple[Array, Array]:
    """Inputs and targets that there is something to learn from."""
    if len(X) != len(y):
        raise ValueError(
            f"{name} and y have different lengths: {len(X)} and {len(y)} rows. "
            f"Pass one y for each row of {name}."
        )
    if len(X) > MAX_ROWS:
        raise ValueError(f"{name} has {len(X):,} rows; the limit is {MAX_ROWS:,}. Use a sample.")
    spread = spreads(X)
    if varied and not spread.any():
        raise ValueError(
            f"{name} is constant, up to rounding at least, so it says nothing about y. "
            "Pass at least two different values."
            + (" If its variation is real, subtract its mean first." if np.ptp(X, 0).any() else "")
        )
    if varied and (least := spread[spread > 0].min()) < SMALLEST:
        raise ValueError(f"{name} has values that span only {least:g}. Rescale them.")
    return X, y


def new_rows(values: object, columns: int) -> Array:
    """Points to predict at. A flat list may be one point."""
    X = table("X", values)
    if cells("X", values).ndim == 1 and len(X) == columns:
        X = X.T
    if X.shape[1] != columns:
        raise ValueError(
            f"X has {X.shape[1]} column(s), but the network takes {columns}. "
            f"Pass shape (n, {columns}), with one row for each point."
        )
    return X


def sample(name: str, f: Callable[[Any], ArrayLike], x: Array) -> Array:
    """f at each x, one number at a time, so that math.sin serves as well as np.sin."""
    if not callable(f):
        raise TypeError(f"{name} must be a function, such as np.sin, not {f!r:.40}.")
    with np.errstate(all="ignore"):
        values = [f(point) for point in x]
    for point, value in zip(x, values, strict=True):
        if isinstance(value, float) and not np.isfinite(value):
            raise ValueError(
                f"{name}({point:g}) is {value}. Choose a domain on which {name} is finite, "
                f"instead of {x[0]:g} to {x[-1]:g}."
            )
    return column(f"{name}(x), for {len(x)} values of x from {x[0]:g} to {x[-1]:g},", values)


def layers(
    weights: Sequence[ArrayLike], biases: Sequence[ArrayLike]
) -> tuple[list[Array], list[Array]]:
    """Copies of weights and biases whose shapes chain together into one output."""
    Ws = [floats(f"weights[{k}]", W) for k, W in enumerate(weights)]
    bs = [floats(f"biases[{k}]", b) for k, b in enumerate(biases)]
    if not 0 < len(Ws) == len(bs):
        raise ValueError(
            f"weights has {len(Ws)} layers and biases has {len(bs)}. Give each one entry a layer."
        )
    for k, (W, b) in enumerate(zip(Ws, bs, strict=True)):
        if W.ndim < 2 or W.size == 0 or W.shape[:-1] != b.shape:
            raise ValueError(
                f"weights[{k}] has shape {W.shape} and biases[{k}] has shape {b.shape}. "
                "Make them (neurons, inputs) and (neurons,)."
            )
        if k > 0 and (*W.shape[:-2], W.shape[-1]) != bs[k - 1].shape:
            raise ValueError(
                f"weights[{k}] has shape {W.shape}, after a layer of {bs[k - 1].shape[-1]} "
                "neurons. Give it one column for each of them."
            )
    if bs[-1].shape[-1] != 1:
        raise ValueError(f"weights ends in {bs[-1].shape[-1]} neurons. End it in one output.")
    return Ws, bs
