"""Draw the notebooks' pictures again as SVG, which takes running the notebooks.

An SVG is kept under the hash of the stored PNG that it matches, so it cannot go stale.
"""

import base64
import hashlib
import io
from collections.abc import Callable
from pathlib import Path

import matplotlib.style
import nbformat
import numpy as np
from matplotlib.collections import QuadMesh
from matplotlib.image import AxesImage

from nnchap.figures.style import RC, Picture

from ..pages import ROOT
from ..refresh import execute
from ..regression import picture_change
from .pictures import Stored, stored

CACHE = ROOT / "_build" / "svg"


def cached(picture: Stored, cache: Path = CACHE) -> Path:
    """Where its SVG is kept. A change to this module has them all drawn again."""
    key = hashlib.sha256(picture.png + Path(__file__).read_bytes())
    return cache / f"{key.hexdigest()}.svg"


def missing(notebook: Path, cache: Path = CACHE) -> list[Stored]:
    return [each for each in stored(notebook) if each.ours and not cached(each, cache).exists()]


def _outline(image: AxesImage) -> None:
    """Replace a shading's pixels by a filled shape for each colour that they have."""
    axes, colours = image.axes, image.cmap
    values = np.asarray(image.norm(np.asarray(image.get_array())))
    shades = np.clip(values * colours.N, 0, colours.N - 0.5)
    used = np.unique(shades.astype(int))
    levels = [-1, *(used[:-1] + 1 + used[1:]) / 2, colours.N]
    left, right, bottom, top = image.get_extent()
    across = np.linspace(left, right, shades.shape[1])
    up = np.linspace(bottom, top, shades.shape[0])
    axes.set_autoscale_on(False)
    bands = axes.contourf(across, up, shades, levels, colors=colours(used), zorder=image.zorder)
    bands.set(edgecolor="face", linewidth=0.3)  # or a viewer shows seams between them
    # Drop the corners that make no visible difference, which are most of them.
    fewer = [path.cleaned(axes.transData, simplify=True) for path in bands.get_paths()]
    bands.set_paths([path.transformed(axes.transData.inverted()) for path in fewer])
    image.set_visible(False)


def svg(figure: Picture) -> bytes:
    """A figure that has been drawn as PNG, in the same layout and with no pixels in it."""
    figure.set_layout_engine("none")
    for image in figure.findobj(AxesImage):
        _outline(image)
    for colour_bar in figure.findobj(QuadMesh):
        colour_bar.set(rasterized=False, edgecolor="face", linewidth=0.3)
    with io.BytesIO() as file, matplotlib.style.context(RC, after_reset=True):
        matplotlib.rcParams["svg.hashsalt"] = "nnchap"  # the same bytes on every run
        figure.savefig(file, format="svg", metadata={"Date": None})
        return file.getvalue()


def watch(notebook: str, cache: str) -> Callable[[], None]:
    """In the notebook's kernel: note each figure that is drawn. Returns what keeps their SVGs."""
    drawn: dict[Picture, bytes] = {}
    png = Picture.png

    def noted(self: Picture) -> bytes:
        drawn[self] = png(self)
        return drawn[self]

    def keep() -> None:
        Path(cache).mkdir(parents=True, exist_ok=True)
        for picture in missing(Path(notebook), Path(cache)):
            same = (figure for figure, fresh in drawn.items() if _alike(picture.png, fresh))
            if figure := next(same, None):
                path = cached(picture, Path(cache))
                path.with_suffix(".part").write_bytes(svg(figure))
                path.with_suffix(".part").replace(path)

    Picture.png = noted  # type: ignore[method-assign]
    return keep


def _alike(*pngs: bytes) -> bool:
    old, new = (base64.b64encode(png).decode() for png in pngs)
    return old == new or not picture_change(old, new)


def instrument(copy: nbformat.NotebookNode, notebook: Path, cache: Path = CACHE) -> None:
    """Add a first and a last cell to a copy of the notebook, so that running it fills the cache."""
    first = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        f"from {__name__} import watch as _watch\n"
        f"_keep = _watch({str(notebook.resolve())!r}, {str(cache.resolve())!r})"
    )
    copy.cells.insert(0, nbformat.v4.new_code_cell(first, execution_count=1))
    copy.cells.append(nbformat.v4.new_code_cell("_keep()", execution_count=1))


def draw(notebook: Path, cache: Path = CACHE) -> None:
    """Run the notebook, unless the cache has all of its pictures."""
    if not missing(notebook, cache):
        return
    print(f"Running {notebook.name}, to draw its figures as SVG")
    copy = nbformat.read(notebook, as_version=4)
    instrument(copy, notebook, cache)
    execute(copy)
    if stale := ", ".join(picture.stem for picture in missing(notebook, cache)):
        raise ValueError(f"{notebook.name} no longer draws {stale} as stored. Run `make refresh`.")
