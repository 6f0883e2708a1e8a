"""`nbgrader export`: its usual columns, with a note for each student and no 0 for unmarked work."""

import csv
from pathlib import Path

from nbgrader.api import Assignment, Gradebook, Student
from nbgrader.plugins import ExportPlugin

from . import ASSIGNMENT, report
from .report import Entry

SCORES = ["raw_score", "late_submission_penalty", "score"]
STUDENT = ["student_id", "last_name", "first_name", "email"]
COLUMNS = ["assignment", "duedate", "timestamp", *STUDENT, *SCORES, "max_score", "note"]


def as_text(value: object) -> object:
    """A spreadsheet would run such text as a formula, unless it follows an apostrophe."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


def is_named(student: Student) -> bool:
    return bool(student.last_name or student.first_name or student.email)


def row_of(assignment: Assignment, student: Student, entry: Entry) -> dict[str, object]:
    details = [student.id, student.last_name, student.first_name, student.email]
    row = dict(zip(STUDENT, details, strict=True))
    row |= {"assignment": assignment.name, "duedate": assignment.duedate}
    row |= {"max_score": assignment.max_score}
    work = next((work for work in student.submissions if work.assignment is assignment), None)
    if not (work and entry.file):
        return row | {"note": "NOT MARKED: " + "; ".join(entry.notes)}
    penalty = work.late_submission_penalty
    scores = [work.score, penalty, max(0.0, work.score - penalty)]
    row |= {name: round(score, 2) for name, score in zip(SCORES, scores, strict=True)}
    notes = entry.notes + ["Manual Grading is not finished"] * work.needs_manual_grade
    return row | {"timestamp": work.timestamp, "note": "; ".join(notes)}


class Export(ExportPlugin):
    """nbgrader's own plugin does not quote its fields, so a comma in a name shifts the marks."""

    def export(self, gradebook: Gradebook) -> None:
        entries = {entry.student: entry for entry in report.marked() if entry.student}
        for student in entries:
            gradebook.update_or_create_student(student)
        assignment = gradebook.find_assignment(ASSIGNMENT)
        has_roster = any(map(is_named, gradebook.students))
        wanted = [str(student) for student in self.student]
        path = Path(self.to or "grades.csv")
        # Excel reads UTF-8 only after the mark that "-sig" puts first.
        with path.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
            writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
            writer.writeheader()
            for student in gradebook.students:
                if wanted and student.id not in wanted:
                    continue
                entry = entries.get(student.id, Entry(student.id, "", ["no file has this ID"]))
                if has_roster and not is_named(student):
                    entry.notes.append("this ID is not on the roster")
                row = row_of(assignment, student, entry)
                writer.writerow({name: as_text(value) for name, value in row.items()})
