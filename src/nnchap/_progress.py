"""A progress bar for long runs, which leaves nothing behind in a terminal or a notebook."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

# Work is counted in numbers computed, not in seconds, so that a notebook stores the same
# outputs on a fast machine and a slow one. This much takes a second or two.
LONG_RUN = 100_000_000
STEP_OVERHEAD = 3_000

_showing = False  # a run inside another, such as one fold's training, draws no bar of its own


class _NotebookLine(io.StringIO):
    """A file whose last line shows in a notebook. The output starts empty and ends empty."""

    def __init__(self) -> None:
        from IPython.display import DisplayHandle

        super().__init__()
        self._handle = DisplayHandle()
        self._handle.display({}, raw=True)

    def write(self, text: str) -> int:
        line = text.strip()
        self._handle.update({"text/plain": line} if line else {}, raw=True)
        return len(text)


@contextmanager
def progress(steps: int, cost: int, unit: str = "step") -> Iterator[Iterable[int]]:
    """The step numbers from 1, each of which computes about `cost` numbers."""
    counter = range(1, steps + 1)
    if _showing or steps * (cost + STEP_OVERHEAD) < LONG_RUN or not find_spec("tqdm"):
        yield counter
        return

    from tqdm import tqdm

    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        bar = tqdm(counter, "training", leave=False, unit=unit, file=_NotebookLine(), ncols=70)
    else:
        bar = tqdm(counter, "training", leave=False, unit=unit, disable=None)  # None: not in logs
    with bar, hidden():
        yield bar


@contextmanager
def hidden() -> Iterator[None]:
    """Runs that start in here draw no bar, since the caller shows their progress in its own way."""
    global _showing
    before, _showing = _showing, True
    try:
        yield
    finally:
        _showing = before
