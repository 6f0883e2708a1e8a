"""Checks on the settings a caller passes. Each returns the clean value or says what is wrong."""

import math
import numbers
import warnings
from collections.abc import Collection

import numpy as np

MAX_SEED = 2**31 - 1  # R's largest integer
MAX_WIDTH = 10_000
MAX_DEPTH = 20
MAX_STEPS = 10_000_000
MAX_DECAY = 1e30
MAX_ROWS = 1_000_000
MAX_CELLS = 50_000_000  # numbers in one working array: 400 MB
PER_MINUTE = 6e10  # how much of the work in effort() one core does in a minute, roughly


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def whole(name: str, value: float, low: int, high: int) -> int:
    """A whole number from low to high. 3.0 counts as 3."""
    wanted = f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}."
    if not _is_number(value):
        raise TypeError(wanted)
    if not low <= value <= high or value != int(value):
        raise ValueError(wanted)
    return int(value)


def finite(name: str, value: float) -> float:
    if not _is_number(value):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def rate(value: float) -> float:
    if finite("learning_rate", value) <= 0:
        raise ValueError(f"learning_rate must be positive, such as 0.02, not {value!r}.")
    return float(value)


def decay(value: float | str) -> float | None:
    """A penalty, or None for "auto"."""
    if isinstance(value, str) and value == "auto":
        return None
    if isinstance(value, str) or not _is_number(value) or not 0 <= value < math.inf:
        raise ValueError(f'decay must be "auto" or a finite number from 0 up, not {value!r}.')
    return float(value)


def penalty(value: float) -> float:
    """A decay that is given, and small enough to square."""
    if not 0 <= finite("decay", value) <= MAX_DECAY:
        raise ValueError(f"decay must be from 0 to {MAX_DECAY:g}, such as 0.1, not {value!r}.")
    return float(value)


def interval(a: float, b: float) -> tuple[float, float]:
    if finite("a", a) >= finite("b", b):
        raise ValueError(
            f"a must be less than b, but a={a!r} and b={b!r}. Give the left end first."
        )
    return float(a), float(b)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def choice(name: str, value: object, valid: Collection[str]) -> str:
    if not isinstance(value, str) or value not in valid:
        raise ValueError(f"Unknown {name} {value!r}. Choose from {', '.join(map(repr, valid))}.")
    return value


def room(rows: int, count: int, what: str, remedy: str = "a smaller width") -> None:
    """Refuse, before allocating it, a table with `count` numbers for each row of data."""
    if rows * count > MAX_CELLS:
        raise ValueError(
            f"{rows:,} rows times {count:,} {what} is past the limit of {MAX_CELLS:,} numbers. "
            f"Use fewer rows or {remedy}."
        )


def effort(rows: int, parameters: int, fits: int = 1) -> None:
    """Refuse Levenberg–Marquardt fits that memory cannot hold, and warn of ones that take long."""
    room(rows, parameters, "parameters", "columns, or a smaller width")
    side = min(rows, parameters)  # of the linear system that each step builds and solves
    minutes = fits * (rows * parameters * side + 10 * side**3) / PER_MINUTE
    if minutes > 2:
        warnings.warn(
            f"{rows:,} rows and {parameters:,} parameters may take about {minutes:.0f} minutes. "
            "Halving the columns or the width takes a quarter of that or less.",
            stacklevel=3,
        )
