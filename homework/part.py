"""The students' copy. `python -m homework.part FOLDER` writes it there, with the class's seed."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from .marking import ASSIGNMENT, COURSE, NOTEBOOK

if TYPE_CHECKING:  # `make homework` does not install it
    from playwright.sync_api import Browser

NBGRADER = COURSE.parent / ".venv-marking/bin/nbgrader"
PUBLIC_SEED = 2026  # the default, so that the site never gives away a class's own numbers


def release(folder: Path, course: Path = COURSE, *extras: str) -> None:
    """With --no-db, and a release folder of its own, this leaves a class's marking alone."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        options = ["--no-db", "--quiet", f"--CourseDirectory.release_directory={scratch}"]
        command = [str(NBGRADER), "generate_assignment", ASSIGNMENT, *options, *extras]
        subprocess.run(command, cwd=course, check=True)
        shutil.copyfile(Path(scratch, ASSIGNMENT, NOTEBOOK), folder / NOTEBOOK)


def write(browser: "Browser", site: Path, python: str, course: Path = COURSE) -> str:
    """Returns the link, for the teaching notes."""
    release(site / "downloads", course, f"--FillNumbers.seed={PUBLIC_SEED}")
    return f"""<ul><li><a href="../downloads/{NOTEBOOK}" download>The homework</a>:
the students' copy, as a notebook.</li></ul>"""


if __name__ == "__main__":
    release(Path(sys.argv[1]))
