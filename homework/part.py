"""The students' copy, with the class's seed. `python -m homework.part FOLDER` writes it there."""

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


def release(folder: Path, course: Path = COURSE) -> None:
    """With --no-db, and a release folder of its own, this leaves a class's marking alone."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        options = ["--no-db", "--quiet", f"--CourseDirectory.release_directory={scratch}"]
        command = [str(NBGRADER), "generate_assignment", ASSIGNMENT, *options]
        subprocess.run(command, cwd=course, check=True)
        shutil.copyfile(Path(scratch, ASSIGNMENT, NOTEBOOK), folder / NOTEBOOK)


def write(browser: "Browser", site: Path, python: str, course: Path = COURSE) -> str:
    """Returns the link, for the teaching notes."""
    release(site / "downloads", course)
    return f"""<ul><li><a href="../downloads/{NOTEBOOK}" download>The homework</a>:
the students' copy, as a notebook.</li></ul>"""


if __name__ == "__main__":
    release(Path(sys.argv[1]))
