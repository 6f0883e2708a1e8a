"""Reads a canvas's colour at points given in its plot's own coordinates.

    picture = Pixels(lab.root.locator("canvas").first)
    assert picture.shows("network", x, fit.predict(x)).all()  # a line, or dots
    assert picture.hue(0, 1) == "class1"  # a shaded area

The page says only where its frame is and what ranges it spans. Finding the pixel is done here, with
values rising to the right and upwards, so a picture that is mirrored or upside down fails.
"""

import base64
import io
import json
from importlib.resources import files

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.image import imread

PALETTE = json.loads((files("nnchap.figures") / "palette.json").read_text())
RGB = {name: np.array(to_rgb(colour)) for name, colour in PALETTE.items()}
READ = "(canvas) => [canvas.toDataURL(), canvas.frames, devicePixelRatio]"
# Has each canvas keep the paths, dots, words and fills of its last plot, and all of its texts.
WATCH = """const pen = CanvasRenderingContext2D.prototype;
const hooks = {
  scale: (canvas) => (canvas.texts = []),
  clip: (canvas) => Object.assign(canvas, { paths: [[]], dots: [], words: [], fills: [] }),
  fill: (canvas) => canvas.fills?.push(canvas.getContext("2d").fillStyle),
  beginPath: (canvas) => canvas.paths?.push([]),
  lineTo: (canvas, x, y) => canvas.paths?.at(-1).push([x, y]),
  arc: (canvas, x, y) => canvas.dots?.push([x, y]),
  fillText(canvas, text, x, y) {
    canvas.words?.push(text);
    canvas.texts?.push({ text, x, y, width: canvas.getContext("2d").measureText(text).width });
  },
};
for (const [name, hook] of Object.entries(hooks)) {
  const real = pen[name];
  pen[name] = function (...given) {
    hook(this.canvas, ...given);
    return real.apply(this, given);
  };
}"""


class Pixels:
    """A canvas as it is now. Frame 0 is its main axes, and the others its insets, as drawn.

    Colours are named as in palette.json. `downwards` is for a plot whose y is meant to run down.
    """

    def __init__(self, canvas, frame=0, downwards=False):
        address, self.frames, self.ratio = canvas.evaluate(READ)
        self.image = imread(io.BytesIO(base64.b64decode(address.split(",")[1])))
        self.frame = self.frames[frame]
        self.across = sorted(self.frame["across"])
        self.up = sorted(self.frame["up"], reverse=downwards)

    def place(self, x, y):
        """CSS pixels from the canvas's top left corner, as `click(position=...)` takes them."""
        rightwards = (x - self.across[0]) / (self.across[1] - self.across[0])
        upwards = (y - self.up[0]) / (self.up[1] - self.up[0])
        assert 0 <= rightwards <= 1, f"x = {x} is outside {self.across}"
        assert 0 <= upwards <= 1, f"y = {y} is outside {self.up}"
        return (
            self.frame["left"] + rightwards * self.frame["width"],
            self.frame["top"] + (1 - upwards) * self.frame["height"],
        )

    def around(self, x, y, reach):
        """A row of red, green, blue and opacity, from 0 to 1, for each pixel within reach."""
        column, row = (int(self.ratio * length) for length in self.place(x, y))
        reach = round(self.ratio * reach)
        rows = slice(max(0, row - reach), row + reach + 1)
        columns = slice(max(0, column - reach), column + reach + 1)
        return self.image[rows, columns].reshape(-1, 4)

    def rgba(self, x, y):
        """The pixel at a point. Where nothing is drawn, its opacity is 0."""
        return self.around(x, y, 0)[0]

    def hue(self, x, y):
        """The name of the colour at a point, however faint. None if it is blank or has no name."""
        return next((name for name in RGB if _matches(self.around(x, y, 0), name, 0.04)), None)

    def shows(self, name, x, y, reach=2):
        """For each point, whether that colour is drawn within `reach` CSS pixels of it."""
        points = np.broadcast(np.ravel(x), np.ravel(y))
        return np.array([_matches(self.around(*point, reach), name, 0.3) for point in points])


def _matches(pixels, name, opacity):
    alike = abs(pixels[:, :3] - RGB[name]).max(axis=1) < 0.15
    return bool((alike & (pixels[:, 3] >= opacity)).any())
