"""Each code exercise's check accepts right answers, refuses wrong ones, and gives true reasons."""

from fractions import Fraction

import numpy as np
import pytest

from nnchap._exercise_cases import EXERCISES
from nnchap.exercises import check

RIGHT = "Correct."
PLAIN = "Not yet. With "  # the input that fails, and no guess at the cause

# For each exercise, an answer's body and what it must be told. "; " parts its statements.
LOG_LOSS = {
    "a = np.clip(a, 1e-7, 1 - 1e-7); -np.mean(y * np.log(a) + (1 - y) * np.log(1 - a))": RIGHT,
    "a[y == 0] = 1 - a[y == 0]; -np.log(a).mean()": RIGHT,
    "-np.log(abs(1 - y - a)).mean(keepdims=True)": RIGHT,
    "np.mean(np.log(np.where(y, a, 1 - a)))": "sign",
    "-np.mean(np.log(abs(y - a)))": "swapped",
    "-np.mean(np.log2(np.where(y, a, 1 - a)))": "base 2",
    "-np.mean(np.log10(np.where(y, a, 1 - a)))": "base 10",
    "-np.sum(np.log(np.where(y, a, 1 - a)))": "total",
    "-np.mean(y * np.log(a))": "class 0 add nothing",
    "-np.mean(np.log(a))": "every point as class 1",
    "np.mean((a - y) ** 2)": "squared error",
    "np.mean(abs(a - y))": PLAIN + "a=[0.8], y=[1], your function gives 0.2, which is wrong.",
    "np.mean(-y * np.log(a) + (1 - y) * np.log(1 - a))": PLAIN + "a=[0.3], y=[0]",
    "-np.mean(np.log(np.where(y, a, 1 - a).clip(0.01, 0.99)))": PLAIN,
    "-np.mean(a * np.log(y) + (1 - a) * np.log(1 - y))": "NaN or infinity",
    "-np.log(np.where(y, a, 1 - a))": "has shape (2,), and should be one number",
    "-np.log(a) if y == 1 else -np.log(1 - a)": "raised ValueError",
    "-np.log(a[0]) if y[0] else None": "y=[0], your function returns nothing",
    "str(-np.mean(np.log(np.where(y, a, 1 - a))))": "real numbers",
}
AT_LEAST = {
    "[2] * n, 1 - 2 * k": RIGHT,
    "np.ones((n, 1)), np.array([0.5 - k])": RIGHT,
    "1 + np.arange(n) / (4 * n * n), 0.5 - k": RIGHT,
    "np.ones(n), -k": "k=1, n=2, the input [1, 0] lies exactly on your boundary",
    "np.ones(n), -0.9 * k": "k=12, n=12",
    "np.ones(n), -0.99 * k": "an input with 119 ones is on the wrong side: z = 0.2.",
    "np.ones(n), -0.9999 * k": "wrong side",
    "np.arange(n) < k, 0.5 - k": "the input [0, 1] is on the wrong side",
    "[1, 1], 0.5 - k": "should have shape (3,)",
    "0.5 - k, np.ones(n)": "the weights, is one number",
    "np.ones(n)": "two things",
}
COLLAPSE = {
    "[np.dot(W2, W1).tolist(), list(b2 + b1 @ W2.T)]": RIGHT,
    "W2 @ W1, W2 @ b1[:, None] + b2[:, None]": RIGHT,
    "W1 @ W2, W2 @ b1 + b2": "wrong order",
    "W2 * W1, W2 @ b1 + b2": "entry by entry",
    "W2 @ W1, b1 + b2": "do not just add",
    "W2 @ W1, b2": "first layer's bias",
    "W2 @ W1, W2 @ b1": "second layer's bias",
    "W1.T @ W2.T, W2 @ b1 + b2": PLAIN,
    "W2 @ W1, b1 @ W2 + b2": "your W is right, but your b is",
    "W2 @ W1, W2 * b1 + b2": "the bias, has shape (2, 2)",
    "W2 @ W1 @ np.eye(len(W1)), W2 @ b1 + b2": "raised ValueError",
}
TANH_GRADIENT = {
    "(X.T @ (delta2[:, None] * W2 / np.cosh(np.arctanh(H)) ** 2)).T": RIGHT,
    "(delta2.reshape(4, 1) @ W2.reshape(1, 2) * (1 - H**2)).T @ X": RIGHT,
    "H **= 2; (np.outer(delta2, W2) * (1 - H)).T @ X": RIGHT,
    "(np.outer(delta2, W2) * H * (1 - H)).T @ X": "sigmoid",
    "np.outer(delta2, W2).T @ X": "slope is missing",
    "(np.outer(delta2, W2) * (1 - np.tanh(H) ** 2)).T @ X": "tanh again",
    "(np.outer(delta2, W2) * (H**2 - 1)).T @ X": "sign",
    "X.T @ (np.outer(delta2, W2) * (1 - H**2))": "transposed",
    "(np.outer(delta2, W2) * (1 - H**2)).T @ X / len(X)": "mean over the points",
    "(delta2[:, None] * (1 - H**2)).T @ X": "output weights are missing",
    "(np.outer(delta2, W2) * (1 - H) ** 2).T @ X": PLAIN,
}
BUMP = {
    "np.linalg.solve([[b - a, 0, 0], [c - a, c - b, 0], [1, 1, 1]], [[1], [0], [0]])": RIGHT,
    "up = 1 / Fraction(b - a); down = 1 / Fraction(c - b); [up, -up - down, down]": RIGHT,
    "[1 / (b - a), -1 / (c - b), 0]": "slopes of the pieces",
    "[1 / (b - a), -2 / (b - a), 1 / (b - a)]": "halfway",
    "[1, -2, 1]": PLAIN + "a=1, b=3, c=7, your bump is 2 at b, not 1.",
    "[1, -1, 1]": "at c, not 0",
    "[1 / (b - a), -1 / (b - a) - 1 / (c - b), 1 / (b - a)]": "at c + 1",
    "np.diff([0, 1 / (b - a), -1 / (c - b), 0]).round(2)": PLAIN,
    "[1 / a, -2 / b, 1 / c]": "a=0, b=1, c=2, your code raised ZeroDivisionError",
    "[1, [2, 3], 4]": "different shapes",
}
# Here m holds the misses, s their squares, and c is `choosing`.
HONEST_ERROR = {
    "s[np.argmin(s[:, c].mean(axis=1)), ~c].mean()": RIGHT,
    "float(sorted((row[c].mean(), row[~c].mean()) for row in s)[0][1])": RIGHT,
    "s[:, c].mean(axis=1).min()": "points that chose it",
    "s[s[:, c].mean(axis=1).argmin()].mean()": "includes the points",
    "s[:, ~c].mean(axis=1).min()": "points that score it",
    "s[s.mean(axis=1).argmin(), ~c].mean()": "every point",
    "s[s[:, ~c].mean(axis=1).argmin(), c].mean()": "swapped",
    "s[s[:, c].mean(axis=1).argmax(), ~c].mean()": "highest",
    "s[m[:, c].mean(axis=1).argmin(), ~c].mean()": "guesses - y, without squaring",
    "s[(-m)[:, c].mean(axis=1).argmin(), ~c].mean()": "y - guesses, without squaring",
    "s[abs(m[:, c].mean(axis=1)).argmin(), ~c].mean()": "cancel",
    "s[abs(m[:, c]).mean(axis=1).argmin(), ~c].mean()": "absolute error",
    "s[s[:, c].mean(axis=1).argmin(), ~c].sum()": "total",
    "s[s[:, c].mean(axis=1).argmin(), ~c].mean() ** 0.5": "root",
    "s[np.median(s[:, c], axis=1).argmin(), ~c].mean()": PLAIN,
    "s[(s[:, c] ** 2).mean(axis=1).argmin(), ~c].mean()": PLAIN,
    "s[s[:, c].mean(axis=1).round().argmin(), ~c].mean()": PLAIN,
    "s[s[:-1, c].mean(axis=1).argmin(), ~c].mean()": PLAIN,
    "s[s[:, : c.sum()].mean(axis=1).argmin(), c.sum() :].mean()": PLAIN,
}
ANSWERS = {
    "log_loss": LOG_LOSS,
    "at_least": AT_LEAST,
    "collapse": COLLAPSE,
    "tanh_gradient": TANH_GRADIENT,
    "bump": BUMP,
    "honest_error": HONEST_ERROR,
}


