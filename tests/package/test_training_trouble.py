"""Training trouble is explained and never hidden."""

import io
import sys

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm

import nnchap
from nnchap import Network
from nnchap import _progress as progress
from tools.refresh import execute

from ..helpers import close

X, _ = nnchap.xor()


@pytest.mark.parametrize("rate", [5, 1e300])
def test_divergence_names_the_step_and_the_rate(rate):
    with pytest.raises(ValueError, match=r"diverged at step \d+ with learning_rate=(5|1e\+300)\b"):
        nnchap.fit_curve(*nnchap.wave(), 30, learning_rate=rate)


def test_the_default_rate_serves_200_neurons_but_not_250():
    assert nnchap.fit_curve(*nnchap.wave(), 200).mse < 0.003
    with pytest.raises(ValueError, match="diverged"):
        nnchap.fit_curve(*nnchap.wave(), 250)


def test_a_fit_left_flat_by_dead_neurons_says_so():
    assert "flat: ReLU neurons have died" in str(nnchap.fit_deep(*nnchap.nile(), width=2))
    assert nnchap.fit_deep([0, 1, 2], [5, 5, 5]).notes == ()


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_default_deep_network_fits(seed):
    x, y = nnchap.wave()
    fit = nnchap.fit_deep(x, y, seed=seed)
    assert fit.mse < 0.1 * y.var()
    assert fit.notes == ()


def test_overlapping_classes_are_named_as_a_reason_for_errors():
    fit = nnchap.fit_classifier([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1])
    close(fit.predict([0, 1]), [1 / 3, 2 / 3], 1e-6)
    assert "classes may overlap" in str(fit)
    assert not fit.stalled


@pytest.mark.parametrize("seed", range(4))
def test_a_good_fit_to_overlapping_classes_has_not_stalled(seed):
    y = np.arange(100) % 2
    fit = nnchap.fit_classifier(np.random.default_rng(seed).normal(y + y, size=(2, 100)).T, y)
    assert "classes may overlap" in str(fit)
    assert not fit.stalled


@pytest.mark.parametrize("data", [nnchap.rings, nnchap.moons])
def test_too_few_neurons_for_separate_classes_is_a_stall(data):
    fit = nnchap.fit_classifier(*data(), width=2)
    assert fit.stalled
    assert "overlap" not in str(fit)


def test_overshooting_that_stops_short_of_divergence_is_noted():
    assert "loss rose" in str(nnchap.fit_curve(*nnchap.wave(), 30, learning_rate=5, steps=1))


def test_a_stall_is_visible_with_its_reason():
    stalled, early, solved = nnchap.fit_xor(seed=7), nnchap.fit_xor(steps=600), nnchap.fit_xor()
    assert (stalled.stalled, early.stalled, solved.stalled) == (True, False, False)
    assert "stalled with 2 of 4" in str(stalled)
    assert "another seed or more width" in str(stalled)
    assert "more steps" in str(early)
    assert "overlap" not in str(stalled) + str(early)
    assert solved.notes == ()


@pytest.mark.parametrize("level", [0, 0.5])
def test_equal_starting_weights_are_visible_with_their_reason(level):
    def start(inputs, *activations):
        shapes = [(3, inputs), (1, 3)]
        return Network(
            [np.full(s, level) for s in shapes],
            [np.full(s[0], level) for s in shapes],
            *activations,
        )

    for fit in [
        nnchap.fit_xor(steps=500, init=start(2, "sigmoid", "sigmoid")),
        nnchap.fit_curve(*nnchap.nile(), steps=50, init=start(1, "tanh")),
    ]:
        assert "equal weights" in str(fit)
        assert "3 of them act as 1" in str(fit)
        close(np.ptp(fit.network.hidden(fit.X), axis=1), 0 * fit.y)


@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [0, 1, 1, 1], [1, 1, 1, 1]])
def test_separable_classes_warn_and_still_classify(labels):
    with pytest.warns(UserWarning, match="separable.*not finite"):
        fit = nnchap.fit_neuron(X, labels)
    close(fit.predict(X), labels, 1e-6)
    assert "not finite" in str(fit)


def test_partly_separable_classes_warn_too():
    with pytest.warns(UserWarning, match="not finite"):
        fit = nnchap.fit_neuron([0, 0, 0, 1, 1], [0, 1, 1, 1, 1])
    close(fit.predict([0, 1]), [2 / 3, 1], 1e-6)


@pytest.mark.filterwarnings("error")
def test_classes_that_barely_overlap_do_not_warn():
    x, y = np.r_[np.arange(40), 1000], np.r_[[0] * 19, 1, 0, [1] * 20]
    fit = nnchap.fit_neuron(x, y)
    residual = y - fit.predict(x)
    close([residual.sum(), residual @ x], [0, 0], 1e-8)


@pytest.mark.parametrize("activation", ["identity", "sigmoid"])
def test_collinear_columns_give_the_right_fitted_values(activation):
    rng = np.random.default_rng(1)
    a, b = rng.normal(size=(2, 60))
    y = 1.0 * (rng.random(60) < nnchap.sigmoid(a))
    model = sm.OLS if activation == "identity" else sm.Logit
    expected = model(y, sm.add_constant(np.c_[a, b])).fit(disp=0).predict()
    wide = np.c_[a, b, a, 1.8 * a + 1e6, a - b, np.ones(60)]
    close(nnchap.fit_neuron(wide, y, activation).predict(wide), expected, 1e-7)


def test_a_summary_says_what_was_fitted_and_how_well():
    fit = nnchap.fit_curve(*nnchap.wave(), 5, method="lm")
    assert str(fit).splitlines() == [
        "Network(1-5-1, tanh hidden, identity output)",
        "200 points, 20 steps of Levenberg–Marquardt",
        f"mean squared error {fit.mse:.3g}, R² {1 - fit.mse / fit.y.var():.3f} "
        "on the training rows",
    ]


@pytest.mark.parametrize(
    ("terminal", "steps", "shown"), [(True, 500, True), (True, 5, False), (False, 500, False)]
)
def test_only_long_runs_in_a_terminal_show_a_bar(monkeypatch, terminal, steps, shown):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "LONG_RUN", 100_000)
    nnchap.fit_xor(steps=steps)
    assert (f"/{steps} " in screen.getvalue()) == shown


def test_a_notebook_shows_the_bar_and_stores_none_of_it():
    code = """
import nnchap
from IPython.display import DisplayHandle
shown, update = [], DisplayHandle.update
DisplayHandle.update = lambda self, data, **kw: (shown.append(data), update(self, data, **kw))
nnchap.fit_xor(steps=40_000)
assert any("/40000" in data.get("text/plain", "") for data in shown)
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    execute(notebook)
    assert [output.data for output in notebook.cells[0].outputs] == [{}]
