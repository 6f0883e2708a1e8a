"""The XOR lab by hand: its points, its weights, and one point's way through the network."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.backprop import backward, forward
from nnchap.labs import XorLab
from nnchap.training import gradient_descent

from ..engine.node import agree
from ..engine.paper import answers
from ..helpers import close
from .pages import LAPTOP, PHONE


def points(lab):
    return [[float(n) for n in row.split(",")] for row in lab.settings["points"].split(";") if row]


def sums(lab):
    """The answers of Follow's sums, each of which must work on paper."""
    return [float(n) for n in answers(lab.wait().root.locator(".nn-sums > *").all_inner_texts())]


def colours(values):
    return ["class1" if value > 0.5 else "class0" for value in values]


def test_both_pictures_show_pythons_classes_and_hidden_values(reader):
    lab = reader.lab("xor")
    cells = np.array([[-0.1, -0.3], [-0.3, 1.3], [0.5, 0.5], [1.3, -0.1], [1.3, 1.1], [0.1, -0.1]])
    corners = np.array([[-0.2, -0.2], [1.2, -0.2], [-0.2, 1.25], [1.2, 1.25]])
    for seed in [1, 2]:
        fit = nnchap.fit_xor(seed=seed)
        inputs, hidden = lab.set(seed=seed).pixels(0), lab.pixels(1)
        assert [inputs.hue(*x) for x in cells] == colours(fit.network(cells))
        assert [inputs.hue(*x) for x in fit.X] == colours(fit.y)

        places = fit.network.hidden(fit.X)
        assert [hidden.hue(*h) for h in places] == colours(fit.y)
        assert all(hidden.rgba(*h)[3] == 1 for h in places)  # a marker, and not only the tint
        z = corners @ fit.network.weights[1][0] + fit.network.biases[1][0]
        assert [hidden.hue(*h) for h in corners] == colours(z > 0)

    # Part of the way through training, the bent sheet is still broad.
    network, hidden = nnchap.fit_xor(steps=700).network, lab.set(step=700).pixels(1)
    crossings = np.array([[x1, x2] for x1 in [-0.4, 0.4, 1.4] for x2 in [-0.4, 0.6, 1.4]])
    for place, colour in zip(network.hidden(crossings), colours(network(crossings)), strict=True):
        assert hidden.shows(colour, *place).all()


def test_a_picked_neuron_is_named_and_is_not_drawn_in_a_classs_colour(reader):
    lab = reader.lab("xor")
    cells = np.array([[-0.1, -0.3], [0.5, 0.5], [1.3, 1.1]])
    hidden = nnchap.fit_xor().network.hidden(cells)
    lab.pick(2)  # the inputs
    for name, values in zip(["h₁", "h₂"], hidden.T, strict=True):
        expect(lab.pick(1).caption).to_have_text(f"Input space, {name} in green")
        inputs = lab.pixels(0)
        assert [inputs.rgba(*x)[3] for x in cells] == pytest.approx(0.42 * values, abs=0.02)
        assert {inputs.hue(*x) for x in cells[values > 0.5]} == {"other"}
    lab.page.keyboard.press("Escape")
    expect(lab.caption).to_have_text("Input space")


def test_a_finger_adds_drags_and_removes_a_point(reader):
    lab = reader.lab("xor", **PHONE).choose("A tap adds", "triangle")
    lab.touch(lab.at(0.5, 0.5)).touch(lab.at(0.5, 1.25))
    close(points(lab), [[0.5, 0.5, 1], [0.5, 1.25, 1]], 0.02)
    lab.touch(lab.at(0.5, 0.5), lab.at(0.45, -0.1))
    close(points(lab), [[0.45, -0.1, 1], [0.5, 1.25, 1]], 0.03)
    lab.touch(lab.at(0.5, 1.25)).press("Remove point")
    close(points(lab), [[0.45, -0.1, 1]], 0.03)
    assert len(points(lab.press("Undo"))) == 2


def test_a_scroll_across_the_rings_moves_no_point_but_a_resting_finger_does(reader):
    lab = reader.lab("xor", **PHONE).set(data="rings", step=0).choose("A tap adds", "circle")
    path = lab.at(0.5, -0.2), lab.at(0.5, 0.1)
    assert (lab.touch(*path).settings["data"], points(lab)) == ("rings", [])
    close(points(lab.touch(*path, rest=400)), [[0.5, 0.1, 0]], 0.03)
    fit = XorLab(data="rings", step=0, points=points(lab), dropped=[18]).fit
    assert (len(fit.y), lab.mse) == (36, pytest.approx(fit.mse))
    close(lab.python().fit.X, fit.X)
    expect(lab.choose("Data", "xor").status).to_contain_text("of 5 points")


