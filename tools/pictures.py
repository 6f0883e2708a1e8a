"""The pictures that the notebooks store, each with a file name and a title."""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import nbformat
import numpy as np
from PIL import Image

from nnchap.book.numbering import slug
from nnchap.book.patterns import CAPTION, NUMBER

# Rounding can nudge the soft edge of a line by a few levels out of 255. A changed digit in a
# title moves dozens of pixels by over 100.
LEVELS = 12
STRAY_PIXELS = 4


@dataclass(frozen=True)
class Stored:
    name: str  # what it shows, such as "loss-from-two-starts"
    stem: str  # its file's name, such as "figure-9-3a-loss-from-two-starts"
    title: str
    png: bytes
    redrawn: bool  # as SVG and PDF: what nnchap drew, and any numbered figure of matplotlib's


def picture_change(stored: str, fresh: str) -> str:
    """How two base64 PNGs differ, or "" if only by rounding."""
    old, new = (
        np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), dtype=int)
        for png in (stored, fresh)
    )
    if old.shape != new.shape:
        return f"The figure changed size, from {old.shape[:2]} to {new.shape[:2]}."
    changed = int(np.sum(abs(old - new).max(axis=-1) > LEVELS))
    return f"The figure changed, in {changed} pixels." if changed > STRAY_PIXELS else ""


def _place(notebook: Path, after: nbformat.NotebookNode, opening: str) -> str:
    """The number in the caption, or else the section's."""
    if figure := re.match(CAPTION, after.source):
        return figure[1]
    if section := re.match(rf"# ({NUMBER})", opening):
        return f"Section {section[1]}"
    return notebook.stem


def stored(notebook: Path) -> Iterator[Stored]:
    cells = nbformat.read(notebook, as_version=4).cells
    count = 0
    for cell, after in pairwise([*cells, nbformat.v4.new_markdown_cell()]):
        drawn = [each for each in cell.get("outputs", []) if "image/png" in each.get("data", {})]
        for k, output in enumerate(drawn, start=1):
            count += 1
            name = slug(cell.metadata.get("name", "")) or f"picture-{count}"
            if k > 1 and "name" in cell.metadata:
                name += f"-{k}"
            place = _place(notebook, after, cells[0].source)
            alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", name)
            text = output.data.get("text/plain", "")
            ours = "nnchap" in output.metadata or text == "<Figure>"
            numbered = bool(re.match(CAPTION, after.source))
            yield Stored(
                name=name,
                stem=f"{slug(place)}-{name}",
                title=f"{place}: {alt.split('. ')[0].rstrip('.')}",
                png=base64.b64decode(output.data["image/png"]),
                redrawn=ours or (numbered and text.startswith("<Figure")),
            )
