"""The code that a notebook offers for a lab opens the same lab, and overwrites no other."""

import numpy as np

from nnchap import labs
from nnchap.labs._rules import RULES

from .node import js_each


def opened_by(code):
    """The lab that offered code shows. The code may bind no name but that of the lab's class."""
    *before, last = code.splitlines()
    names = {}
    exec("\n".join(before), names)
    lab = eval(last, names)
    assert set(names) == {"__builtins__", type(lab).__name__}
    return lab


def test_offered_code_opens_the_same_lab():
    originals = [
        *(getattr(labs, f"{kind.capitalize()}Lab")() for kind in RULES),
        labs.CurveLab(np.sin, parts=True, steps=3, noise=1e-7),
        labs.XorLab(neurons=[[1 / 3, 2, 3, 4]], output_bias=0, data="rings"),
        labs.BuildLab(hinges=[], challenge="wave"),
        labs.BuildLab(challenge="wave", target="ramp"),  # a challenge would choose the target
        labs.TableLab(table="penguins", width=3),
    ]
    cells = js_each("cell", [[lab.KIND, lab._state()] for lab in originals])
    for lab, code in zip(originals, cells, strict=True):
        assert opened_by(code)._state() == lab._state()
