"""Undoes what a student's code did to Python, which later runs and the table lab share.

It is for accidents, such as `np.log = 3`. It is no defence against code that means harm.
"""

import builtins
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import is_
from types import ModuleType
from typing import Any

import numpy as np

# The functions below use this copy, so they work whatever the student has done to the real ones.
globals()["__builtins__"] = dict(vars(builtins))

MODULES = sys.modules
ABSENT = object()


def is_ours(name: str) -> bool:
    return name.partition(".")[0] == "nnchap"


def put_back(owner: object, saved: dict[str, Any]) -> None:
    """Give a module or a class the attributes that it had."""
    now = vars(owner)
    if now.keys() == saved.keys() and all(map(is_, now.values(), saved.values())):
        return
    for name in now.keys() - saved.keys():
        is_submodule = MODULES.get(f"{saved.get('__name__')}.{name}", ABSENT) is now[name]
        if not is_submodule:
            delattr(owner, name)
    for name, value in saved.items():
        if now.get(name, ABSENT) is not value:
            setattr(owner, name, value)


class Attributes:
    """Those of every module and its classes, as they were when first seen."""

    def __init__(self) -> None:
        self.modules: dict[str, ModuleType] = {}
        # The builtins go back first, since restoring a class may run code that needs them.
        self.saved: list[tuple[object, dict[str, Any]]] = [(builtins, dict(vars(builtins)))]
        self.importing = False
        self.real_import = builtins.__import__

    def note_new_modules(self) -> None:
        for name in MODULES.keys() - self.modules.keys():
            module = MODULES[name]
            if is_ours(name) or not isinstance(module, ModuleType):
                continue
            self.modules[name] = module
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            own = [each for each in classes if str(each.__module__).startswith(name)]
            self.saved += [(owner, dict(vars(owner))) for owner in [module, *own]]

    def noting_import(self, *arguments: Any, **options: Any) -> ModuleType:  # noqa: ANN401
        """Sees a module such as np.random once it is whole, and before the student can touch it."""
        if self.importing:
            return self.real_import(*arguments, **options)
        count = len(MODULES)
        self.importing = True
        try:
            return self.real_import(*arguments, **options)
        finally:
            self.importing = False
            if len(MODULES) != count:
                self.note_new_modules()

    def restore(self) -> None:
        MODULES.update(self.modules)
        for owner, saved in self.saved:
            put_back(owner, saved)


@contextmanager
def own_nnchap() -> Iterator[None]:
    """Inside, `import nnchap` makes a new copy of the package, which is then thrown away."""
    shared = {name: MODULES.pop(name) for name in list(MODULES) if is_ours(name)}
    try:
        yield
    finally:
        for name in list(filter(is_ours, MODULES)):
            del MODULES[name]
        MODULES.update(shared)


def isolated(work: Callable[[], str]) -> str:
    """Not a context manager, since contextlib needs the builtins that `work` may have spoiled."""
    with own_nnchap(), warnings.catch_warnings(), np.errstate(), np.printoptions():
        attributes = Attributes()
        attributes.note_new_modules()
        depth, folder, path = sys.getrecursionlimit(), os.getcwd(), list(sys.path)
        builtins.__import__ = attributes.noting_import
        sys.stdin = io.StringIO()  # exit() closes it
        try:
            return work()
        finally:
            attributes.restore()
            sys.setrecursionlimit(depth)
            sys.path[:] = path
            os.chdir(folder)
