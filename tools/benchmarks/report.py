"""Measuring and printing."""

import time
import warnings
from collections.abc import Callable
from typing import Any

from sklearn.exceptions import ConvergenceWarning


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """The result, and the seconds that it took."""
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return work(*arguments), time.perf_counter() - start


def row(work: str, result: str) -> None:
    print(f"| {work} | {result} |", flush=True)
