"""The page shows Python's numbers, and words that suit them. tests/engine covers more settings."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import CurveLab, NeuronLab, OverfitLab, XorLab

from ..engine.node import agree
from ..helpers import SECTIONS, close, run, solutions

AND = {"w1": 2, "w2": 2, "b": -3}
SWINGING = {"points": [[0.49, 0.49, 0]]}
SOARING = {"activation": "sigmoid", "learning_rate": 0.5}  # the loss soars, and comes back
NOISY = {"noise": 0.5, "every": 4, "method": "lm"}
NEAR = {"challenge": "fewest", "method": "lm", "width": 5, "steps": 20}  # an error under 0.02
PENALTY = {"challenge": "penalty"}
BUMP = {"challenge": "bump", "target": "bump", "weights": "learned", "width": 6}

# Settings, and a pattern that the result then has.
RESULTS = {
    "neuron": [
        (AND | {"gate": "and"}, "AND: 4 of 4"),
        (AND | {"gate": "or"}, "OR: 2 of 4"),
        (AND | {"gate": "xor"}, "XOR: 1 of 4"),
        ({"w1": 2, "w2": 3, "b": -1, "gate": "and"}, r"0\.269.*0\.881.*0\.731.*0\.982"),
    ],
    "xor": [({"seed": 7}, "stalled.*another seed or more width"), (SWINGING, "overshoot")],
    "curve": [
        (NOISY | {"steps": 500}, r"2\d\d of 500 steps \(then no step helped\)"),
        (NEAR, r"5 neurons, 20 steps\."),
        (SOARING, "overshoot"),
    ],
}
# Settings, words that the challenge then has, and words that it has not.
VERDICTS = {
    "curve": [
        (NEAR | NOISY, "does not count: set Noise to 0, and train on every point.", "Solved"),
        (NEAR, "More steps may do it", "Solved"),
        (NEAR | {"noise": 0.05}, "does not count: set Noise to 0.", "More steps"),
        (NEAR | {"steps": 200}, "Solved", "More steps"),
    ],
    "overfit": [
        (PENALTY | {"decay": 0.003}, "try more", "Solved"),
        (PENALTY | {"decay": 0.015}, "try less", "Solved"),
        (PENALTY | {"decay": 0.005}, "Solved", "try"),
        (PENALTY | {"decay": 0.05, "method": "gd"}, "not count: choose Levenberg–Marq", "Solved"),
        (PENALTY | {"decay": 0.005, "step": 3}, "not count: drag the stop to the end", "Solved"),
    ],
    "surface": [
        (BUMP, "Solved", "fewer"),
        (BUMP | {"weights": "fixed"}, "", "Solved"),
        (BUMP | {"width": 12}, "with fewer?", "Solved"),
        (BUMP | {"target": "slanted"}, "Only the bump counts.", "Solved"),
    ],
}
# The first of each is the lab as the book opens it.
FITS = {
    XorLab: [
        {},
        {"data": "moons", "width": 3, "points": [[0.1, 0.2, 1]], "step": 777},
        SWINGING | {"step": 10_000},  # before the swings, whose end is decided by rounding
    ],
    CurveLab: [
        {},
        {"target": "spike", "method": "lm", "width": 4, "noise": 0.2, "every": 8},
    ],
    OverfitLab: [
        {},
        {"decay": 0.005},
        {"decay": 0.05, "method": "gd"},
        {"decay": 0.005, "step": 3},
    ],
}
WORKED = [
    call
    for path in SECTIONS
    for code in solutions(path)
    for call in re.findall(r"^lab = (\w+\(.*?\))$", code, re.MULTILINE | re.DOTALL)
    if "challenge=" in call
]


@pytest.mark.parametrize("kind", RESULTS)
def test_the_result_suits_the_run(reader, kind):
    lab = reader.lab(kind)
    for settings, pattern in RESULTS[kind]:
        expect(lab.set(**settings).status).to_contain_text(re.compile(pattern))


@pytest.mark.parametrize("kind", VERDICTS)
def test_a_challenges_verdict_suits_the_run(reader, kind):
    lab = reader.lab(kind)
    for settings, said, unsaid in VERDICTS[kind]:
        expect(lab.set(**settings).goal).to_contain_text(said)
        expect(lab.goal).not_to_contain_text(unsaid)
        assert (lab.goal.get_attribute("data-solved") == "true") == (said == "Solved")


@pytest.mark.parametrize("solution", WORKED)
def test_a_challenge_is_met_by_its_worked_solution_and_not_before(reader, solution):
    widget = run(f"from nnchap.labs import *\nlab = {solution}")["lab"]
    lab = reader.lab(widget.KIND)
    if lab.settings["challenge"] != widget.challenge:  # the build lab opens on its first
        lab.challenge(widget.challenge)
    expect(lab.wait().goal).to_be_visible()
    expect(lab.goal).not_to_contain_text("Solved")
    expect(lab.set(**widget._state()).goal).to_contain_text("Solved")


@pytest.mark.parametrize("widget", FITS)
def test_the_page_shows_and_copies_pythons_fit(reader, widget):
    lab = reader.lab(widget.KIND)
    for settings in FITS[widget]:
        twin = widget(**settings)
        if settings:
            lab.set(**settings)
        assert lab.mse == pytest.approx(twin.fit.mse, rel=1e-7)
        agree(lab.python().fit.network, twin.fit)
        if "step" not in settings:  # the worker sends the network of the last step
            agree(lab.network(), twin.fit)
        if "target" in settings:
            shown = lab.status.inner_text().split(" on held-out")[0].split()[-1].replace("−", "-")
            assert float(shown) == pytest.approx(twin.held_out_mse, rel=0.01)
        if "decay" in settings:
            expect(lab.status).to_contain_text(f"held-out error {twin.held_out_mse:.3}.")


def test_page_and_python_give_one_verdict_on_xor(reader):
    lab = reader.lab("xor")
    for settings in [{"data": "rings"}, {"seed": 7}, {"points": [[0, 0, 1]], "width": 3}]:
        status, verdict = lab.set(**settings).status.inner_text(), str(XorLab(**settings).fit)
        assert re.search(r"\d+ of \d+(?= classified)", verdict)[0] in status
        for word in ["stalled", "overlap"]:
            assert (word in status) == (word in verdict)
    swinging = XorLab(**SWINGING).fit
    assert "overshoot" in str(swinging)
    assert not swinging.stalled
    assert "overshoot" in str(CurveLab(**SOARING).fit)


def test_the_noise_floor_is_that_of_the_points_on_show(reader):
    lab = reader.lab("curve").set(**NOISY)
    _, y = nnchap.wave()
    seen, fresh = (0.5 * y.std() * nnchap.Stream(0).normal(400).reshape(2, -1)) ** 2
    floors = seen[::4].mean(), np.delete(fresh, np.s_[::4]).mean()
    expect(lab.status).to_contain_text("noise alone gives {:.3} and {:.3}".format(*floors))
    expect(lab.more().field("Noise")).to_have_accessible_description("× the sd of y")


def test_the_depth_lab_counts_the_pieces(reader):
    lab = reader.lab("depth")
    for settings in [{"depth": 5}, {"weights": "trained", "depth": 6, "width": 4, "seed": 9}]:
        twin = lab.set(**settings).python()
        assert lab.mse == pytest.approx(twin.fit.mse, rel=1e-6, abs=1e-12)
        for network in twin.network, twin.shallow:
            assert f" {nnchap.count_pieces(network)} " in lab.status.inner_text()


def test_the_neuron_lab_shows_and_copies_its_neuron(reader):
    settings = {"w1": -1.5, "w2": 0.25, "b": 2, "activation": "tanh"}
    lab, network = reader.lab("neuron").set(**settings), NeuronLab(**settings).network
    expect(lab.root).to_contain_text("a = tanh(−1.5 x₁ + 0.25 x₂ + 2)")
    expect(lab.status).to_contain_text(f"a = {network([1, 1])[0]:.3}")
    X, _ = nnchap.xor()
    close(lab.python().network(X), network(X))
