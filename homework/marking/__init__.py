"""nbgrader plugins and preprocessors that cope with real submissions. See ../README.md."""

from pathlib import Path

COURSE = Path(__file__).parents[1]
ASSIGNMENT = "homework"
NOTEBOOK = "nnchap-homework.ipynb"
