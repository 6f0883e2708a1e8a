"""Holds a notebook's prose to its code.

A notebook's script in tests/claims/ runs in that notebook's kernel, after its last cell. It writes
out each phrase that quotes a number, with the number computed, and each that draws a conclusion:

    says(f"a line for {16 - len(unsolved)} functions")
    holds("One keeps falling", fit.history[-1] < 0.001)

The check fails if a condition is false, if the prose lacks a phrase, or if it has a number that no
phrase covers. One run reports them all, each with its sentence.

A script of the same name in tests/claims/weekly/ tries the conclusions on more seeds and against
stronger rivals. It runs straight afterwards, with the same variables, if NNCHAP_WEEKLY is set.
"""

import ast
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from nnchap._constants import CONSTANTS
from nnchap.book.patterns import EQUATION, FIGURE, NUMBER, SECTION, TAG
from nnchap.book.scenes import SCENES

from .pages import CLAIMS, ROOT

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
_WORDS = dict(enumerate(f"{_SMALL} fifteen sixteen seventeen eighteen nineteen".split())) | {
    20: "twenty",
    30: "thirty",
    40: "forty",
    50: "fifty",
    100: "hundred",
    1000: "thousand",
}
_NOT_PROSE = [
    r"```.*?```|<[/a-z][^>$]*>|\]\([^)]*\)",  # code, which the tests run, and markup
    rf"{FIGURE}|{SECTION}|{EQUATION}|{TAG}|# {NUMBER}",
    r"Exercises? \d+|\((?:19|20)\d\d\)",
]
_MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
# Bare 0 and 1, the words up to "four", and single digits in a formula are seldom results.
_SPELT = ["twice", "quarter", "thousandth", "millionth", *(w for n, w in _WORDS.items() if n > 4)]
_NUMBER = re.compile(rf"(?<![\w.])\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(_SPELT)})\b", re.I)
_ANY_NUMBER = rf"(?:\d+(?:[.,]\d+)*|\b(?:{'|'.join(_WORDS.values())})\b)"
# A paragraph's end, a new item or row, or a stop that no small letter follows.
_BREAK = re.compile(r"\n\s*\n|\n(?=[-|] )|(?<=[.?!])[\"*)]*\s+(?![a-z])")


def word(number: float) -> str:
    """A whole number as the prose spells it."""
    return _WORDS.get(round(number), f"{round(number):,}")


