"""Keeps one run's accidents from later runs and the table lab. It is no defence against malice."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


def take_out_nnchap() -> dict[str, ModuleType]:
    ours = [name for name in sys.modules if name.partition(".")[0] == "nnchap"]
    return {name: sys.modules.pop(name) for name in ours}


@contextmanager
def own_nnchap() -> Iterator[None]:
    """Inside, `import nnchap` makes a new copy of the package, which is then thrown away."""
    shared = take_out_nnchap()
    try:
        yield
    finally:
        take_out_nnchap()
        sys.modules.update(shared)


def public_names() -> dict[str, object]:
    """What each name such as numpy.tanh stands for, so that a change can be noticed."""
    return {
        f"{prefix}.{name}": value
        for prefix, module in list(sys.modules.items())
        for name, value in getattr(module, "__dict__", {}).items()
        if not name.startswith("_")
    }
