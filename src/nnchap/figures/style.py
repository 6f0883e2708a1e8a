"""One look for every figure: narrow, with large type, so that it can be read on a phone."""

import io
import json
from importlib.resources import files
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

PALETTE: dict[str, str] = json.loads((files(__package__) / "palette.json").read_bytes())
BLUE, ORANGE = PALETTE["class0"], PALETTE["class1"]
RED, GREY, GREEN = PALETTE["network"], PALETTE["target"], PALETTE["other"]
CLASSES = [colour for name, colour in PALETTE.items() if name.startswith("class")]
INK = "#222222"

# An odd number of shades puts 1/2 in the middle of one, where rounding cannot split it in two.
PROBABILITY = LinearSegmentedColormap.from_list("p", ["#8dbbe0", "#f0f0f0", "#f5c373"], N=51)

WIDTH = 5.4  # inches
DPI = 180
SHOWN_WIDTH = 560  # CSS pixels

RC: dict[str, Any] = {
    "font.size": 11,
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#666666",
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "lines.linewidth": 1.8,
    "figure.constrained_layout.w_pad": 0.07,
    "figure.constrained_layout.h_pad": 0.06,
    "text.color": INK,
    "path.snap": False,  # snapping would let a rounding error move a line by a whole pixel
}

# A decorator: draw in the book's style, and leave the reader's own matplotlib settings alone.
styled = matplotlib.style.context(RC, after_reset=True)


class Picture(Figure):
    """A Figure that shows itself in a notebook, with no help from pyplot."""

    @styled
    def png(self) -> bytes:
        with io.BytesIO() as file:
            self.savefig(file, format="png", dpi=DPI, metadata={"Software": None})
            return file.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png(), {"width": SHOWN_WIDTH}

    def __repr__(self) -> str:
        return "<Figure>"


def blank(height: float, square: bool = False) -> Picture:
    """An empty figure. Say `square` if its panels keep a fixed shape, so that they are centred."""
    return Picture(figsize=(WIDTH, height), layout="compressed" if square else "constrained")


def legend_below(figure: Figure, columns: int = 3) -> None:
    """One legend for all the panels, with each label once."""
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)
