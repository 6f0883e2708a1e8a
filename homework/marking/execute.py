"""Run a student's notebook to its end, whatever its cells do."""

import re

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from .hidden import is_test

# Errors that may not mean a wrong answer.
CAUSES = {
    "CellTimeoutError": "ran out of time",
    "DeadKernelError": "killed Python",
    "ModuleNotFoundError": "imports what is not installed ({evalue})",
    "FileNotFoundError": "reads a file that is not here",
    "StdinNotImplementedError": "asks for input()",
    "NoMarks": "kept its test from reporting, which therefore gave 0",
    "SystemExit": "calls exit()",
    "SyntaxError": "is not valid Python: {evalue}",
    "IndentationError": "is not valid Python: {evalue}",
    "TabError": "is not valid Python: {evalue}",
}
MOST_OUTPUTS = 30
INSTALL = re.compile(r"^([ \t]*)([!%].*\b(?:un)?install\b|pip3? install\b)", re.MULTILINE)


def troubles(nb: NotebookNode) -> list[str]:
    notes, problem = [], "the opening"
    for cell in nb.cells:
        if cell.cell_type == "markdown" and (heading := re.match(r"## (\d+)\.", cell.source)):
            problem = f"problem {heading[1]}"
        for output in cell.get("outputs", []):
            if output.get("ename") in CAUSES:
                notes.append(f"a cell in {problem} {CAUSES[output.ename].format(**output)}")
    return list(dict.fromkeys(notes))


def settle_marks(cell: NotebookNode) -> None:
    """Leave nbgrader a number or an error. For anything else, it gives full marks."""
    reported = [output for output in cell.outputs if output.get("metadata", {}).get("marks")]
    if reported:
        cell.outputs = [v4.new_output("execute_result", reported[-1].data)]
    elif not any(output.output_type == "error" for output in cell.outputs):
        cell.outputs = [v4.new_output("error", ename="NoMarks", evalue="", traceback=[])]


class ExecuteAll(Execute):
    """When a cell kills the kernel or will not stop, start again without that cell."""

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        for cell in nb.cells:
            if cell.cell_type == "code":  # an install would change Python for the whole class
                cell.source = INSTALL.sub(r"\1pass  # not run in marking: \2", cell.source)
        self.fatal: list[int] = []
        while True:
            known = len(self.fatal)
            try:
                nb, resources = super().preprocess(nb, resources)
                break
            except (DeadKernelError, CellTimeoutError):
                if len(self.fatal) == known:  # no cell is to blame
                    raise
        for cell in filter(is_test, nb.cells):
            settle_marks(cell)
        nb.metadata.marking_notes += troubles(nb)
        return nb, resources

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict, index: int
    ) -> tuple[NotebookNode, dict]:
        if index in self.fatal:
            return cell, resources
        try:
            return super().preprocess_cell(cell, resources, index)
        except (DeadKernelError, CellTimeoutError) as error:
            name = "DeadKernelError" if isinstance(error, DeadKernelError) else "CellTimeoutError"
            message = f"This cell {CAUSES[name]}. The notebook was run again without it."
            cell.outputs = [v4.new_output("error", ename=name, evalue="", traceback=[message])]
            self.fatal.append(index)
            raise

    def process_message(self, msg: dict, cell: NotebookNode, index: int) -> NotebookNode | None:
        """Drop what an endless loop prints, before it fills the memory."""
        shown = msg["msg_type"] in ("stream", "display_data")
        marks = msg["content"].get("metadata", {}).get("marks")
        if shown and not marks and len(cell.outputs) >= MOST_OUTPUTS:
            return None
        return super().process_message(msg, cell, index)
