"""A pytest plugin that makes nbval check pictures, lab settings and the prose's numbers too."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.font_manager  # noqa: F401 (or its notice of a new cache would land in a cell)
import pytest
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile

from .figures import picture_change
from .pages import FIND_TOOLS, has_house_rules
from .refresh import ADDRESS, STILL_SLIDERS

Outputs = Sequence[dict[str, Any]]


def _found(outputs: Outputs, part: str, key: str) -> list[Any]:
    return [output[part][key] for output in outputs if key in output.get(part, {})]


def change(stored: Outputs, fresh: Outputs) -> str:
    if _found(stored, "metadata", "nnchap") != _found(fresh, "metadata", "nnchap"):
        return "The lab's settings changed."
    old, new = _found(stored, "data", "image/png"), _found(fresh, "data", "image/png")
    if len(old) != len(new):
        return f"The number of figures changed, from {len(old)} to {len(new)}."
    return " ".join(filter(None, map(picture_change, map(b64decode, old), map(b64decode, new))))


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Runs after nbval has executed the cell and accepted its text."""
    if isinstance(item, IPyNbCell) and (what := change(item.cell.outputs, item.test_outputs)):
        item.raise_cell_error(what)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    failed = [report.nodeid.split("::") for report in terminalreporter.stats.get("failed", [])]
    for path in sorted({path for path, part in failed if part.startswith("Cell")}):
        terminalreporter.write_line(
            f"{path} no longer gives its stored outputs. If you meant to change them, run "
            "`make refresh` and read the diff."
        )


class Claims(pytest.Item):
    """Runs tools/claims.py in a notebook's kernel."""

    def runtest(self) -> None:
        assert isinstance(self.parent, IPyNbFile)
        code = f"{FIND_TOOLS}\nimport tools.claims; tools.claims.check({str(self.path)!r}, vars())"
        reply = self.parent.kernel.kc.execute_interactive(code, output_hook=lambda _: None)
        if (content := reply["content"])["status"] != "ok":
            pytest.fail(content["evalue"], pytrace=False)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    last_cells = {item.parent: item for item in items if isinstance(item, IPyNbCell)}
    for notebook, cell in last_cells.items():
        assert isinstance(notebook, IPyNbFile)
        notebook.sanitize_patterns[ADDRESS] = ">"
        if has_house_rules(notebook.path):
            items.insert(items.index(cell) + 1, Claims.from_parent(notebook, name="claims"))


def _execute(kernel: RunningKernel, code: str, allow_stdin: bool | None = None) -> str:
    """As Jupyter does. nbval keeps no history, and IPython then overlooks a closing semicolon."""
    return str(kernel.kc.execute(code, allow_stdin=allow_stdin, stop_on_error=False))


def _setup(notebook: IPyNbFile, start: Callable[[IPyNbFile], None] = IPyNbFile.setup) -> None:
    start(notebook)
    notebook.kernel.kc.execute(STILL_SLIDERS, silent=True)


def pytest_configure() -> None:
    IPyNbFile.setup = _setup
    RunningKernel.execute_cell_input = _execute
