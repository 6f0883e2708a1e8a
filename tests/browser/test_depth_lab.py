"""What the depth lab's pictures show, and what it says while it trains."""

import re

import numpy as np
from playwright.sync_api import expect

from nnchap import sawtooth
from nnchap.labs import DepthLab

from .pages import LAPTOP
from .pixels import Pixels

X = np.linspace(0.02, 0.98, 25)

# Holds back the page's requests for more training, so that a test can look at an unfinished run.
HOLD = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (tasks) {
    if (tasks) return post.call(this, tasks);
    window.resume = () => post.call(this, null);
  };
  window.release = () => {
    Worker.prototype.postMessage = post;
    resume();
  };
}"""


def picture(lab, name):
    return Pixels(lab.root.get_by_role("img", name=name, exact=True))


def test_the_pictures_are_pythons_by_hand_and_trained(reader):
    lab, twin = reader.lab("depth", **LAPTOP).set(depth=3), DepthLab(depth=3)
    deep, shallow = picture(lab, "Deep network"), picture(lab, "Shallow network")
    assert deep.shows("network", X, twin.network(X)).all()
    assert not deep.shows("network", [1 / 8, 2 / 8], [0, 1]).any()  # under a peak, over a trough

    # The shallow network traces six pieces of eight, and then leaves the target behind.
    traced = X[X < 6 / 8]
    assert shallow.shows("network", traced, twin.shallow(traced)).all()
    assert shallow.shows("target", 7 / 8, 1).all()
    assert not shallow.shows("network", 7 / 8, 1).any()

    for layer in 1, 2, 3:
        fold = picture(lab, f"Layer {layer}")
        assert fold.shows("class0", X, sawtooth(layer)(X)).all()
        peaks = np.arange(1, 2**layer, 2) / 2**layer
        assert not fold.shows("class0", peaks, 0).any()
    expect(lab.root.get_by_role("img", name="Layer 4", exact=True)).to_have_count(0)

    settings = {"weights": "trained", "depth": 3, "width": 3, "seed": 9}
    lab, twin = lab.set(**settings), DepthLab(**settings)
    networks = {"Deep network": twin.network, "Shallow network": twin.shallow}
    assert abs(twin.network(X) - twin.shallow(X)).max() > 0.2  # so that a swap would show
    for name, network in networks.items():
        assert picture(lab, name).shows("network", X, network(X)).all()

    fine = np.linspace(0, 1, 1025)[:, None]
    for layer in 1, 2, 3:
        tile, h = picture(lab, f"Layer {layer}"), twin.network.hidden(fine, layer)
        for neuron in (h / h.max()).T:
            assert tile.shows("class0", fine[32::64], neuron[32::64]).all()


def test_training_shows_its_progress_and_keeps_its_verdict_to_the_end(reader):
    lab = reader.lab("depth")
    lab.page.evaluate(HOLD)
    lab.set("training", weights="trained", depth=7, width=6, challenge="tenfold")
    progress = re.compile(r"^Training… Deep: step \d+ of 40\. Shallow: step \d+ of 40\.$")
    expect(lab.status).to_have_text(progress)
    expect(lab.goal).not_to_contain_text("by hand count")

    while lab.page.evaluate("sent.at(-1)") < 3:
        reports = lab.page.evaluate("() => { resume(); return sent.length }")
        lab.page.wait_for_function("(reports) => sent.length > reports", arg=reports)
    step = lab.page.evaluate("sent.at(-1)") - 1
    expect(lab.status).to_contain_text(f"Deep: step {step} of 40.")

    lab.page.evaluate("release()")
    expect(lab.wait().status).to_contain_text("Neither network found the 128-piece sawtooth.")
    expect(lab.goal).to_contain_text("by hand count")
