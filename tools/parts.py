"""The folders that the book can do without. docs/site.md says what such a folder holds."""

from .pages import ROOT

PARTS = sorted(path.parent.name for path in ROOT.glob("*/part.py"))


class PartError(ValueError):
    """Faults in a part's source. The message is all that its author needs."""
