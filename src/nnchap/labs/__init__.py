"""The interactive labs. Each is a widget whose view draws in the browser."""

from importlib import import_module
from typing import Any

_MODULES = {
    "BuildLab": "build",
    "CurveLab": "curve",
    "DepthLab": "depth",
    "NeuronLab": "planes",
    "OverfitLab": "overfit",
    "SurfaceLab": "surface",
    "TableLab": "table",
    "XorLab": "planes",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:  # noqa: ANN401
    """A lab is imported when it is asked for. The page's Python has table_job, but no widgets."""
    if name not in _MODULES:
        raise AttributeError(f"nnchap.labs has no {name}. Choose from {', '.join(_MODULES)}.")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
