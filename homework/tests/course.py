"""A copy of homework/, run by the commands that the teaching notes print."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import zipfile

from nbformat import v4
from tests.helpers import ROOT, read

from .homework import GIVEN, NAME, cells

NOTES = (ROOT / "homework/part.md").read_text()
ENTER, RELEASE, MARK, BY_HAND, EXPORT, FEEDBACK = re.findall(r"```sh\n(.*?)```", NOTES, re.DOTALL)


class Course:
    def __init__(self, top):
        assert (ROOT / ".venv-marking/.done").exists(), "Run `make marking` first."
        self.folder = top / "homework"
        for name in ["source", "marking"]:
            shutil.copytree(ROOT / "homework" / name, self.folder / name)
        for path in (ROOT / "homework").glob("*.py"):
            shutil.copy(path, self.folder)
        with (self.folder / "nbgrader_config.py").open("a") as file:
            file.write("c.Execute.timeout = 15\n")  # half the wait for an endless loop
        (top / ".venv-marking").symlink_to(ROOT / ".venv-marking")
        (top / "Makefile").write_text("marking:\n")  # `make test` has made the environment
        # jsonschema's optional check of web addresses takes half the time of starting nbgrader.
        (top / "rfc3987_syntax.py").write_text("raise ImportError\n")
        self.run(RELEASE)

    def run(self, commands):
        done = subprocess.run(
            ["bash", "-ec", ENTER + commands],
            cwd=self.folder.parent,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(self.folder.parent)},
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stderr
        return done.stderr

    def work(self, slips=(), given=GIVEN):
        """The released notebook with the worked answers in it, or another class's."""
        text, work = cells(given, slips), self.blank()
        for cell in work.nb.cells:
            if not cell.id.endswith("-test"):
                cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", text[cell.id]).strip()
        return work

    def blank(self):
        return Work(read(self.folder / "release/homework" / NAME))

    def receive(self, files):
        for name, content in files.items():
            path = self.folder / "downloaded/homework/archive" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(bytes(content))

    def mark(self, files):
        self.receive(files)
        self.log = self.run(MARK)
        self.run(EXPORT)
        with (self.folder / "marks.csv").open(encoding="utf-8-sig") as file:
            self.rows = {row["student_id"]: row for row in csv.DictReader(file)}
        self.scores = {key: row["score"] and float(row["score"]) for key, row in self.rows.items()}

    def marked(self, student):
        return Work(read(self.folder / "autograded" / student / "homework" / NAME))


class Work:
    """A notebook, and what students do to one."""

    def __init__(self, nb):
        self.nb = nb

    def __bytes__(self):
        return json.dumps(self.nb).encode()

    def __getitem__(self, name):
        return next(cell for cell in self.nb.cells if cell.get("id") == name)

    def delete(self, name):
        return self.nb.cells.pop(self.nb.cells.index(self[name]))

    def add(self, after, cell):
        cell = v4.new_code_cell(cell) if isinstance(cell, str) else cell
        self.nb.cells.insert(self.nb.cells.index(self[after]) + 1, cell)

    def copy(self, name, source):
        self.add(name, v4.new_code_cell(source, metadata=self[name].metadata))

    def split(self, name, at):
        self[name].source, _, rest = self[name].source.partition("\n" + at)
        self.copy(name, at + rest)

    def merge(self, first, second):
        self[first].source += "\n\n" + self.delete(second).source

    def retype(self, name, new):
        old = self[name]
        cell = new(old.source, id=name, metadata=old.metadata)
        self.nb.cells[self.nb.cells.index(old)] = cell

    def strip(self):
        self.nb.metadata, self.nb.nbformat_minor = {}, 0
        for cell in self.nb.cells:
            cell.metadata = {}
            del cell["id"]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return buffer.getvalue()
