import itertools

import matplotlib
import numpy as np
import pytest
from matplotlib.patches import Circle, FancyArrowPatch

import nnchap
from nnchap import figures

from ..helpers import close, weekly
from .examples import dear, frame, price


def test_figure_9_1_arrows_run_from_edge_to_edge():
    axes = figures.neuron().axes[0]
    circles = [patch for patch in axes.patches if isinstance(patch, Circle)]
    arrows = [patch for patch in axes.patches if isinstance(patch, FancyArrowPatch)]
    assert (len(circles), len(arrows)) == (6, 5)
    for end in (end for arrow in arrows for end in arrow._posA_posB):
        assert min(abs(np.hypot(*np.subtract(end, c.center)) - c.radius) for c in circles) < 1e-9
    labels = {text.get_text() for text in axes.texts}
    assert {"$x_1$", "$x_3$", "$w_1$", "$w_3$", "sum + $b$", "$a$"} <= labels


@pytest.mark.parametrize("noise", [0, 1e-15])
def test_figure_9_2_is_one_half_everywhere_in_one_colour(noise):
    fit = nnchap.fit_neuron(*nnchap.xor())
    assert not fit.network.weights[0].any()
    fit.network.weights[0] += [noise, -noise]
    right = figures.single_neuron(fit).axes[1]
    (image,) = right.images
    values = np.asarray(image.get_array())
    assert (np.ptp(values) > 0) == (noise > 0)
    assert abs(values - 0.5).max() < 1e-12
    assert image.get_clim() == (0, 1)
    assert len(np.unique(image.to_rgba(values).reshape(-1, 4), axis=0)) == 1
    assert not right.lines
    assert right.get_xlim() == right.get_ylim() == (-0.4, 1.4)


@pytest.mark.parametrize("seed", [1, 2])
def test_figure_9_3_line_is_the_output_neurons_and_parts_the_classes(seed):
    fit = nnchap.fit_xor(seed=seed)
    figure = figures.hidden_space(fit)
    right = figure.axes[1]
    (line,) = right.lines
    start, end = line.get_xydata()
    assert line.get_linestyle() == "--"
    close(line.get_xydata() @ fit.network.weights[1][0] + fit.network.biases[1], [0, 0])

    normal = (end - start)[::-1] * [1, -1]
    zeros, ones = (np.sign((dots.get_offsets() - start) @ normal) for dots in right.collections[:2])
    assert zeros[0] == zeros[1] == -ones[0] == -ones[1] != 0
    close(right.collections[1].get_offsets(), fit.network.hidden(fit.X)[fit.y == 1])

    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in right.texts]
    assert len(boxes) == 4
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("seed", [123, 1, 2, *weekly(*range(3, 21))])
def test_figure_9_4_tells_its_story_on_every_seed(seed):
    coarse, main, fine = (nnchap.fit_curve(*nnchap.wave(), m, seed).mse for m in (2, 5, 30))
    assert coarse > 0.1
    assert 0.02 < main < 0.12
    assert fine < 0.003


@pytest.mark.parametrize(
    ("columns", "label"), [(1, "$x$"), (2, "$x_1$"), (3, "fitted probability of class 1")]
)
def test_a_fit_plots_itself_and_leaves_matplotlib_alone(columns, label):
    rng = np.random.default_rng(0)
    fit = nnchap.fit_neuron(1900 + rng.normal(size=(40, columns)), rng.random(40) < 0.5)
    with matplotlib.rc_context({"font.size": 30}):
        figure = fit.plot()
        assert figure.png().startswith(b"\x89PNG")
        assert matplotlib.rcParams["font.size"] == 30
    assert figure.axes[0].get_xlabel() == label
    (loss,) = (axes for axes in figure.axes if axes.get_xlabel() == "step")
    close(loss.lines[0].get_ydata(), fit.history)


@pytest.mark.parametrize("y", [price, np.where(dear, "$\\dear$", "_cheap")])
@pytest.mark.parametrize("names", [["size"], ["town"], ["size", "new"], ["size", "town", "new"]])
def test_any_inputs_can_be_plotted(names, y):
    assert nnchap.fit_network(frame.replace("Ely", "$\\Ely$")[names], y, steps=5).plot().png()


def test_a_plot_shows_column_names_as_plain_text():
    table = {r"$\cost$ in $": price, "new": frame.new}
    figure = nnchap.fit_classifier(table, dear, steps=1).plot()
    assert figure.png()  # as mathematics, the first name is an error
    assert [figure.axes[0].get_xlabel(), figure.axes[0].get_ylabel()] == list(table)
