"""For each code exercise: the inputs to try, how to judge a result, and the known mistakes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array
from .stream import Stream

Case = dict[str, Any]  # the arguments of one call, in order
Parts = tuple[Array, ...]  # what the call returned: one array, or weights and a bias


class Exercise(NamedTuple):
    cases: list[Case]  # the easiest to follow come first
    shapes: Callable[[Case], list[tuple[int, ...]]]  # of each part
    fault: Callable[[Case, Parts], str]  # what is wrong with a result, or ""
    # A reason, and the answer that deserves it. A part that is None stands for anything.
    mistakes: dict[str, Callable[..., Any]]


def close(given: Array, wanted: ArrayLike) -> bool:
    """Loose enough for an answer that guards a logarithm with a small number."""
    return given.shape == np.shape(wanted) and np.allclose(given, wanted, rtol=1e-4, atol=1e-9)


def shown(value: ArrayLike) -> str:
    """A number or an array on one line, as it would be typed."""
    values = np.asarray(value)
    if values.ndim:
        return f"[{', '.join(shown(row) for row in values)}]"
    return str(values) if values.dtype == bool else f"{values + 0:.6g}"


def _draw(stream: Stream, *shape: int) -> Array:
    """Numbers with one decimal, so that a student can work a case by hand."""
    numbers = stream.normal(int(np.prod(shape)), sd=2).reshape(shape).round(1)
    return np.where(numbers == 0, 0.1, numbers)  # a zero would hide a mistake, or look like one


def _unlike(right: Callable[..., ArrayLike]) -> Callable[[Case, Parts], str]:
    """The judge of an exercise that has one right result."""

    def fault(case: Case, given: Parts) -> str:
        if close(given[0], right(**case)):
            return ""
        return f"your function gives {shown(given[0])}, which is wrong."

    return fault


def _log_loss() -> Exercise:
    def right(a: Array, y: Array) -> float:
        return float(-np.mean(y * np.log(a) + (1 - y) * np.log(1 - a)))

    points = [
        ([0.8], [1]),
        ([0.3], [0]),
        ([0.9, 0.4], [1, 0]),
        ([0.2, 0.7, 0.6], [1, 0, 1]),
        ([0.004, 0.5, 0.995, 0.1, 0.35, 0.98, 0.75], [1, 0, 0, 0, 0, 1, 0]),
    ]
    return Exercise(
        cases=[{"a": np.array(a), "y": np.array(y)} for a, y in points],
        shapes=lambda case: [()],
        fault=_unlike(right),
        mistakes={
            "A poor prediction should have a positive loss. Check the sign.": (
                lambda a, y: -right(a, y)
            ),
            "The classes are swapped: a is the probability of class 1.": (
                lambda a, y: right(a, 1 - y)
            ),
            "That is in base 2. Use natural logs.": lambda a, y: right(a, y) / np.log(2),
            "That is in base 10. Use natural logs.": lambda a, y: right(a, y) / np.log(10),
            "That is the total over the points, so it grows with their number.": (
                lambda a, y: right(a, y) * len(y)
            ),
            "Points of class 0 add nothing to your loss.": lambda a, y: -np.mean(y * np.log(a)),
            "Your loss treats every point as class 1.": lambda a, y: -np.mean(np.log(a)),
            "That is the squared error.": lambda a, y: np.mean((a - y) ** 2),
        },
    )


def _at_least() -> Exercise:
    def fault(case: Case, given: Parts) -> str:
        """Of the inputs with so many ones, only those with the lowest and highest z can fail."""
        k, n = case["k"], case["n"]
        w, b = given
        rising = np.argsort(w, kind="stable")
        falling = np.argsort(-w, kind="stable")
        for order, counts, side in [(rising, range(k, n + 1), 1), (falling, range(k), -1)]:
            z = np.append(0, np.cumsum(w[order])) + b  # for each count of ones
            for count in counts:
                if side * z[count] > 0:
                    continue
                x = np.isin(np.arange(n), order[:count]).astype(int)
                name = f"the input {shown(x)}" if n <= 12 else f"an input with {count} ones"
                if z[count] == 0:
                    return f"{name} lies exactly on your boundary."
                return f"{name} is on the wrong side: z = {z[count]:g}."
        return ""

    small = [(k, n) for n in (2, 3, 5) for k in range(1, n + 1)]
    # A bias such as -0.99 * k goes wrong only when k is large.
    large = [(1, 12), (7, 12), (12, 12), (1, 150), (120, 150), (12_000, 15_000)]
    return Exercise(
        cases=[{"k": k, "n": n} for k, n in small + large],
        shapes=lambda case: [(case["n"],), ()],
        fault=fault,
        mistakes={},  # the input that fails says it best
    )


def _collapse() -> Exercise:
    def case(inputs: int, hidden: int, outputs: int) -> Case:
        return {
            "W1": _draw(stream, hidden, inputs),
            "b1": _draw(stream, hidden),
            "W2": _draw(stream, outputs, hidden),
            "b2": _draw(stream, outputs),
        }

    def fault(case: Case, given: Parts) -> str:
        W1, b1, W2, b2 = case.values()
        W, b = given
        if not close(W, W2 @ W1):
            return f"your W is {shown(W)}, which is wrong."
        if not close(b, W2 @ b1 + b2):
            return f"your W is right, but your b is {shown(b)}, which is wrong."
        return ""

    stream = Stream(1)
    return Exercise(
        cases=[case(2, 2, 2), case(3, 3, 3), case(2, 4, 3), case(4, 3, 2)],
        shapes=lambda case: [(len(case["W2"]), case["W1"].shape[1]), case["b2"].shape],
        fault=fault,
        mistakes={
            "The matrices are in the wrong order. Which layer does x meet first?": (
                lambda W1, b1, W2, b2: (W1 @ W2, None)
            ),
            "Your W multiplies entry by entry, as * does. That is not the matrix product.": (
                lambda W1, b1, W2, b2: (W2 * W1, None)
            ),
            "Your W is right, but the biases do not just add. What happens to b1 on its way?": (
                lambda W1, b1, W2, b2: (W2 @ W1, b1 + b2)
            ),
            "Your W is right, but your b leaves out the first layer's bias.": (
                lambda W1, b1, W2, b2: (W2 @ W1, b2)
            ),
            "Your W is right, but your b leaves out the second layer's bias.": (
                lambda W1, b1, W2, b2: (W2 @ W1, W2 @ b1)
            ),
        },
    )


def _tanh_gradient() -> Exercise:
    def case() -> Case:
        """With the training loop's shapes, which the exercise promises."""
        return {
            "X": _draw(stream, 4, 2),
            "H": np.tanh(_draw(stream, 4, 2) / 3).round(2),
            "W2": _draw(stream, 2),
            "delta2": _draw(stream, 4),
        }

    def gradient(slope: Callable[[Array], ArrayLike]) -> Callable[..., Array]:
        return lambda X, H, W2, delta2: (np.outer(delta2, W2) * slope(H)).T @ X

    stream = Stream(1)
    right = gradient(lambda H: 1 - H**2)
    return Exercise(
        cases=[case() for _ in range(3)],
        shapes=lambda case: [(2, 2)],
        fault=_unlike(right),
        mistakes={
            "That is the sigmoid's slope.": gradient(lambda H: H * (1 - H)),
            "The activation's slope is missing from the chain.": gradient(lambda H: 1),
            "H has been through tanh already, and you apply tanh again.": (
                gradient(lambda H: 1 - np.tanh(H) ** 2)
            ),
            "The sign is wrong. The gradient points uphill.": lambda **case: -right(**case),
            "That is transposed. W1 has a row for each hidden neuron.": (
                lambda **case: right(**case).T
            ),
            "That is the mean over the points. The training loop adds them up.": (
                lambda **case: right(**case) / len(case["X"])
            ),
            "The output weights are missing from the chain.": (
                lambda X, H, W2, delta2: right(X, H, np.ones(2), delta2)
            ),
        },
    )


