"""How long the chapter's main line is: the opening and each section, without folds or exercises.

python -m tools.length _build/html
"""

import sys
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup

from .pages import SECTIONS

# Rough rates for a reader who follows the mathematics, reads the code and tries each lab once.
WORDS_A_MINUTE = 150
LINES_A_MINUTE = 15
MINUTES_A_LAB = 4

_SKIPPED = "details, #exercises, .take-away, .headerlink, noscript, .cell_output"


class Length(NamedTuple):
    words: int
    lines: int  # of code
    labs: int

    @property
    def reading(self) -> float:
        """In minutes."""
        return self.words / WORDS_A_MINUTE + self.lines / LINES_A_MINUTE

    @property
    def playing(self) -> float:
        return self.labs * MINUTES_A_LAB


def measure(book: Path) -> Length:
    words = lines = labs = 0
    for name in ["opening", *(path.stem for path in SECTIONS)]:
        article = BeautifulSoup(
            (book / f"chapters/{name}.html").read_bytes(), "html.parser"
        ).article
        assert article
        labs += len(article.select(".lab-mount"))
        for node in article.select(_SKIPPED):
            node.extract()
        for block in article.select("pre"):
            lines += len(block.extract().text.strip().splitlines())
        words += len(article.text.split())
    return Length(words, lines, labs)


if __name__ == "__main__":
    length = measure(Path(sys.argv[1]))
    print(f"{length}: {length.reading:.0f} minutes to read, and {length.playing:.0f} in the labs")
