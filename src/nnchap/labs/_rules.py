"""Which values a setting may take. The rules live in settings.json, which JavaScript reads too."""

import functools
import json
import operator
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from .. import _arrays as arrays
from .. import _checks as checks
from .._constants import CONSTANTS

Rule = dict[str, Any]

_HERE = Path(__file__).parent
SAMPLES: dict[str, Any] = CONSTANTS["samples"]  # where the labs sample their targets


def _resolve(entry: dict[str, Any]) -> object:
    """Turn {"constant": "curve.rate"} into that entry of constants.json."""
    if "constant" not in entry:
        return entry
    return functools.reduce(operator.getitem, entry["constant"].split("."), CONSTANTS)


RULES: dict[str, dict[str, Rule]] = json.loads(
    (_HERE / "settings.json").read_bytes(), object_hook=_resolve
)


def _number(name: str, value: float, rule: Rule) -> float:
    if not rule["min"] <= checks.finite(name, value) <= rule["max"]:
        raise ValueError(f"{name} must be from {rule['min']} to {rule['max']}, not {value!r}.")
    return float(value)


def _rows(name: str, value: object, rule: Rule) -> list[list[float]]:
    if arrays.floats(name, value).size == 0:
        return []
    rows = arrays.table(name, value)
    if len(rows) > rule["rows"] or rows.shape[1] != rule["columns"]:
        raise ValueError(
            f"{name} has shape {rows.shape}, but a lab takes up to {rule['rows']:,} rows of "
            f"{rule['columns']}. For more rows, use a sample or one of the fit_* functions."
        )
    if rows.min() < rule["min"] or rows.max() > rule["max"]:
        raise ValueError(f"{name} must lie from {rule['min']} to {rule['max']}. Rescale it.")
    if rule.get("classes") and not np.isin(rows[:, -1], [0, 1]).all():
        raise ValueError(f"{name} must have the class, 0 or 1, in its last column.")
    return [row.tolist() for row in rows]


def _columns(name: str, value: object, rule: Rule) -> list[int]:
    if not isinstance(value, list | tuple):
        raise TypeError(f"{name} must be a list of columns, not {value!r:.40}.")
    return sorted({checks.whole(name, each, rule["min"], rule["max"]) for each in value})


_TYPES: dict[str, Callable[[str, Any, Rule], object]] = {
    "choice": lambda name, value, rule: checks.choice(name, value, rule["options"]),
    "switch": lambda name, value, _: checks.flag(name, value),
    "whole": lambda name, value, rule: checks.whole(name, value, rule["min"], rule["max"]),
    "number": _number,
    "rows": _rows,
    "columns": _columns,
}


def checked(name: str, value: object, rule: Rule) -> object:
    """The value in the form that syncs with the view, or an error that says what is allowed."""
    if value is None and rule["default"] is None:
        return None
    return _TYPES[rule["type"]](name, value, rule)
