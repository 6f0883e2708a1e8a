"""The live picture of the network."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import CurveLab

from .pages import LAPTOP, PAGES, PHONE
from .pixels import WATCH, Pixels


def words(lab):
    return lab.diagram.get_by_role("listitem").all_text_contents()


def tiles(lab):
    """Each neuron's picture, in order."""
    canvas = lab.wait().diagram.locator("canvas")
    whole = Pixels(canvas)
    return whole, [Pixels(canvas, k) for k in range(1, len(whole.frames))]


def on_tile(tile, across, down):
    """A place in pixels, given as fractions of a tile."""
    frame = tile.frame
    return np.array([frame["left"], frame["top"]]) + frame["width"] * np.array([across, down])


def signs_along(whole, start, end):
    """The signs whose colours lie on a line that is given in pixels."""
    frame = whole.frame
    places = np.linspace(start, end, 12) - [frame["left"], frame["top"]]
    x, y = (places / [frame["width"], frame["height"]]).T
    colours = {1: "class1", -1: "class0"}
    return {sign for sign, name in colours.items() if whole.shows(name, x, 1 - y, reach=1).any()}


def test_edges_and_tiles_have_the_colours_of_pythons_weights_and_values(reader):
    whole, (*hidden, output) = tiles(reader.lab("xor", "#lab=xor&seed=4&v=1", **LAPTOP))
    network = nnchap.fit_xor(seed=4).network
    signs = np.sign(network.weights[1][0])
    assert set(signs) == {1, -1}
    for tile, sign in zip(hidden, signs, strict=True):
        start = on_tile(tile, 1, 0.5)
        along = on_tile(output, 0, 0.5) - start
        assert signs_along(whole, start + along / 10, start + along / 3) == {sign}

    cells = np.array([[-0.2, -0.2], [0.5, 0.5], [1.2, -0.2], [-0.2, 1], [1.25, 1]])
    values = [*network.hidden(cells).T, network(cells)]
    for tile, value in zip([*hidden, output], values, strict=True):
        colours = np.array([tile.rgba(*x) for x in cells])
        redder_than_blue = colours[:, 0] > colours[:, 2]
        assert list(redder_than_blue) == list(value > 0.5)


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_biases_stand_under_their_tiles_and_30_curves_can_be_read(reader, screen):
    lab = reader.lab("curve", prepare=lambda page: page.add_init_script(WATCH), **screen)
    whole, three = tiles(lab.set(width=3, steps=5))
    texts = lab.diagram.locator("canvas").evaluate("(c) => c.texts")
    written = [text for text in texts if text["text"].startswith("b")]
    names = ["b₁", "b₂", "b₃", "b"]
    biases = np.concatenate(CurveLab(width=3, steps=5).fit.network.biases)
    for text, tile, name, bias in zip(written, three, names, biases, strict=True):
        left, right = text["text"].replace("−", "-").split(" = ")
        assert (left, float(right)) == (name, pytest.approx(bias, rel=0.005))
        centre, half = np.array([text["x"], text["y"]]), np.array([text["width"] / 2, 6])
        assert np.all(centre - half >= 0)
        assert np.all(centre + half <= np.array(whole.image.shape[1::-1]) / whole.ratio + 0.5)
        assert np.all(abs(centre - on_tile(tile, 0.5, 1)) <= [half[0], 10])
        for other in three:
            assert np.any(abs(centre - on_tile(other, 0.5, 0.5)) >= half + other.frame["width"] / 2)

    whole, (*hidden, _) = tiles(lab.set(width=30, steps=5))
    network = CurveLab(width=30, steps=5).fit.network
    x = np.linspace(*hidden[0].across, 9)[2:-2]
    curves, weights = network.hidden(x[:, None]).T, network.weights[1][0]
    for tile, curve, weight in zip(hidden, curves, weights, strict=True):
        assert tile.frame["width"] >= 22
        for point in zip(x, curve, strict=True):
            assert tile.around(*point, 1)[:, :3].min() < 0.5  # ink, on white paper
        under = [on_tile(tile, across, 1) + np.array([0, 3.5]) for across in (0.2, 0.8)]
        assert signs_along(whole, *under) == {np.sign(weight)}


@pytest.mark.parametrize("kind", [kind for kind in PAGES if kind != "table"])
def test_picking_a_neuron_picks_out_its_part(reader, kind):
    lab = reader.lab(kind)
    fit = 1 if kind == "overfit" else 0  # that lab leads with its errors
    plain = lab.picture(fit)
    assert lab.pick(3).picture(fit) != plain
    assert lab.diagram.locator(".nn-caption").inner_text() in words(lab)
    lab.page.keyboard.press("Escape")
    assert lab.picture(fit) == plain


def test_a_tap_or_the_mouse_picks_a_neuron(reader):
    lab = reader.lab("xor", **PHONE)
    canvas, caption = lab.diagram.locator("canvas"), lab.diagram.locator(".nn-caption")
    plain = [lab.picture(k) for k in (0, 1)]
    lab.page.touchscreen.tap(*lab.spot(0.47, 0.75, canvas))
    expect(caption).to_contain_text("h₂ = sigmoid(")
    assert all(lab.picture(k) != plain[k] for k in (0, 1))

    lab = reader.lab("xor")
    lab.page.mouse.move(*lab.spot(0.47, 0.25, lab.diagram.locator("canvas")))
    expect(lab.diagram.locator(".nn-caption")).to_contain_text("h₁ = sigmoid(")


def test_the_diagram_follows_the_step_slider_with_pythons_weights(reader):
    lab, seen = reader.lab("xor"), set()
    for step in [0, 700, 20_000]:
        network = nnchap.fit_xor(steps=step).network
        line = words(lab.set(step=step))[0].replace("− ", "-").replace("−", "-")
        numbers = [float(n) for n in re.findall(r"-?[0-9]+\.?[0-9]*", line)]
        expected = [*network.weights[0][0], network.biases[0][0], network.weights[1][0, 0]]
        assert numbers == pytest.approx(expected, rel=0.03)
        seen.add(lab.diagram.locator("canvas").evaluate("(c) => c.toDataURL()"))
    assert len(seen) == 3


def test_128_neurons_are_summarised_with_none_left_out(reader):
    lab = reader.lab("curve", **PHONE).set(width=128, steps=5)
    plain = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
    runs = [re.match(r"h(\d+) to h(\d+)", line.translate(plain)) for line in words(lab)[:-1]]
    assert 5 <= len(runs) <= 10
    assert [j for run in runs for j in range(int(run[1]), int(run[2]) + 1)] == list(range(1, 129))