def told(exercise, body, capsys):
    if exercise == "honest_error":
        body = f"m = guesses - y; s = m**2; c = choosing; {body}"
    *steps, result = body.split("; ")
    arguments = ", ".join(EXERCISES[exercise].cases[0])
    names = {"np": np, "Fraction": Fraction}
    exec(f"def answer({arguments}): {'; '.join([*steps, f'return {result}'])}", names)
    with np.errstate(all="ignore"):
        check(exercise, names["answer"])
    return capsys.readouterr().out.strip()


@pytest.mark.parametrize("exercise", EXERCISES)
def test_each_answer_is_judged_rightly_and_every_reason_is_earned(exercise, capsys):
    said = {body: told(exercise, body, capsys) for body in ANSWERS[exercise]}
    for body, expected in ANSWERS[exercise].items():
        assert said[body].startswith(RIGHT if expected == RIGHT else "Not yet."), body
        assert expected in said[body], body
    assert {f"Not yet. {reason}" for reason in EXERCISES[exercise].mistakes} <= {*said.values()}
    assert told(exercise, "None", capsys) == "Nothing to check yet: the function returns nothing."


def test_no_two_models_tie_for_the_choice():
    """Or a right answer that breaks ties another way would be refused."""
    for guesses, y, choosing in (case.values() for case in EXERCISES["honest_error"].cases):
        best, second, *_ = np.sort(((guesses - y)[:, choosing] ** 2).mean(axis=1))
        assert second > best * 1.001
