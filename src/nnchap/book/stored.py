"""The pictures that a notebook stores, each with a file name and a title."""

import base64
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import nbformat

from .numbering import slug
from .patterns import CAPTION, NUMBER


class Stored(NamedTuple):
    name: str  # what it shows, such as "loss-from-two-starts"
    place: str  # its caption's number or else its section's, such as "Figure 9.3a"
    alt: str
    png: bytes
    lab: bool
    redrawn: bool  # as SVG and PDF: what nnchap drew, and any numbered figure of matplotlib's

    @property
    def stem(self) -> str:
        return f"{slug(self.place)}-{self.name}"

    @property
    def title(self) -> str:
        return f"{self.place}: {(self.alt or self.name).split('. ')[0].rstrip('.')}"


def stored(notebook: Path) -> Iterator[Stored]:
    cells = [*nbformat.read(notebook, as_version=4).cells, nbformat.v4.new_markdown_cell()]
    heading = re.match(rf"# ({NUMBER})", cells[0].source)
    section = f"Section {heading[1]}" if heading else notebook.stem
    count = 0
    for cell, after in pairwise(cells):
        caption = re.match(CAPTION, after.source)
        drawn = [each for each in cell.get("outputs", []) if "image/png" in each.get("data", {})]
        for k, output in enumerate(drawn, start=1):
            count += 1
            name = slug(cell.metadata.get("name", "")) or f"picture-{count}"
            if k > 1 and "name" in cell.metadata:
                name += f"-{k}"
            text, lab = output.data.get("text/plain", ""), "nnchap" in output.metadata
            yield Stored(
                name=name,
                place=caption[1] if caption else section,
                alt=cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""),
                png=base64.b64decode(output.data["image/png"]),
                lab=lab,
                redrawn=lab or text == "<Figure>" or bool(caption and text.startswith("<Figure")),
            )
