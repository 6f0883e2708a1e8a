"""python -m tools.figures: write every figure to _build/figures, as PNG, SVG and PDF.

Drawing them takes running the notebooks, so each is kept under a hash of all that made it.
"""

import contextlib
import hashlib
import io
import shutil
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
import numpy as np
from matplotlib.backend_bases import FigureCanvasBase
from PIL import Image

import nnchap
from nnchap.book.stored import Stored, stored

from .pages import FIND_TOOLS, NOTEBOOKS, ROOT
from .refresh import execute

CACHE = ROOT / "_build" / "drawn"
# No dates, and fixed ids, for the same bytes on every run. Publishers refuse Type 3 fonts.
FORMATS = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
SETTINGS: dict[Any, Any] = {"svg.hashsalt": "nnchap", "pdf.fonttype": 42}
DPI = 300  # of a shaded map, which stays an image
# Rounding can nudge the soft edge of a line by a few levels out of 255. A changed digit in a
# title moves dozens of pixels by over 100.
LEVELS = 12
STRAY_PIXELS = 4


def picture_change(*pngs: bytes) -> str:
    """How the second PNG differs from the first, or "" if only by rounding."""
    old, new = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int) for png in pngs)
    if old.shape != new.shape:
        return f"The figure changed size, from {old.shape[:2]} to {new.shape[:2]}."
    changed = int(np.sum(abs(old - new).max(axis=-1) > LEVELS))
    return f"The figure changed, in {changed} pixels." if changed > STRAY_PIXELS else ""


def _places(notebook: Path) -> dict[Stored, Path]:
    """Where each picture is kept, but for the suffix. Any change of code gives new places."""
    cells = nbformat.read(notebook, as_version=4).cells
    code = "".join(cell.source for cell in cells if cell.cell_type == "code").encode()
    for path in [Path(__file__), *sorted(Path(nnchap.__file__).parent.rglob("*.py"))]:
        code += path.read_bytes()
    return {
        picture: CACHE / notebook.stem / hashlib.sha256(code + picture.png).hexdigest()
        for picture in stored(notebook)
    }


def _missing(notebook: Path) -> dict[Stored, Path]:
    return {
        picture: place
        for picture, place in _places(notebook).items()
        if picture.redrawn and not place.with_suffix(".pdf").exists()
    }


def _save(canvas: FigureCanvasBase, place: Path, box: str | None) -> None:
    """In the layout that its PNG has just been given."""
    figure, engine = canvas.figure, canvas.figure.get_layout_engine()
    figure.set_layout_engine("none")
    part = place.with_suffix(".part")
    for kind, metadata in FORMATS.items():
        with matplotlib.rc_context(SETTINGS):
            figure.savefig(part, format=kind, dpi=DPI, metadata=metadata, bbox_inches=box)
        part.replace(place.with_suffix(f".{kind}"))
    figure.set_layout_engine(engine)


def watch(notebook: str) -> None:
    """In the notebook's kernel: save each figure that comes out as the notebook stores it."""
    wanted = _missing(Path(notebook))
    print_figure = FigureCanvasBase.print_figure

    def print_and_save(canvas: FigureCanvasBase, file: object, **options: Any) -> None:  # noqa: ANN401
        print_figure(canvas, file, **options)  # type: ignore[arg-type]
        if not isinstance(file, io.BytesIO) or options.get("format") != "png":
            return
        for picture in list(wanted):
            if not picture_change(picture.png, file.getvalue()):
                _save(canvas, wanted.pop(picture), options.get("bbox_inches"))

    FigureCanvasBase.print_figure = print_and_save  # type: ignore[method-assign,assignment]


def instrument(copy: nbformat.NotebookNode, notebook: Path) -> None:
    """Add a first cell to a copy of the notebook, so that running it fills the cache."""
    folder, current = CACHE / notebook.stem, _places(notebook).values()
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.with_suffix("") not in current:
            path.unlink()
    code = f"{FIND_TOOLS}\nimport tools.figures; tools.figures.watch({str(notebook.resolve())!r})"
    copy.cells.insert(0, nbformat.v4.new_code_cell(code, execution_count=1))


def draw(notebook: Path) -> None:
    """Run the notebook, unless the cache has all of its pictures."""
    if not _missing(notebook):
        return
    print(f"Running {notebook.name}, to draw its figures")
    copy = nbformat.read(notebook, as_version=4)
    instrument(copy, notebook)
    with contextlib.chdir(notebook.parent):
        execute(copy)
    if stale := ", ".join(picture.stem for picture in _missing(notebook)):
        raise SystemExit(f"{notebook.name} no longer draws {stale} as stored. Run `make refresh`.")


def write(notebooks: list[Path], folder: Path) -> list[Stored]:
    """Fill a new folder with each PNG, and with what has been drawn, under today's numbers."""
    pictures = [picture for notebook in notebooks for picture in stored(notebook)]
    for stem, count in Counter(picture.stem for picture in pictures).items():
        if count > 1:
            raise SystemExit(f"{count} pictures would be {stem}.png. Give their cells other names.")
    folder.mkdir(parents=True)
    for picture, place in chain.from_iterable(_places(each).items() for each in notebooks):
        (folder / f"{picture.stem}.png").write_bytes(picture.png)
        for kind in FORMATS:
            if (drawn := place.with_suffix(f".{kind}")).exists():
                shutil.copyfile(drawn, folder / f"{picture.stem}.{kind}")
    return pictures


if __name__ == "__main__":
    figures = ROOT / "_build" / "figures"
    shutil.rmtree(figures, ignore_errors=True)
    for each in NOTEBOOKS:
        draw(each)
    print(f"Wrote {len(write(NOTEBOOKS, figures))} pictures to {figures}")
