"""`nbgrader zip_collect`: choose a notebook for each student, and account for the other files."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.plugins import ExtractorPlugin, FileNameCollectorPlugin
from nbgrader.utils import rmtree

from . import ASSIGNMENT, COURSE, NOTEBOOK, names, report
from .pieces import released
from .report import Entry
from .screen import fault
from .unpack import unpack

NO_ID = f"its name is not ID_{NOTEBOOK} with the student's own ID"


@dataclass
class Download:
    name: Path  # within the folder of downloads
    data: bytes
    date: float
    fault: str

    @property
    def chosen(self) -> bool:
        """Has the lecturer picked it out?"""
        return self.name.parts[0] == "chosen"

    @property
    def rank(self) -> tuple:
        """Of one student's files, the highest counts."""
        upload = names.origin(self.name)[2]
        return self.chosen, upload, names.copy_number(self.name), self.date, self.name


def is_receipt(path: Path) -> bool:
    """Blackboard puts a text file beside the files of each attempt."""
    if path.suffix != ".txt" or "_attempt_" not in path.name:
        return False
    return any(other.name.startswith(f"{path.stem}_") for other in path.parent.iterdir())


def downloads(folder: Path, failed: list[Path]) -> list[Download]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path not in failed)
    found = [Download(path.relative_to(folder), b"", 0, "it cannot be unpacked") for path in failed]
    for path in paths:
        if not is_receipt(path):
            name = path.relative_to(folder)
            found.append(Download(name, path.read_bytes(), path.stat().st_mtime, fault(path)))
    return found


def spellings() -> dict[str, str]:
    """Each known ID with the capitals that it had when first collected, or else on the roster."""
    with Gradebook(f"sqlite:///{COURSE / 'gradebook.db'}") as book:
        listed = [each.id for each in book.students]
    collected = [path.name for path in COURSE.glob("submitted/*")]
    return {name.casefold(): name for name in listed + collected}


def choose(files: list[Download], known: dict[str, str]) -> Entry:
    """Which of the files with one ID counts, and why the others do not."""
    files = sorted(files, key=lambda file: file.rank)
    typed = names.student(files[0].name)
    student = known.get(typed.casefold(), typed)
    sound = [file for file in files if not file.fault]
    if not sound:
        return Entry(student, "", [f"{file.name}: {file.fault}" for file in files])
    best = sound[-1]
    accounts = {names.origin(file.name)[:2] for file in sound}
    systems = {system for system, _ in accounts}
    if len(accounts) > len(systems) and not best.chosen:
        listed = ", ".join(str(file.name) for file in sound)
        return Entry(student, "", [f"different accounts sent files with this ID: {listed}"])
    others = [
        f"{best.name} counts, not {file.name}" + (f": {file.fault}" if file.fault else "")
        for file in files
        if file.data != best.data
    ]
    return Entry(student, str(best.name), others)


def sort_out(files: list[Download]) -> list[Entry]:
    by_student, entries = defaultdict(list), []
    renamed = [file.data for file in files if file.chosen and names.student(file.name)]
    for file in files:
        if student := names.student(file.name):
            by_student[student.casefold()].append(file)
        elif file.data not in renamed:
            entries.append(Entry("", "", [f"{file.name}: {file.fault or NO_ID}"]))
    known = spellings()
    return [choose(own, known) for own in by_student.values()] + entries


def prepare(folder: Path, entry: Entry) -> None:
    """Make the file one that nbgrader reads. If it is new work, have it marked again."""
    path = folder / entry.file
    data = path.read_bytes()
    data = data.decode(json.detect_encoding(data)).encode()
    path.unlink()
    if path.suffix != ".ipynb":
        entry.file += ".as.ipynb"
    (folder / entry.file).write_bytes(data)
    before = COURSE / "submitted" / entry.student / ASSIGNMENT / NOTEBOOK
    marked = COURSE / "autograded" / entry.student / ASSIGNMENT
    if marked.exists() and before.exists() and before.read_bytes() != data:
        marked.with_name(report.REPLACED).touch()
        rmtree(str(marked))


class Extractor(ExtractorPlugin):
    def extract(self, archive_path: str, extracted_path: str) -> None:
        released()  # without it, no file can be judged
        folder = Path(extracted_path)
        failed = unpack(Path(archive_path), folder)
        entries = sort_out(downloads(folder, failed))
        for entry in entries:
            if entry.file:
                prepare(folder, entry)
        report.save(entries)


class Collector(FileNameCollectorPlugin):
    def collect(self, submitted_file: str) -> dict[str, str] | None:
        folder = report.RECORD.parent / "extracted"
        for entry in report.collected():
            if entry.file and (folder / entry.file).samefile(submitted_file):
                return {"student_id": entry.student, "file_id": NOTEBOOK}
        return None