def _bump() -> Exercise:
    def fault(case: Case, given: Parts) -> str:
        a, b, c = case.values()
        for x, height, place in [(b, 1, "at b"), (c, 0, "at c"), (c + 1, 0, "at c + 1")]:
            found = given[0] @ np.maximum(0, x - np.array([a, b, c]))
            if abs(found - height) > 1e-5:
                return f"your bump is {found:g} {place}, not {height}."
        return ""

    hinges = [(0, 1, 2), (1, 3, 7), (-1, 1, 1.5), (-7, -4, -3.3), (0.2, 0.23, 0.9)]
    return Exercise(
        cases=[{"a": a, "b": b, "c": c} for a, b, c in hinges],
        shapes=lambda case: [(3,)],
        fault=fault,
        mistakes={
            "Those are the slopes of the pieces. A neuron stays on past the next hinge.": (
                lambda a, b, c: [1 / (b - a), -1 / (c - b), 0]
            ),
            "That works only when b is halfway between a and c.": (
                lambda a, b, c: np.array([1, -2, 1]) / (b - a)
            ),
        },
    )


def _honest_error() -> Exercise:
    def case(models: int, points: int, scale: float = 1) -> Case:
        y = _draw(stream, points)
        guesses = y + _draw(stream, models, points)
        choosing = np.argsort(stream.normal(points)) < points // 2
        return {"guesses": guesses * scale, "y": y * scale, "choosing": choosing}

    def near_tie(miss: float) -> Case:
        """One miss of 3 against three smaller ones. Only squares rank both 1.7 and 1.8 rightly."""
        y = np.arange(5.0)
        misses = np.array([[0, 0, 3, 1, -2], [miss, -miss, miss, 2, 3]])
        return {"guesses": y + misses, "y": y, "choosing": y < 3}

    def mse(misses: Array) -> Array:
        return np.asarray(np.mean(misses**2, axis=-1))

    def answer(
        choose_by: Callable[[Array], Array] = mse,
        choose_on: str = "choosing",
        score_by: Callable[[Array], Array] = mse,
        score_on: str = "others",
    ) -> Callable[..., Array]:
        """The right answer, unless a step is changed."""

        def error(guesses: Array, y: Array, choosing: Array) -> Array:
            misses = guesses - y
            points = {"choosing": choosing == 1, "others": choosing == 0, "all": choosing >= 0}
            best = np.argmin(choose_by(misses[:, points[choose_on]]))
            return score_by(misses[best, points[score_on]])

        return error

    # There are many cases, since a wrong rule often picks the right model by luck.
    stream = Stream(1)
    cases = [case(2, 4), case(3, 5), near_tie(1.7), near_tie(1.8)]
    cases += [case(4, 7, scale=100), case(4, 7, scale=0.01)]
    cases += [case(models, points) for models in (3, 4, 5, 6) for points in (6, 7, 8, 9)]
    return Exercise(
        cases=cases,
        shapes=lambda case: [()],
        fault=_unlike(answer()),
        mistakes={
            "You score the model on the points that chose it.": answer(score_on="choosing"),
            "Your score includes the points that made the choice.": answer(score_on="all"),
            "You choose the model on the points that score it.": answer(choose_on="others"),
            "Your choice uses every point, even those kept for the score.": answer(choose_on="all"),
            "The two sets are swapped: choosing is True for the points that choose.": (
                answer(choose_on="others", score_on="choosing")
            ),
            "You pick the model with the highest error.": answer(choose_by=lambda m: -mse(m)),
            "You choose by the mean of guesses - y, without squaring.": (
                answer(choose_by=lambda m: m.mean(axis=1))
            ),
            "You choose by the mean of y - guesses, without squaring.": (
                answer(choose_by=lambda m: -m.mean(axis=1))
            ),
            "You average the misses before you square them or drop their sign, so they cancel.": (
                answer(choose_by=lambda m: m.mean(axis=1) ** 2)
            ),
            "You choose by the absolute error, and not the squared error.": (
                answer(choose_by=lambda m: np.abs(m).mean(axis=1))
            ),
            "The model is right, but that is its total squared error, and not the mean.": (
                answer(score_by=lambda m: mse(m) * len(m))
            ),
            "The model is right, but that is the root of its mean squared error.": (
                answer(score_by=lambda m: np.sqrt(mse(m)))
            ),
        },
    )


EXERCISES = {
    "log_loss": _log_loss(),
    "at_least": _at_least(),
    "collapse": _collapse(),
    "tanh_gradient": _tanh_gradient(),
    "bump": _bump(),
    "honest_error": _honest_error(),
}
