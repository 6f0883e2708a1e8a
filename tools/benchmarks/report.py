"""Measuring and printing."""

import time
from collections.abc import Callable
from typing import Any


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """The result, and the seconds that it took."""
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def row(work: str, result: str) -> None:
    print(f"| {work} | {result} |", flush=True)