def written(notebook: Path) -> str:
    """The text cells and the pictures' alt text."""
    parts = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        parts.append("".join(cell["source"]) if cell["cell_type"] == "markdown" else "")
        parts.append(cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", ""))
    return "\n\n".join(parts)


def _blanked(text: str) -> str:
    """With spaces for all that is not prose, so that the rest keeps its place."""
    return re.sub("|".join(_NOT_PROSE), lambda match: " " * len(match[0]), text, flags=re.DOTALL)


def prose(notebook: Path) -> str:
    """In lower case and on one line."""
    return " ".join(_blanked(written(notebook)).lower().split())


def code(notebook: Path) -> str:
    """The code cells and what they print, for a setting or a result that no variable keeps."""
    cells = [cell for cell in json.loads(notebook.read_bytes())["cells"] if "outputs" in cell]
    parts = [[c["source"], *(output.get("text", []) for output in c["outputs"])] for c in cells]
    return "\n".join("".join(lines) for part in parts for lines in part)


def places(text: str, phrase: str, any_numbers: bool = False) -> list[tuple[int, int]]:
    words = " ".join(phrase.lower().split())
    parts = re.split(_ANY_NUMBER, words) if any_numbers else [words]
    pattern = _ANY_NUMBER.join(map(re.escape, parts)).replace(r"\ ", r"\s+")
    whole = rf"(?<!\w)(?<!\d[.,]){pattern}(?![.,]?\d)"
    return [match.span() for match in re.finditer(whole, text, re.IGNORECASE)] if words else []


def _quoted(text: str, spans: list[tuple[int, int]]) -> str:
    """The whole sentence around each span, on a line of its own."""
    breaks = [0, *(match.end() for match in _BREAK.finditer(text)), len(text)]
    lines = []
    for start, end in spans:
        first = max(at for at in breaks if at <= start)
        last = min(at for at in breaks if at >= end)
        lines.append("\n    > " + " ".join(text[first:last].split()))
    return "".join(dict.fromkeys(lines))


def _lacking(text: str, phrases: list[str], source: str) -> list[str]:
    """Each is quoted with any sentence that differs from it only in its numbers."""
    return [
        f'The text lacks the phrase "{phrase}".{_quoted(source, places(text, phrase, True))}'
        for phrase in dict.fromkeys(phrases)
        if not places(text, phrase)
    ]


def _uncovered(text: str, phrases: list[str], source: str) -> list[str]:
    covered = {at for phrase in phrases for span in places(text, phrase) for at in range(*span)}
    maths = {at for match in _MATHS.finditer(text) for at in range(*match.span())}
    found = []
    for number in _NUMBER.finditer(text):
        minor = number[0] in ("0", "1") or (number.start() in maths and len(number[0]) == 1)
        if not minor and number.start() not in covered:
            sentence = _quoted(source, [number.span()])
            found.append(f"No phrase covers the number {number[0]}.{sentence}")
    return found


def faults(text: str, phrases: list[str]) -> list[str]:
    """The phrases that the text lacks, and its numbers that no phrase covers."""
    return _lacking(text, phrases, text) + _uncovered(text, phrases, text)


def fixed_phrases(tree: ast.AST) -> list[str]:
    """The phrases that can be read from a script without running it."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args)
    firsts = (c.args[0] for c in calls if ast.unparse(c.func) in ("says", "cites", "holds"))
    return [str(first.value) for first in firsts if isinstance(first, ast.Constant)]


class _Run:
    """Runs scripts a statement at a time, so that one failure hides no other."""

    def __init__(self, notebook: Path, names: dict[str, Any]) -> None:
        self.source = written(notebook)
        self.text = _blanked(self.source)
        self.phrases: list[str] = []
        self.failures: list[str] = []
        self.complete = True
        # `cites` is for numbers that no code gives, such as a date or a definition.
        self.names = names | {"says": self.phrases.append, "cites": self.phrases.append}
        self.names |= {"holds": self.holds, "word": word}
        self.names |= {"CONSTANTS": CONSTANTS, "CODE": code(notebook), "SCENES": SCENES}

    def holds(self, phrase: str, condition: object, *more: object) -> None:
        self.phrases.append(phrase)
        for k, each in enumerate([condition, *more], start=1):
            if not each:
                self.fail(sys._getframe(1).f_lineno, f"condition {k} is false.", [phrase])

    def fail(self, line: int, what: str, phrases: list[str]) -> None:
        spans = [span for phrase in phrases for span in places(self.text, phrase)]
        self.failures.append(f"{self.where}, line {line}: {what}{_quoted(self.source, spans)}")

    def script(self, path: Path) -> None:
        self.where = os.path.relpath(path, ROOT)
        for statement in ast.parse(path.read_bytes(), path).body:
            try:
                exec(compile(ast.Module([statement], []), path, "exec"), self.names)
            except Exception as error:
                self.complete = False
                self.fail(statement.lineno, f"it raises {error!r}", fixed_phrases(statement))
                for node in ast.walk(statement):  # no later line may judge by an older value
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        self.names.pop(node.id, None)


def check(notebook: str, names: dict[str, Any]) -> None:
    """In the notebook's kernel, with its variables."""
    path = Path(notebook)
    script, weekly = CLAIMS / f"{path.stem}.py", CLAIMS / "weekly" / f"{path.stem}.py"
    run = _Run(path, names)
    run.script(script)
    # A statement that did not run would have covered some numbers.
    uncovered = _uncovered(run.text, run.phrases, run.source) if run.complete else []
    if weekly.exists():
        run.phrases += fixed_phrases(ast.parse(weekly.read_bytes(), weekly))
        if os.environ.get("NNCHAP_WEEKLY"):
            run.script(weekly)
    if found := run.failures + _lacking(run.text, run.phrases, run.source) + uncovered:
        advice = (
            f"Edit the text of chapters/{path.name}, or tests/claims/{script.name} and any weekly "
            'script of that name, until they agree. There, says(f"{len(x)} points") gives a phrase '
            'with a computed number, cites("about fifteen years") one that no code gives, and '
            'holds("it falls", new < old) a conclusion. If you renamed code that a line reads, '
            "mend the line."
        )
        raise AssertionError("\n\n".join([*dict.fromkeys(found), advice]))
