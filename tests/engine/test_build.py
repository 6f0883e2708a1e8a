"""The build lab has the same networks and scores in JavaScript and in Python."""

import re

import numpy as np
import pytest

import nnchap
from nnchap.labs import BuildLab
from nnchap.labs.build import TARGETS

from ..helpers import close
from .node import JavaScriptError, js, link, network

X = np.linspace(-2, 2, 801)
RAMP = {"hinges": [[-1, 0], [0, 1]], "end": 1}
BUMP = {"hinges": [[-1, 0], [0, 1], [1, 0]], "end": 0, "target": "bump"}
KNOTS = [-2, -1.75, -1.3, -0.9, -0.45, 0, 0.45, 0.85, 1.35, 1.8]
HEIGHTS = [0.2, 1.3, 0.3, -0.05, -1.45, 0.5, 0.6, 1, -1.25, -0.4]
WAVE = {"hinges": np.c_[KNOTS, HEIGHTS].tolist(), "end": -0.2, "target": "wave"}
SPIKE = {"hinges": [[0.006, 1], [0.0004, -2], [-0.006, 1], [-1, 0]], "end": 1}  # off the grid
WIDEST = {"hinges": [[j / 8 - 2, (-1) ** j] for j in range(32)], "target": "wave"}


def opened(settings):
    return js("openBuild", link("build", settings))


@pytest.mark.parametrize("settings", [{}, {"hinges": []}, BUMP, WAVE, SPIKE, WIDEST])
def test_the_network_and_its_score_agree(settings):
    page, lab = opened(settings), BuildLab(**settings)
    knots, heights = np.transpose([*sorted(lab.hinges), [2, lab.end]])
    for net in network(page["net"]), lab.network:
        close(net(X), np.interp(X, knots, heights), 1e-9)
        close(net.theta, lab.network.theta, 1e-9)
    close(page["miss"]["size"], lab.worst_error, 1e-9)
    at = np.array([page["miss"]["x"]])
    close(abs(lab.network(at) - TARGETS[lab.target](at))[0], lab.worst_error, 1e-9)


def test_a_narrow_spike_cannot_hide_from_the_score():
    close(BuildLab(**SPIKE).worst_error, 3, 1e-9)


def test_the_wave_is_the_chapters():
    x, y = nnchap.wave()
    close(TARGETS["wave"](x), y, 1e-12)


@pytest.mark.parametrize("built", [RAMP, BUMP, WAVE, WIDEST])
@pytest.mark.parametrize(
    "rival",
    [
        {"compare": "dots"},
        {"compare": "trained"},
        {"compare": "trained", "method": "lm", "seed": 4},
    ],
)
def test_the_rival_and_its_score_agree(built, rival):
    page, lab = opened(built | rival), BuildLab(**built, **rival)
    assert len(lab.rival.biases[0]) == len(lab.hinges)
    close(network(page["rival"])(X), lab.rival(X), 1e-6)
    fine = np.linspace(-2, 2, 4001)
    worst = np.max(abs(lab.rival(fine) - TARGETS[lab.target](fine)))
    shown = float(re.search(r"\(blue\)\D*(\S*\d)", page["text"])[1].replace("−", "-"))
    assert shown == pytest.approx(worst, rel=5e-3, abs=1e-6)


def test_the_bound_is_the_chapters_and_needs_a_smooth_target():
    assert "0.467, under its bound of 0.572." in opened(WAVE | {"compare": "dots"})["text"]
    assert "does not apply" in opened(BUMP | {"compare": "dots"})["text"]


def test_with_no_neuron_there_is_no_rival():
    settings = {"hinges": [], "compare": "trained"}
    assert BuildLab(**settings).rival is None
    assert "Add a neuron to compare" in opened(settings)["text"]


@pytest.mark.parametrize(
    ("challenge", "settings", "solved"),
    [
        ("ramp", RAMP, True),
        ("ramp", RAMP | {"end": 1.1}, True),
        ("ramp", RAMP | {"end": 1.11}, False),
        ("ramp", RAMP | {"hinges": [[-1, 0], [0, 1], [1, 1]]}, False),
        ("bump", BUMP, True),
        ("wave", BUMP, False),
        ("wave", WAVE, True),
    ],
)
def test_a_challenge_asks_for_its_target_its_error_and_its_width(challenge, settings, solved):
    assert opened(settings | {"challenge": challenge}).get("solved", False) == solved


def test_in_python_a_challenge_chooses_its_target():
    assert BuildLab(challenge="wave").target == "wave"


@pytest.mark.parametrize("hinges", [[[0, 1], [0, -1]], [[2, 0]]])
def test_hinges_that_share_a_knot_are_refused(hinges):
    with pytest.raises(JavaScriptError, match="a knot of its own"):
        opened({"hinges": hinges})
    with pytest.raises(ValueError, match="Move them apart"):
        _ = BuildLab(hinges=hinges).network


@pytest.mark.parametrize(
    ("settings", "title"),
    [({"hinges": []}, "0 neurons: worst error 0.5"), (WAVE, "10 neurons: worst error 0.208")],
)
def test_the_still_picture_gives_the_score(settings, title):
    assert BuildLab(**settings, compare="dots")._still().axes[0].get_title() == title
