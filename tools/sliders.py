"""Has a kernel show each ipywidget as ordinary outputs, which a page can print and nbval can hold.

`make refresh` and `make regression` run this before a notebook's first cell. JupyterLab does not,
so the sliders are live there. A lab displays itself, and is left alone.
"""

import html
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from datetime import date
from functools import partial
from unittest.mock import patch

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, Pretty, display

# For each Output widget, the calls that would show what has been sent to it.
_kept = defaultdict[widgets.Output, list[Callable[[], object]]](list)
_awaited = set[widgets.Output]()  # those that were displayed while they were empty
_diversions: list[ExitStack] = []


def _divert(output: widgets.Output) -> None:
    """On entering `with output:`, keep what is printed or displayed, as a browser would."""
    kept, publisher = _kept[output], get_ipython().display_pub  # type: ignore[union-attr]

    def write(stream: str, text: str) -> int:
        kept.append(lambda: getattr(sys, stream).write(text))
        return len(text)

    def publish(*args: object, **options: object) -> None:
        kept.append(lambda: publisher.publish(*args, **options))

    stack = ExitStack()
    stack.enter_context(patch.object(publisher, "publish", publish))
    stack.enter_context(patch.object(publisher, "clear_output", lambda wait=False: kept.clear()))
    for stream in ("stdout", "stderr"):
        stack.enter_context(patch.object(getattr(sys, stream), "write", partial(write, stream)))
    _diversions.append(stack)


def _restore(output: widgets.Output, *error: object) -> None:
    """On leaving it. The widget's own method would swallow an exception."""
    _diversions.pop().close()
    if output in _awaited:
        _replay(output)


def _replay(output: widgets.Output) -> None:
    for appended in output.outputs:  # by `append_stdout` and its like
        if "text" in appended:
            getattr(sys, appended["name"]).write(appended["text"])
        else:
            display(appended["data"], metadata=appended["metadata"], raw=True)
    for show in list(_kept[output]):
        show()
    if output.outputs or _kept[output]:
        _awaited.discard(output)
    else:
        _awaited.add(output)


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """What is inside its boxes, in order."""
    if isinstance(widget, widgets.interactive):
        if widget.manual:
            widget.update()  # as its button does
        with suppress(AttributeError):  # `interact(f)` returns f, which is not worth printing
            widget.f._ipython_display_ = lambda: None
    if isinstance(widget, widgets.Box):
        for child in widget.children:
            yield from _parts(child)
    else:
        yield widget


def _content(part: widgets.Widget) -> Callable[[], object] | None:
    """The call that shows a part, unless it is a control."""
    if isinstance(part, widgets.Output):
        return partial(_replay, part)
    if isinstance(part, widgets.HTML | widgets.HTMLMath):
        return partial(display, HTML(part.value))
    if isinstance(part, widgets.Label):
        return partial(display, Pretty(part.value))
    if isinstance(part, widgets.Image) and part.format in ("png", "jpeg"):
        return partial(display, Image(bytes(part.value), format=part.format))
    if type(part)._ipython_display_ is not _show:  # a lab
        return partial(display, part)
    return None


def _setting(control: widgets.Widget) -> str:
    name = getattr(control, "description", "").rstrip(": ") or type(control).__name__
    value = getattr(control, "label", getattr(control, "value", None))
    if isinstance(value, float):
        return f"{name} = {value:.10g}"
    return (
        f"{name} = {value}" if isinstance(value, int | str | tuple | date) and value != "" else name
    )


def _show(widget: widgets.Widget) -> None:
    """A line in place of its controls, and then its contents."""
    contents = {part: _content(part) for part in _parts(widget)}
    if controls := [_setting(part) for part, show in contents.items() if not show]:
        these = "this control" if len(controls) == 1 else "these controls"
        line = f"Run the notebook to move {these}: {', '.join(controls)}."
        display({"text/plain": line, "text/html": f"<p><em>{html.escape(line)}</em></p>"}, raw=True)
    for show in filter(None, contents.values()):
        show()


if __name__ == "__main__":
    widgets.DOMWidget._ipython_display_ = _show
    widgets.Output.__enter__ = _divert
    widgets.Output.__exit__ = _restore
