"""The list of what could not be marked, and of what deserves a look."""

import json
import sys
from dataclasses import asdict, dataclass

from . import ASSIGNMENT, COURSE, NOTEBOOK

RECORD = COURSE / "downloaded" / ASSIGNMENT / "collected.json"
REPLACED = "replaced"  # an empty file, in the folder of a student whose marked work was replaced


@dataclass
class Entry:
    student: str  # "" for a file with no ID
    file: str  # the one that counts, or "" if there is none to mark
    notes: list[str]


def save(entries: list[Entry]) -> None:
    RECORD.write_text(json.dumps([asdict(entry) for entry in entries], indent=1))


def collected() -> list[Entry]:
    return [Entry(**entry) for entry in json.loads(RECORD.read_text())] if RECORD.exists() else []


def marked() -> list[Entry]:
    """What was collected, now or before, with what `autograde` made of it."""
    entries = collected()
    known = {entry.student for entry in entries}
    for path in sorted(COURSE.glob(f"submitted/*/{ASSIGNMENT}")):
        if path.parent.name not in known:
            entries.append(Entry(path.parent.name, str(path), []))
    for entry in entries:
        result = COURSE / "autograded" / entry.student / ASSIGNMENT / NOTEBOOK
        if entry.file and result.exists():
            entry.notes += json.loads(result.read_bytes())["metadata"].get("marking_notes", [])
            if result.parent.with_name(REPLACED).exists():
                entry.notes.append("any hand marks or comments may be for an earlier upload")
        elif entry.file:
            entry.notes.append(f"{entry.file}: `nbgrader autograde` failed on it, or has not run")
            entry.file = ""
    return entries


def show(entries: list[Entry]) -> None:
    groups = {
        "Worth a look": [entry for entry in entries if entry.file and entry.notes],
        "NOT MARKED": [entry for entry in entries if not entry.file],
    }
    for title, group in groups.items():
        print(f"\n{title}: {len(group) or 'none'}", file=sys.stderr)
        for entry in group:
            for note in entry.notes:
                print(f"  {entry.student or '(no ID)'}: {note}", file=sys.stderr)


def closing_list() -> None:
    """End the commands that collect, mark and export with the list. nbgrader has no such hook."""
    if "zip_collect" in sys.argv:
        show(collected())
    elif {"autograde", "export"} & set(sys.argv):
        show(marked())
