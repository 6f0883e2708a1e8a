"""What the neuron lab's picture shows, and how a finger moves its line."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import NeuronLab

from .pages import PHONE

# No mirror or quarter turn of the plot leaves this neuron's picture as it was.
WEIGHTS = {"w1": 3, "w2": -5, "b": 0.5}
PLACES = np.array([(x1, x2) for x1 in (-0.3, 0.4, 1.3) for x2 in (-0.3, 0.65, 1.3)])
# The output at z = 0, which is drawn clear, and how far from it the colour is full.
SCALES = {"sigmoid": (0.5, 0.5), "tanh": (0, 1), "relu": (0, 4), "identity": (0, 4)}
FULL = 0.55  # the opacity of a full colour


def test_the_picture_shows_pythons_neuron(reader):
    lab = reader.lab("neuron")
    for activation, (middle, reach) in SCALES.items():
        settings = WEIGHTS | {"activation": activation}
        plane = lab.set(**settings).pixels()
        for place, a in zip(PLACES, NeuronLab(**settings).network(PLACES), strict=True):
            strength = min(1, abs(a - middle) / reach)
            assert plane.rgba(*place)[3] == pytest.approx(FULL * strength, abs=0.03)
            if strength > 0.2:
                assert plane.hue(*place) == ("class1" if a > middle else "class0")

        key = lab.pixels(frame=1)
        assert key.hue(0.5, 0.95) == "class1"
        assert key.hue(0.5, 0.03) == (None if activation == "relu" else "class0")

    # The line is where the sum is zero, and the points have their classes.
    plane = lab.set(**WEIGHTS, gate="xor").pixels()
    x1 = np.linspace(-0.3, 1.3, 40)
    x2 = -(WEIGHTS["w1"] * x1 + WEIGHTS["b"]) / WEIGHTS["w2"]
    inked = [plane.around(*point, 1)[:, 3].max() > 0.9 for point in zip(x1, x2, strict=True)]
    assert np.mean(inked) > 0.5  # it is dashed

    for corner, label in zip(*nnchap.xor(), strict=True):
        assert plane.hue(*corner) == f"class{label:.0f}"
        assert plane.rgba(*corner)[3] == 1  # a marker, and not the map's tint


def test_a_finger_slides_and_turns_the_boundary(reader):
    lab = reader.lab("neuron", **PHONE).set(w1=2, w2=0, b=-1, gate="and")
    lab.touch(lab.at(0.5, 0.5), lab.at(0.8, 0.5))
    assert lab.field("Weight w2").input_value() == "0"
    assert float(lab.field("Bias b").input_value()) == pytest.approx(-1.6, abs=0.02)
    lab.touch(lab.at(0.8, 1), lab.at(0.3, 1))
    assert float(lab.field("Weight w2").input_value()) > 0.5


def test_a_line_off_the_plot_can_be_brought_back(reader):
    lab = reader.lab("neuron").set(w1=1, w2=1, b=20)
    expect(lab.status).to_contain_text("off the plot")
    expect(lab.press("Centre the line").field("Bias b")).to_have_value("-1")
    expect(lab.status).not_to_contain_text("off the plot")


def test_no_scene_that_asks_for_a_gate_opens_solved_and_the_menu_changes_the_gate(reader):
    lab = reader.lab("neuron")
    for gate in ["AND", "OR", "XOR"]:
        expect(lab.scene(gate).status).to_contain_text(re.compile("[0-3] of 4"))
    expect(lab.choose("Points", "AND").status).to_contain_text("AND: ")