def test_the_keyboard_moves_and_removes_a_point(reader):
    lab = reader.lab("xor")
    for key in ["Space", "ArrowRight", "ArrowRight", "Space", "Delete"]:
        lab.canvas.press(key)
    assert (points(lab), lab.settings["dropped"]) == ([[0.1, 0, 0]], "0;1")


def test_xor_by_hand_and_then_training_onward(reader):
    lab = reader.lab("xor", **PHONE).challenge("by-hand")
    expect(lab.wait().status).to_contain_text("Your weights: 2 of 4")
    before = [lab.picture(k) for k in (0, 1)]
    changes = {"bias of h₁": -2.5, "bias of h₂": -7.5, "h₁ → ŷ": 8, "h₂ → ŷ": -8, "bias of ŷ": -4}
    for name, value in changes.items():
        lab.choose("Weight", name).wait().enter("Value", str(value))
    expect(lab.wait().status).to_contain_text("Solved")
    assert all(lab.picture(k) != before[k] for k in (0, 1))
    mine = nnchap.Network([[[5, 5], [5, 5]], [[8, -8]]], [[-2.5, -7.5], [-4]], "sigmoid", "sigmoid")
    close(lab.python().fit.network.theta, mine.theta)

    expect(lab.press("Train from here").status).to_contain_text("From your weights")
    lab.field("Training step").fill("200")
    expect(lab.wait().status).not_to_contain_text("Solved")
    trained, link = nnchap.fit_xor(init=mine), lab.copy("Copy link")
    assert reader.lab("xor", link[link.index("#") :]).mse == pytest.approx(trained.mse, rel=1e-6)
    agree(XorLab(neurons=[[5, 5, -2.5, 8], [5, 5, -7.5, -8]], output_bias=-4).fit.network, trained)


def test_trained_weights_do_not_pass_for_weights_set_by_hand_and_new_data_gets_a_hint(reader):
    lab = reader.lab("xor").set(challenge="by-hand").press("By hand").wait()
    lab.enter("Value", "-5.7")
    expect(lab.wait().status).to_have_text(re.compile("^Your weights: 4 of 4"))
    lab.challenge("by-hand").press("Settings").choose("Data", "rings")
    expect(lab.wait().status).to_contain_text("Press Play to train them on these points.")
    expect(lab.press("Play").status).to_contain_text("From your weights, step")


def test_tapping_an_edge_edits_that_weight_of_the_network_on_show(reader):
    lab = reader.lab("xor", **PHONE).set(step=900)
    lab.page.touchscreen.tap(*lab.spot(0.3, 0.75, lab.diagram.locator("canvas")))
    expect(lab.field("Weight")).to_have_value("x₂ → h₂")
    lab.wait().enter("Value", "-3")
    expected = nnchap.fit_xor(steps=900).network
    expected.weights[0][1, 1] = -3
    close(lab.python().fit.network.theta, expected.theta, 1e-7)


@pytest.mark.parametrize("width", [2, 8])
def test_a_followed_point_has_pythons_numbers(reader, width):
    lab = reader.lab("xor", **LAPTOP).set(step=0, width=width)
    lab.press("Follow a point").field("Point").select_option(index=1)
    network = nnchap.fit_xor(width, steps=0).network
    h = forward(network.layers, np.array([[0.0], [1.0]]))
    hidden, output = backward(network.layers, h, h[-1] - 1)

    assert sums(lab) == pytest.approx(np.concatenate(h[1:]).ravel(), rel=0.006)
    lab.press("2. Back")
    assert sums(lab) == pytest.approx(np.r_[output, hidden].ravel(), rel=0.006)
    gradient_descent(network, np.array([[0.0, 1.0]]), np.ones(1), steps=1, rate=0.5)
    lab.press("Present").press("3. Step").wait()
    assert lab.root.locator(".nn-controls").evaluate("(c) => c.scrollHeight <= c.clientHeight")
    lab.press("Apply the step").press("Exit")
    close(lab.python().fit.network.theta, network.theta, 1e-7)


def test_the_step_on_show_is_named_and_a_new_seed_trains_to_the_end(reader):
    lab = reader.lab("xor").set(step=132)
    expect(lab.status).to_contain_text("At step 132 of 20,000")
    assert lab.press("Another").wait().mse == pytest.approx(nnchap.fit_xor(seed=2).mse)
