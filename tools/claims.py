"""Holds a notebook's prose to its code.

A notebook's script in tests/claims/ runs in that notebook's kernel, after its last
cell. It writes out each phrase that quotes a number, with the number computed:

    says(f"a line for {16 - len(unsolved)} functions")

The check fails if the prose lacks such a phrase, or has a number that no phrase covers.

A script of the same name in tests/claims/weekly/ tries the conclusions on more seeds and against
stronger rivals. It runs straight afterwards, with the same variables, if NNCHAP_WEEKLY is set.
"""

import json
import os
import re
import traceback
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
_MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$")
# Bare 0 and 1, the words up to "four", and single digits in a formula are seldom results.
_SPELT = ["twice", "quarter", "thousandth", "millionth", *(w for n, w in _WORDS.items() if n > 4)]
_NUMBER = re.compile(rf"(?<![\w.])\d+(?:,\d{{3}})*(?:\.\d+)?|\b(?:{'|'.join(_SPELT)})\b")


def word(number: float) -> str:
    """A whole number as the prose spells it."""
    return _WORDS.get(round(number), f"{round(number):,}")


def prose(notebook: Path) -> str:
    """The text cells and the pictures' alt text, in lower case and on one line."""
    parts = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        parts.append("".join(cell["source"]) if cell["cell_type"] == "markdown" else "")
        parts.append(cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", ""))
    text = re.sub("|".join(_NOT_PROSE), " ", "\n".join(parts), flags=re.DOTALL)
    return " ".join(text.lower().split())


def code(notebook: Path) -> str:
    """The code cells and what they print, for a setting or a result that no variable keeps."""
    cells = [cell for cell in json.loads(notebook.read_bytes())["cells"] if "outputs" in cell]
    parts = [[c["source"], *(output.get("text", []) for output in c["outputs"])] for c in cells]
    return "\n".join("".join(lines) for part in parts for lines in part)


def faults(text: str, phrases: list[str]) -> list[str]:
    """The phrases that the text lacks, and its numbers that no phrase covers."""
    found, covered = [], set[int]()
    for phrase in phrases:
        pattern = rf"(?<!\w)(?<!\d[.,]){re.escape(' '.join(phrase.lower().split()))}(?![.,]?\d)"
        places = [match.span() for match in re.finditer(pattern, text)]
        covered.update(*(range(*place) for place in places))
        if not places:
            found.append(f'The text lacks the phrase "{phrase}".')
    maths = {at for match in _MATHS.finditer(text) for at in range(*match.span())}
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        minor = number[0] in ("0", "1") or (start in maths and len(number[0]) == 1)
        if not minor and start not in covered:
            around = text[max(0, start - 30) : end + 25]
            found.append(f'No phrase covers the number {number[0]} in "…{around}…".')
    return found


def _run(script: Path, names: dict[str, Any]) -> None:
    try:
        exec(compile(script.read_bytes(), script, "exec"), names)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        *_, frame = (frame for frame in frames if frame.filename == str(script))
        raise AssertionError(
            f"{script.relative_to(ROOT)}, line {frame.lineno}, fails with {error!r}:\n"
            f"    {frame.line}\n"
            "An assert there holds a conclusion of the text. If that is no longer true, change the "
            "text and the line. If you renamed or moved code that the line reads, mend the line."
        ) from None


def check(notebook: str, names: dict[str, Any]) -> None:
    """In the notebook's kernel, with its variables."""
    path, phrases = Path(notebook), list[str]()
    # `cites` is for numbers that no code gives, such as a date or a definition.
    names = names | {"says": phrases.append, "cites": phrases.append, "word": word}
    names |= {"CONSTANTS": CONSTANTS, "CODE": code(path), "SCENES": SCENES}
    script = f"{path.stem}.py"
    _run(CLAIMS / script, names)
    if found := faults(prose(path), phrases):
        advice = (
            f"Edit the text of chapters/{path.name}, or its phrases in tests/claims/{script}, "
            'until they agree. There, says(f"{len(x)} points") gives a phrase with a computed '
            'number, and cites("about fifteen years") one that no code gives.'
        )
        raise AssertionError("\n".join([*found, advice]))
    if os.environ.get("NNCHAP_WEEKLY") and (CLAIMS / "weekly" / script).exists():
        _run(CLAIMS / "weekly" / script, names)
