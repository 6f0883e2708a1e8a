"""A table in any container, such as a data frame or a list of rows, as names and columns."""

import re
from collections.abc import Hashable, Mapping, Sequence
from enum import Enum
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from .. import _arrays as arrays
from .cells import Values
from .numbers import LABELS

Names: TypeAlias = tuple[Hashable, ...]


def parts(X: object) -> tuple[Names, list[Any]]:
    """A table's names, if it has any, and its columns as they came. A flat list is one column."""
    names, given = header(X)
    if names:
        return names, given
    table = arrays.rows("X", arrays.cells("X", X))
    return (), [X] if table.shape[1] == 1 else list(table.T)


def header(X: Any) -> tuple[Names, list[Any]]:  # noqa: ANN401
    """As `parts`, but both are empty for a table without names."""
    if isinstance(X, list | tuple) and all(isinstance(row, Mapping) for row in X):
        X = {name: [row.get(name) for row in X] for name in dict.fromkeys(chain(*X))}
    if isinstance(X, Mapping):
        return tuple(X), list(X.values())
    if hasattr(X, "column_names"):  # pyarrow
        return tuple(X.column_names), list(X.columns)
    names = tuple(getattr(X, "columns", ()))
    if names and hasattr(X, "items"):  # pandas, where X[name] may be several columns, or rows
        return names, [values for _, values in X.items()]
    return names, [X[name] for name in names]


def aligned(names: Names, given: Sequence[Any]) -> list[Values]:
    """Each of the given columns as a `column`, all of one length."""
    found = [column(title(names, j), values) for j, values in enumerate(given)]
    for j, values in enumerate(found):
        if len(values) != len(found[0]):
            raise ValueError(
                f"{title(names, j)} has {len(values):,} row(s), but the first column has "
                f"{len(found[0]):,}. Make them equal."
            )
    return found


def column(name: str, values: object) -> Values:
    """One column, of the same type whichever container it came in."""
    raw = arrays.only_column(name, arrays.cells(name, values))
    marked = _is_marked(values)
    if raw.dtype != object and not marked:
        return raw
    plain = [_plain(value) for value in raw.tolist()]
    if marked or not all(map(arrays.is_number, plain)):
        return np.fromiter(plain, object).view(LABELS if marked else object)
    numbers = np.array(plain)
    return numbers.astype(float) if numbers.dtype == object else numbers


def _is_marked(values: Any) -> bool:  # noqa: ANN401
    """Whether pandas, polars, Arrow or `column` before took these values for categories."""
    if isinstance(values, np.ndarray):
        return bool(values.dtype.metadata == LABELS.metadata)
    kind = getattr(values, "dtype", getattr(values, "type", None))
    kinds = getattr(values, "dtypes", ()) if hasattr(values, "columns") else [kind]
    return any(re.match("category|Categorical|Enum|dictionary", str(kind)) for kind in kinds)


def _plain(value: object) -> object:
    """Text of any type as a str, and a missing value of any type as NaN."""
    if isinstance(value, Enum) and not arrays.is_number(value):
        return value.value if isinstance(value.value, str) else value.name
    if isinstance(value, str):
        return str(value)
    return np.nan if arrays.is_missing(value) else value


def title(names: Names | None, j: int) -> str:
    return f"Column {names[j] if names else j!r} of X"


def distinct(names: Sequence[Hashable], count: int) -> list[Hashable]:
    """A different name for each of `count` columns. A repeated name gets its column's number."""
    found: dict[Hashable, None] = {}
    for j, name in enumerate(names or [f"x{j + 1}" for j in range(count)], 1):
        while name in found:
            name = f"{name}_{j}"
        found[name] = None
    return list(found)


def as_dict(row: Any, names: Names) -> object:  # noqa: ANN401
    """A namedtuple or a pandas Series as a dict, if its names mean anything beside the fitted ones.

    Anything else is returned as it is.
    """
    if hasattr(row, "_fields"):  # from itertuples, which writes _2 for a name like "top speed"
        dropped = {f"_{j}": name for j, name in enumerate(names) if len(row) == len(names)}
        return {dropped.get(key, key): value for key, value in zip(row._fields, row, strict=True)}
    if not hasattr(row, "loc") or getattr(row, "ndim", 0) != 1:
        return row
    index = tuple(row.index)
    if len(names) == 1 and not (isinstance(names[0], str) and names[0] in index):
        return row  # a column of values
    if not set(names) <= set(index):
        if row.name in names:
            return {row.name: row}  # one column, where the fit takes several
        if index == tuple(range(len(index))):
            return row  # a row with no names
    return dict(zip(index, row, strict=True))
