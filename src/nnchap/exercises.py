"""Checks for the code exercises. Each says what is wrong and keeps the answer to itself."""

from collections.abc import Callable
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from . import _checks as checks
from ._arrays import Array
from ._exercise_cases import EXERCISES as _CHECKS
from ._exercise_cases import Case, Exercise, Parts, close, shown

__all__ = ["check"]

Answer = Callable[..., Any]


class _Unusable(Exception):
    """Why a call gave no numbers to judge."""


class _NoResult(_Unusable):
    """The function returned None, as a stub does."""


def check(exercise: str, answer: Answer) -> None:
    """Try a function on the named exercise, and print "Correct." or why not. Returns None."""
    chosen = _CHECKS[checks.choice("exercise", exercise, _CHECKS)]
    if not callable(answer):
        raise TypeError(f"answer must be your function itself, not {answer!r:.40}. Do not call it.")
    print(_verdict(chosen, answer))


def _verdict(exercise: Exercise, answer: Answer) -> str:
    """Names the mistake if it is a known one, and otherwise the first input that goes wrong."""

    @cache
    def given(k: int) -> Parts:
        return _result(exercise, answer, exercise.cases[k])

    for k, case in enumerate(exercise.cases):
        inputs = ", ".join(f"{name}={shown(value)}" for name, value in case.items())
        try:
            fault = exercise.fault(case, given(k))
        except _Unusable as problem:
            if k == 0 and isinstance(problem, _NoResult):
                return "Nothing to check yet: the function returns nothing."
            return f"Not yet. With {inputs}, {problem}"
        if not fault:
            continue
        for reason, mistake in exercise.mistakes.items():
            if _makes(mistake, exercise, given):
                return f"Not yet. {reason}"
        return f"Not yet. With {inputs}, {fault}"
    return "Correct."


def _makes(mistake: Answer, exercise: Exercise, given: Callable[[int], Parts]) -> bool:
    """Whether the answer agrees with a mistake on every case where the mistake can be made."""
    for k, case in enumerate(exercise.cases):
        try:
            mistaken = mistake(**case)
        except ValueError:  # such as W1 @ W2, when the shapes do not allow it
            continue
        try:
            parts = given(k)
        except _Unusable:
            return False
        expected = mistaken if isinstance(mistaken, tuple) else (mistaken,)
        for part, wrong in zip(parts, expected, strict=True):
            if wrong is not None and not close(part, wrong):
                return False
    return True


def _result(exercise: Exercise, answer: Answer, case: Case) -> Parts:
    """What the answer returns for a case, as arrays of the right shapes."""
    arguments = [a.copy() if isinstance(a, np.ndarray) else a for a in case.values()]
    try:
        result = answer(*arguments)
    except Exception as error:
        raise _Unusable(f"your code raised {type(error).__name__}: {error}") from None
    if result is None:
        raise _NoResult("your function returns nothing.")

    shapes = exercise.shapes(case)
    if len(shapes) == 1:
        return (_numbers(result, shapes[0], "your result"),)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise _Unusable("your function should return two things: the weights, then the bias.")
    return (
        _numbers(result[0], shapes[0], "your first result, the weights,"),
        _numbers(result[1], shapes[1], "your second result, the bias,"),
    )


def _numbers(result: object, shape: tuple[int, ...], name: str) -> Array:
    try:
        values = np.asarray(result)
    except ValueError:
        raise _Unusable(f"{name} has parts of different shapes.") from None
    if not all(isinstance(value, Real) for value in values.ravel().tolist()):
        raise _Unusable(f"{name} should be made of real numbers.")

    # A vector may come as a row or a column, and a number as an array of one.
    if len(shape) < 2 and values.squeeze().shape == shape:
        values = values.squeeze()
    if values.shape != shape:
        found = f"has shape {values.shape}" if values.shape else "is one number"
        wanted = f"have shape {shape}" if shape else "be one number"
        raise _Unusable(f"{name} {found}, and should {wanted}.")

    numbers = values.astype(float)
    if not np.isfinite(numbers).all():
        raise _Unusable(f"{name} holds NaN or infinity.")
    return numbers
