"""The pictures that the notebooks store, each with a file name and a title."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import nbformat

from nnchap.book.numbering import slug
from nnchap.book.patterns import CAPTION, NUMBER


@dataclass(frozen=True)
class Stored:
    name: str  # what it shows, such as "loss-from-two-starts"
    stem: str  # its file's name, such as "figure-9-3a-loss-from-two-starts"
    title: str
    png: bytes
    ours: bool  # whether nnchap drew it, and so can draw it as SVG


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
            yield Stored(
                name=name,
                stem=f"{slug(place)}-{name}",
                title=f"{place}: {alt.split('. ')[0].rstrip('.')}",
                png=base64.b64decode(output.data["image/png"]),
                ours="nnchap" in output.metadata or output.data.get("text/plain") == "<Figure>",
            )
