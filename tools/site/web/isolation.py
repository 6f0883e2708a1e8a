"""Keeps one run's accidents from later runs and the table lab. It is no defence against malice."""

import sys
from types import ModuleType


def swap_nnchap(new: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Returns the package's old modules. With no new ones, `import nnchap` makes a fresh copy."""
    names = [name for name in sys.modules if name.partition(".")[0] == "nnchap"]
    old = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(new)
    return old


def numpy_names() -> dict[str, object]:
    """What each name such as numpy.tanh stands for. numpy can only be loaded once."""
    names: dict[str, object] = {}
    for module in ["numpy", "numpy.linalg", "numpy.random"]:
        names |= {f"{module}.{name}": value for name, value in vars(sys.modules[module]).items()}
    return names
