"""Is a file this class's homework?"""

import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .pieces import asked, is_answer, released, sets, take_apart


def without_numbers(text: str) -> str:
    return re.sub(r"[-\d.\s]", "", text)


def has_other_numbers(nb: NotebookNode) -> bool:
    """Do several problems have our words and other numbers? One might be a slip of the hand."""
    ours = {without_numbers(cell.source): cell.source for cell in released().values()}
    texts = {cell.source for cell in nb.cells if cell.cell_type == "markdown"}
    pairs = [(text, ours.get(without_numbers(text), text)) for text in texts]
    return sum(text.split() != given.split() for text, given in pairs) > 1


def fault(path: Path) -> str:
    """Why the file cannot be marked, or "" if it can."""
    data = path.read_bytes()
    if not data.strip():
        return "the file is empty"
    if data.startswith(b"%PDF"):
        return "it is a PDF, not a notebook"
    try:
        nb = nbformat.reads(data.decode(json.detect_encoding(data)), 4)
        pieces = take_apart(nb)
    except Exception:  # nbformat raises many kinds
        return "it is damaged, or is not a notebook"
    if has_other_numbers(nb):
        return "it has another class's numbers"
    wanted = {name for role in released() if is_answer(role) for name in asked(role)}
    found = {name for piece in pieces for name in sets(piece)}
    has_problems = any(piece.role not in ("", "imports") for piece in pieces)
    if not has_problems and len(found & wanted) < len(wanted) / 2:
        return "it is a notebook, but not this homework"
    return ""
