"""Has a kernel show `interact` as ordinary outputs, which a page can print and nbval can hold.

`make refresh` and `make regression` run this before a notebook's first cell. JupyterLab does not,
so the sliders are live there.
"""

import html
from contextlib import suppress
from datetime import date

import ipywidgets as widgets
from IPython.display import display
from ipywidgets.widgets.interaction import show_inline_matplotlib_plots


def _setting(control: widgets.Widget) -> str:
    name = control.description.rstrip(": ")
    value = getattr(control, "label", control.value)
    if isinstance(value, float):
        return f"{name} = {value:.10g}"
    return f"{name} = {value}" if isinstance(value, int | str | tuple | date) else name


def _update(form: widgets.interactive, *_: object) -> None:
    """A line in place of the controls, and then what the function gives at their values."""
    show_inline_matplotlib_plots()  # any that the cell has drawn so far
    controls = [_setting(each) for each in form.kwargs_widgets if each in form.children]
    these = "this control" if len(controls) == 1 else "these controls"
    line = f"Run the notebook to move {these}: {', '.join(controls)}."
    display({"text/plain": line, "text/html": f"<p><em>{html.escape(line)}</em></p>"}, raw=True)
    form.kwargs = {each._kwarg: each.get_interact_value() for each in form.kwargs_widgets}
    form.result = form.f(**form.kwargs)
    show_inline_matplotlib_plots()
    if form.auto_display and form.result is not None:
        display(form.result)


def _display(form: widgets.interactive) -> None:
    """Only `interact_manual` has yet to call its function."""
    if form.manual:
        _update(form)
    with suppress(AttributeError):  # `interact(f)` returns f, which is not worth printing
        form.f._ipython_display_ = lambda: None


if __name__ == "__main__":
    widgets.interactive.update = _update
    widgets.interactive._ipython_display_ = _display
