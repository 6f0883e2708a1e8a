"""What the labs share in Python: checked settings that sync with the view, and a still picture."""

import functools
import uuid
import warnings
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar, cast

import anywidget
import traitlets
from IPython.display import display

from .. import _checks as checks
from ..figures.style import SHOWN_WIDTH, Picture
from . import _bundle, _saved
from ._rules import RULES, Rule, checked

L = TypeVar("L", bound="Lab")
T = TypeVar("T")


class Setting(traitlets.TraitType):  # type: ignore[type-arg]  # Colab's cannot be subscripted
    """A synced attribute that obeys its rule in settings.json."""

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.tag(sync=True)
        self.rule = rule

    def default(self, obj: Any = None) -> Any:  # noqa: ANN401
        return self.rule["default"]

    def validate(self, lab: "Lab", value: Any) -> object:  # noqa: ANN401
        return checked(str(self.name), value, self.rule)


def remembered(compute: Callable[[L], T]) -> Callable[[L], T]:
    """Keep a method's result for as long as the lab's settings stay the same."""

    @functools.wraps(compute)
    def recall(lab: L) -> T:
        name, state = compute.__name__, repr(lab._state())  # as text, since rows can be edited
        if name not in lab._results or lab._results[name][0] != state:
            lab._results[name] = state, compute(lab)
        return cast(T, lab._results[name][1])

    return recall


class Lab(anywidget.AnyWidget):
    KIND: ClassVar[str]
    _esm = _bundle.widget_module()
    _css = _bundle.stylesheet() + (_bundle.HERE / "notebook.css").read_text(encoding="utf-8")
    _kind = traitlets.Unicode().tag(sync=True)
    _initial = traitlets.Dict().tag(sync=True)  # where Reset goes
    # The outputs in which the view keeps the last state, each with the settings that its cell gave.
    _notes = traitlets.Dict().tag(sync=True)

    def __init_subclass__(cls) -> None:
        """A class that names a KIND gets an attribute for each of that kind's settings."""
        super().__init_subclass__()
        for name, rule in RULES.get(vars(cls).get("KIND", ""), {}).items():
            setting = Setting(rule)
            setting.class_init(cls, name)
            setattr(cls, name, setting)

    def __init__(self, **settings: object) -> None:
        rules = RULES[self.KIND]
        given = {
            name: checked(name, value, rules[checks.choice("setting", name, rules)])
            for name, value in settings.items()
        }
        state = {name: rule["default"] for name, rule in rules.items()} | given
        for name in [name for name in given if given[name] != rules[name]["default"]]:
            for other, needed in rules[name].get("needs", {}).items():
                if state[other] != needed:
                    message = f"{name} has no effect until you set {other}={needed!r}."
                    warnings.warn(message, stacklevel=2)
        self._results: dict[str, tuple[str, object]] = {}
        self._coded = state  # the settings as code left them, whatever the reader has done since
        self._shown = False
        super().__init__(_kind=self.KIND, _initial=state, **given)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):  # such as lab.widht = 3
            checks.choice("setting", name, RULES[self.KIND])
        super().__setattr__(name, value)
        if name in RULES[self.KIND]:  # a change in the view goes to set_state instead
            self._coded = self._coded | {name: getattr(self, name)}
            if not self._shown:
                self._initial = self._coded

    def _still(self) -> Picture:
        raise NotImplementedError

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in RULES[self.KIND]}

    def __repr__(self) -> str:
        rules = RULES[self.KIND]
        changed = [
            f"{name}=<{len(value)} rows>" if rules[name]["type"] == "rows" else f"{name}={value!r}"
            for name, value in self._state().items()
            if value != rules[name]["default"]
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:  # noqa: ANN401
        """The live widget, a picture for viewers without one, and the settings for the book."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        data["text/plain"] = repr(self)
        metadata["nnchap"] = {"_kind": self.KIND, **self._state()}
        try:
            data["image/png"] = self._still().png()
            metadata["image/png"] = {"width": SHOWN_WIDTH}
        except ValueError as error:  # the live view still opens, and says the same
            data["text/plain"] += f"\n{error}"
        return data, metadata

    def _ipython_display_(self) -> None:
        self._initial, self._shown = self._coded, True
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        name = f"nn-{uuid.uuid4().hex}"
        _saved.add(name, _saved.stand_in(name, data.get("image/png"), data["text/plain"]))
        note = f"{name}-note"
        _saved.add(note)
        self._notes = self._notes | {note: self._coded}
