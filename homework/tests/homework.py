"""The homework's source, with a class's numbers and a student's slips."""

import re
import runpy

from tests.helpers import ROOT, read

NAME = "nnchap-homework.ipynb"
SOURCE = ROOT / "homework/source/homework" / NAME
NUMBERS = runpy.run_path(ROOT / "homework/class_numbers.py")
SCOPED = runpy.run_path(ROOT / "homework/marking/parts.py")["scoped"]
SEED = NUMBERS["CLASS_SEED"]
GIVEN = NUMBERS["draw"](SEED)
LAST_YEAR = SEED - 1 if SEED else 1
POINTS = {
    cell.id.removesuffix("-test"): cell.metadata.nbgrader.points
    for cell in read(SOURCE).cells
    if cell.id.endswith("-test")
}

# Each slip: the problem, a change to its worked answer, and the marks that are left.
SLIPS = {
    "bias not converted": ("units", r"\Z", "\nraw_neuron = [*raw_neuron[:2], GIVEN.units_b]", 1),
    "one edge": ("band", r"\Z", "\nneurons = [neurons[0], [0, 0, 0, 0]]", 1),
    "timid": (
        "band",
        r"\Z",
        "\nneurons = np.multiply(neurons, [1, 1, 1, 0.1]); output_bias /= 10",
        2,
    ),
    "no weights": ("band", r"\Z", "\nneurons = np.zeros((2, 4))", 0),
    "one sign": ("backward", r"\Z", "\ndE_dW2 = np.negative(dE_dW2)", 2.5),
    "unfinished": ("backward", r"dE_dW1 = GIVEN.*", "", 1.5),
    "zeros": ("backward", r"\Z", "\ny_hat, dE_dW2, dE_dW1 = 999, [0, 0], [[0, 0], [0, 0]]", 0),
    "one knot": ("spline", r"\Z", "\nknots = [*knots[1:], 99]", 2.67),
    "one slope": ("spline", r"\Z", "\nslopes = np.add(slopes, [0, 0, 0, 1])", 2.5),
    "no decay": ("leaky", r" \+ GIVEN.leaky_decay \* W2", "", 3),
    "last step": ("stopping", r"\Z", "\nsteps, errors = 20, GIVEN.stopping_errors[-1]", 1),
    "no logarithm": ("linear", r"np.log", "", 1),
    "line sees all": ("linear", r"columns\[~out\], y\[~out\]", "columns, y", 0),
    "network sees all": ("network", r"X\[~out\], y\[~out\]", "X, y", 0),
}


def cells(given, slips=()):
    """The text of each cell of the source, with these numbers and these slips."""
    text = {cell.id: cell.source for cell in read(SOURCE).cells}
    for slip in slips:
        name, old, new, _ = SLIPS[slip]
        text[f"{name}-answer"], count = re.subn(old, new, text[f"{name}-answer"])
        assert count == 1
    return {name: SCOPED(NUMBERS["fill"](source, given)) for name, source in text.items()}
