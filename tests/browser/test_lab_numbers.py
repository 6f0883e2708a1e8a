"""The bundled page shows Python's numbers. tests/engine covers the settings in breadth."""

import pytest
from playwright.sync_api import expect

import nnchap
from nnchap.labs import CurveLab, DepthLab, NeuronLab, XorLab

from ..engine.node import agree
from ..helpers import close, run


def test_fresh_labs_are_the_recipes(reader):
    for kind, fit in [("xor", nnchap.fit_xor()), ("curve", nnchap.fit_curve(*nnchap.wave()))]:
        lab = reader.lab(kind)
        assert lab.mse == pytest.approx(fit.mse, rel=1e-6)
        # The network is that of the last worker to report, so this lab trains again, alone.
        expect(lab.page.locator("[data-status=training]")).to_have_count(0)
        agree(lab.set(width=1).set().network(), fit)


def test_the_xor_lab_shows_and_copies_the_chosen_step(reader):
    settings = {"data": "moons", "width": 3, "points": [[0.1, 0.2, 1]], "step": 777}
    lab, fit = reader.lab("xor").set(**settings), XorLab(**settings).fit
    assert lab.mse == pytest.approx(fit.mse, rel=1e-6)
    agree(run(lab.copy("Copy as Python"))["fit"].network, fit)


@pytest.mark.weekly
@pytest.mark.parametrize("held_out", [{"noise": 0.3}, {"every": 3}, {"noise": 0.2, "every": 8}])
def test_the_curve_lab_shows_the_held_out_error(reader, held_out):
    settings = {"target": "spike", "method": "lm", "width": 4, **held_out}
    lab, widget = reader.lab("curve").set(**settings), CurveLab(**settings)
    assert lab.mse == pytest.approx(widget.fit.mse, rel=1e-6)
    shown = lab.status.inner_text().split(" on held-out")[0].split()[-1].replace("−", "-")
    assert float(shown) == pytest.approx(widget.held_out_mse, rel=0.01)
    agree(run(lab.copy("Copy as Python"))["fit"].network, widget.fit)


@pytest.mark.parametrize(
    "settings", [{"depth": 5}, {"weights": "trained", "depth": 6, "width": 4, "seed": 9}]
)
def test_the_depth_lab_counts_the_pieces(reader, settings):
    lab, widget = reader.lab("depth").set(**settings), DepthLab(**settings)
    assert lab.mse == pytest.approx(widget.fit.mse, rel=1e-6, abs=1e-12)
    status = lab.status.inner_text()
    names = run(lab.copy("Copy as Python"))
    for name, network in [("deep", widget.network), ("shallow", widget.shallow)]:
        close(names[name](widget.fit.X), network(widget.fit.X))
        assert f" {nnchap.count_pieces(network)} " in status


def test_the_neuron_lab_shows_and_copies_its_neuron(reader):
    settings = {"w1": -1.5, "w2": 0.25, "b": 2, "activation": "tanh"}
    lab, network = reader.lab("neuron").set(**settings), NeuronLab(**settings).network
    expect(lab.root).to_contain_text("a = tanh(−1.5 x₁ + 0.25 x₂ + 2)")
    expect(lab.status).to_contain_text(f"a = {network([1, 1])[0]:.3}")
    X, _ = nnchap.xor()
    close(run(lab.copy("Copy as Python"))["network"](X), network(X))
