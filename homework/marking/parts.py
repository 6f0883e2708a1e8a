"""Part marks. A hidden test sets `marks`, and may call `right`."""

import inspect
import re
from collections.abc import Callable
from textwrap import indent

import numpy as np

BEGIN, END = "### BEGIN HIDDEN TESTS\n", "### END HIDDEN TESTS"
# The marks go out as text of our own. The student's notebook may have changed how values are shown.
REPORT = """import IPython.display as _display
_display.publish_display_data({"text/plain": f"{_marks():.2f}"}, metadata={"marks": True})
"""


def right(answer: "Callable[[], object]", expected: object, within: object) -> np.ndarray:
    """Which numbers are right? An answer that is missing, fails or is misshapen has none."""
    expected = np.squeeze(expected)
    try:
        found = np.squeeze(np.array(answer(), dtype=float))
        assert found.shape == expected.shape
    except Exception:
        found = np.full(expected.shape, np.nan)
    return np.abs(found - expected) <= within


def scoped(source: str) -> str:
    """Put a cell's hidden test in a function, where its names cannot replace the student's."""

    def wrap(test: re.Match[str]) -> str:
        body = f"{inspect.getsource(right)}\n{test[1]}return marks\n"
        return f"{BEGIN}def _marks():\n{indent(body, '    ')}\n\n{REPORT}{END}"

    return re.sub(f"{BEGIN}(.*){END}", wrap, source, flags=re.DOTALL)
