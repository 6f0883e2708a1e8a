"""Measuring and printing."""

import time
import tracemalloc
from collections.abc import Callable
from statistics import median

HEADING = "| Work | Result |\n|---|---|"


def seconds(work: Callable[[], object]) -> float:
    # numpy and scipy each bring a BLAS whose idle threads spin for a moment after use, and would
    # take the cores from whichever contestant came next.
    time.sleep(0.3)
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def in_turn(*measures: Callable[[], float], rounds: int = 7) -> list[float]:
    """The median of each measure. They take turns, so that a slow spell slows them all."""
    for measure in measures:  # warm up
        measure()
    table = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*table, strict=True)]


def row(work: str, result: str) -> None:
    print(f"| {work} | {result} |", flush=True)


def faster(work: str, ours: float, theirs: float) -> None:
    times = f"{1000 * ours:,.1f} ms against {1000 * theirs:,.0f} ms"
    row(work, f"{theirs / ours:.3g}× as fast ({times})")


def scaling(work: str, small: Callable[[], object], large: Callable[[], object]) -> None:
    quick, slow = in_turn(lambda: seconds(small), lambda: seconds(large), rounds=3)
    memory = peak_memory(large) / peak_memory(small)
    row(work, f"{slow / quick:.1f}× the time, {memory:.1f}× the memory")
