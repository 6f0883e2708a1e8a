"""What the name of a downloaded file says: whose it is, and how late it came."""

import re
from pathlib import PurePath

# What each system puts before the student's own file name, or names their folder. Blackboard's
# sender includes the assignment's title, since either may hold underscores.
SYSTEMS = {
    "Blackboard": r"(?P<sender>.*)_attempt_(?P<upload>\d{4}(-\d\d){5})_?",
    "Moodle": r".*_(?P<sender>\d+)_assignsubmission_file_?",
    "anonymous Canvas": r"(LATE_)?anon_(?P<sender>[^\W_]{5})_(?P<upload>\d+)_",
    "Canvas": r".*?_(?P<sender>\d+)_(?P<upload>\d{5,})_",
}
# Colab calls a copy "Copy of …", and a download may have underscores for its spaces and hyphens.
OWN_NAME = re.compile(
    r"(?:Copy[-_ ]of[-_ ])*+(?![._]|ID_+nnchap)(?P<id>[\w.@-]+?)_+nnchap[-_]homework",
    re.IGNORECASE,
)


def prefix(name: str) -> tuple[str, re.Match[str]] | None:
    for system, pattern in SYSTEMS.items():
        if found := re.match(pattern, name):
            return system, found
    return None


def student(path: PurePath) -> str:
    """The ID in the file's own name, or "" if there is none."""
    added = prefix(path.name)
    found = OWN_NAME.match(path.name[added[1].end() :] if added else path.name)
    return found["id"] if found else ""


def origin(path: PurePath) -> tuple[str, str, int]:
    """The system, the account that sent the file, and a number that grows with each upload."""
    for part in reversed(path.parts):
        if added := prefix(part):
            system, found = added
            upload = found.groupdict().get("upload", "0")
            return system, found["sender"], int(upload.replace("-", ""))
    return "", "", 0


def copy_number(path: PurePath) -> int:
    """The 2 of `… (2).ipynb` or `…-2.ipynb`."""
    found = re.search(r"homework[\W_]+(\d+)[\W_]*\.", path.name, re.IGNORECASE)
    return int(found[1]) if found else 0
