"""The surface lab, in the built book."""

import numpy as np
import pytest
from playwright.sync_api import expect

from nnchap.labs import SurfaceLab
from nnchap.labs.surface import TARGETS

from .pixels import Pixels

SIDE = np.linspace(-1.8, 1.8, 12)
POINTS = np.array([[x1, x2] for x1 in SIDE for x2 in SIDE])


def assert_map_shows(lab, title, heights):
    """Orange is above 0 and blue below, and a height of 2 is opaque. Lines hide a few points."""
    picture = Pixels(lab.root.get_by_role("img", name=title, exact=True))
    signs = np.array([{"class1": 1, "class0": -1}.get(picture.hue(*p), 0) for p in POINTS])
    opacities = np.array([picture.rgba(*p)[3] for p in POINTS])
    right = abs(2 * signs * opacities - np.clip(heights, -2, 2)) < 0.1
    assert right.mean() > 0.8, title
    return picture


def test_the_maps_show_what_python_computes(reader):
    lab = reader.lab("surface")
    wanted = TARGETS["slanted"](*POINTS.T)
    for weights in ["learned", "fixed"]:
        lab.set(weights=weights, width=3)
        net = SurfaceLab(weights=weights, width=3).network
        assert_map_shows(lab, "Target", wanted)
        assert_map_shows(lab, "Network", net(POINTS))
        assert_map_shows(lab, "Error", net(POINTS) - wanted)

    expect(lab.pick(4).root).to_contain_text("Ridge of h₂")
    ridge = net.hidden(POINTS)[:, 1] * net.weights[1][0, 1]
    picture = assert_map_shows(lab, "Network", ridge - ridge.mean())
    w, b = net.weights[0][1], net.biases[0][1]
    on_the_line = -b * w + np.outer([-0.5, 0, 0.5], [-w[1], w[0]])  # w has length 1
    assert picture.shows("other", *on_the_line.T).all()


def test_switching_to_learned_plays_from_the_fixed_network_and_the_slider_scrubs(reader):
    lab = reader.lab("surface").set()
    fixed, learned = (SurfaceLab(weights=w).held_out_mse for w in ["fixed", "learned"])
    expect(lab.status).to_contain_text(f"fixed {fixed:.3g}, learned {learned:.3g}")
    assert lab.mse == pytest.approx(fixed)
    start = lab.picture(1)

    lab.press("Learned").press("Pause")
    lab.field("Training step").press("Home")
    assert lab.picture(1) == start
    for _ in range(3):
        lab.field("Training step").press("ArrowRight")
    assert lab.picture(1) != start
    assert lab.mse == pytest.approx(SurfaceLab(weights="learned", step=3).held_out_mse)
    assert lab.press("Fixed").picture(1) == start

    lab.field("Training step").press("End")
    expect(lab.button("Learned")).to_have_attribute("aria-pressed", "true")
    assert lab.wait().mse == pytest.approx(learned)
