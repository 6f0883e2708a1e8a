"""nbgrader's settings. Run nbgrader from this folder."""

import atexit

from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, GenerateSolution
from nbgrader.preprocessors import (
    CheckCellMetadata,
    Execute,
    NbGraderPreprocessor,
    OverwriteKernelspec,
)
from traitlets import Integer

import class_numbers
from marking import collect, execute, export, hidden, parts, rebuild, report


class FillNumbers(NbGraderPreprocessor):
    """Write the class's numbers into the problems, the solutions and the hidden tests."""

    seed = Integer(class_numbers.CLASS_SEED).tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
        given = class_numbers.draw(self.seed)
        for cell in nb.cells:
            cell.source = parts.scoped(class_numbers.fill(cell.source, given))
        return nb, resources


c = get_config()  # noqa: F821

c.GenerateAssignment.preprocessors = [FillNumbers, *GenerateAssignment.preprocessors.default()]
c.GenerateSolution.preprocessors = [FillNumbers, *GenerateSolution.preprocessors.default()]

c.ZipCollectApp.extractor_plugin = collect.Extractor
c.ZipCollectApp.collector_plugin = collect.Collector

c.Autograde.sanitize_preprocessors = [
    rebuild.Rebuild,
    OverwriteKernelspec,
    hidden.AddTests,
    hidden.SeparateChecks,
    CheckCellMetadata,
]
c.Autograde.autograde_preprocessors = [
    execute.ExecuteAll if step is Execute else step
    for step in Autograde.autograde_preprocessors.default()
]
# IPython's own exit() stops the kernel a moment later, during some other cell.
c.Execute.extra_arguments = ["--IPKernelApp.exec_lines=from sys import exit, exit as quit"]
c.Execute.shutdown_kernel = "immediate"

# nbgrader gives no marks to a test that writes to stderr. A warning is not a wrong answer.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "(?s)."

c.GenerateFeedback.preprocessors = [hidden.HideTests, *GenerateFeedback.preprocessors.default()]
c.ExportApp.plugin_class = export.Export

atexit.unregister(report.closing_list)  # nbgrader reads this file more than once
atexit.register(report.closing_list)
