"""`compare`: its verdicts, what it does to a table, and its plot."""

import io
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import nnchap
from nnchap import _progress as progress
from nnchap.fitting.compare import compare, conclude, cross_validate, judge, ready
from nnchap.table.table import Table

TRUTHS = {
    "nothing": lambda X: 0 * X[:, 0],
    "linear": lambda X: X @ [1, -1, 0.5],
    "bent": lambda X: 2 * abs(X[:, 0]) - 1.6 + X[:, 1],
    "network": lambda X: X[:, 0] * X[:, 1] + X[:, 2],
}


def simulated(truth, seed=0, rows=200, classes=False):
    r = np.random.default_rng(seed)
    X = r.normal(size=(rows, 3))
    z = TRUTHS[truth](X)
    return X, (3 * z + r.logistic(size=rows) > 0) if classes else z + 0.5 * r.normal(size=rows)


def houses(**more):
    X, y = simulated("linear", rows=60)
    return {"size": X[:, 0], "age": X[:, 1], "price": y, **more}


def names(result):
    return [effect.name for effect in result.effects]


def noted(result, words):
    return any(words in note for note in result.notes)


@pytest.fixture(scope="module")
def concrete():
    X, y = nnchap.concrete()
    return compare(X, y, groups=X[:, :7])


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("truth", TRUTHS)
def test_each_verdict_is_given_where_it_is_true(truth, classes):
    assert compare(*simulated(truth, rows=400, classes=classes)).verdict == truth


@pytest.mark.parametrize("kind", ["numbers", "classes", "separable"])
def test_a_linear_table_seldom_gets_another_winner(kind):
    said = Counter()
    for seed in range(10):
        X, y = simulated("linear", seed, 120, classes=kind == "classes")
        said[compare(X, X @ [1, -1, 0.5] > 0 if kind == "separable" else y).verdict] += 1
    assert said["linear"] >= 9


def test_an_exact_plane_is_not_decided_by_rounding():
    X, _ = simulated("linear")
    assert compare(X, X @ [1, 2, 3]).verdict == "linear"


def test_the_line_scores_as_least_squares_does_on_the_same_folds():
    X, y = simulated("linear")
    sample = ready(X, y)
    folds = list(cross_validate(sample, 8, 1))
    misses = np.empty(len(y))
    for out, _ in folds:
        misses[out] = LinearRegression().fit(X[~out], y[~out]).predict(X[out]) - y[out]
    result = conclude(sample, folds)
    assert result.scores == compare(X, y).scores != compare(X, y, seed=2).scores
    assert result.scores["linear"] == pytest.approx(1 - np.mean(misses**2) / y.var(), abs=1e-3)
    assert result.misses["linear"] == pytest.approx(np.median(abs(misses)), rel=0.05)
    assert np.mean(result.fold_scores["linear"]) == pytest.approx(result.scores["linear"])


def test_held_out_rows_change_nothing_in_their_folds_models():
    X, y = simulated("bent")
    out, before = next(cross_validate(ready(X, y), 8, 1))
    changed = np.where(out[:, None], 100 * X + 7, X), np.where(out, 1000, y)
    _, after = next(cross_validate(ready(*changed), 8, 1))
    for name in before:
        assert np.array_equal(before[name](X), after[name](X))


@pytest.mark.parametrize("unit", [1e-140, 1e140])
def test_units_do_not_matter(unit):
    X, y = simulated("bent")
    assert compare(X / unit, y * unit).scores == pytest.approx(compare(X, y).scores, abs=1e-6)


def test_on_concrete_bends_are_enough_and_the_networks_trace_log_age(concrete):
    assert (concrete.verdict, concrete.groups, concrete.notes) == ("bent", 427, ())
    assert concrete.scores == pytest.approx(
        {"linear": 0.6, "bent": 0.83, "network": 0.83}, abs=0.04
    )
    age = concrete.effects[7]
    assert all(np.corrcoef(np.log(age.grid), curve)[0, 1] > 0.97 for curve in age.networks)
    assert "1,030 rows in 427 groups" in str(concrete)
    json.dumps(vars(concrete), allow_nan=False)  # plain data, for a lab to draw


def test_a_wide_gap_within_the_noise_is_admitted_and_a_long_tail_hides_no_signal():
    r = np.random.default_rng(0)
    X = r.normal(size=(250, 5))
    result = compare(X, np.exp(X[:, 0] + X[:, 1] / 2 + 0.5 * r.normal(size=250)))
    assert result.verdict == "linear"
    assert "within the noise" in result.sentence
    assert noted(result, "logarithm")


@pytest.mark.parametrize("wild", ["price", "size"])
def test_a_verdict_that_rests_on_one_row_names_its_line(wild):
    table = Table(houses(), lines=range(2, 62))
    table["age"][0], table[wild][7] = np.nan, 200
    result = compare(table, "price")
    assert "not settled" in result.sentence
    assert "line 9 alone" in result.sentence
    assert wild == "size" or noted(result, "price is 200 at line 9")


@pytest.mark.parametrize(("wild", "verdict"), [("network", "linear"), ("linear", "bent")])
def test_a_rival_that_extrapolates_wildly_neither_wins_nor_hides_the_others(wild, verdict):
    noise = np.random.default_rng(0).normal(size=100) ** 2
    losses = {"nothing": 4 * noise, "linear": noise, "bent": noise, "network": noise}
    losses[wild] = np.r_[1e6, noise[1:]]
    assert judge(losses, {}, ready(*simulated("linear", rows=100))) == verdict


@pytest.mark.parametrize("label", [str, float, lambda k: (k % 2, f"ward {k}")])
def test_groups_of_any_type_are_held_out_whole(label):
    group = np.arange(60) // 6
    sample = ready(houses(), "price", [label(k) for k in group])
    for out, _ in cross_validate(sample, 2, 1):
        assert out.sum() == 12
        assert not set(group[out]) & set(group[~out])


def test_a_frame_a_dict_and_arrays_agree_and_are_left_alone():
    table = houses(street=np.repeat(list("abcdef"), 10))
    by_name = compare(table, "price", groups="street")
    frame = compare(pd.DataFrame(table), "price", groups="street")
    X = np.column_stack([table["size"], table["age"]])
    assert (
        by_name.scores == frame.scores == compare(X, table["price"], groups=table["street"]).scores
    )
    assert names(by_name) == ["size", "age"]
    assert len(table) == 4


def test_a_rare_class_reaches_every_fold():
    y = np.where(np.arange(60) < 5, "ill", "well")
    sample = ready(houses(), y)
    assert [np.sum(y[out] == "ill") for out, _ in cross_validate(sample, 2, 1)] == [1] * 5
    assert noted(sample, "'ill' has only 5 rows")


def test_a_category_that_only_one_fold_has_is_noted():
    result = compare(houses(extra=["a", "b"] * 29 + ["a", "c"]), "price", width=2)
    assert noted(result, "Only one fold's rows vary in 'extra = c'")


def test_numbers_marked_as_categories_stay_categories():
    result = compare(pd.DataFrame(houses(ward=pd.Categorical([*range(12)] * 5))), "price", width=2)
    assert result.effects[-1].grid == [str(k) for k in range(12)]
    assert not noted(result, "convert")


def test_a_lone_input_that_counts_the_rows_is_kept():
    assert compare(np.arange(40), np.sin(np.arange(40) / 5)).verdict in ("bent", "network")


def test_a_missing_class_or_group_costs_its_row():
    table = houses(sold=["yes", "no"] * 29 + ["NA", "no"], street=[None, *range(59)])
    result = compare(table, "sold", groups="street", width=2)
    assert (result.rows, result.classes) == (58, ("no", "yes"))


@pytest.mark.parametrize(
    ("X", "y", "settings", "words"),
    [
        (houses(), "cost", {}, "y is 'cost'.*'price'"),
        (houses(), "price", {"groups": "street"}, "groups is 'street'"),
        (houses(), [1, 2], {}, "y have different lengths: 60 and 2"),
        (houses(), "price", {"groups": [1, 2]}, "groups have different lengths"),
        (houses(), "price", {"groups": list("abcd") * 15}, "only 4 groups"),
        (houses(), "price", {"width": 0}, "width must be"),
        (houses(), [2.0] * 60, {}, "y never varies"),
        (houses(), ["a"] * 59 + ["b"], {}, "'b' of y is all in one row"),
        (houses(), np.arange(60) < 6, {"groups": np.arange(60) // 6}, "all in one group"),
        (houses(kind=list("abc") * 20), "kind", {}, "kind has 3 classes"),
        (houses(extra=[np.nan, np.inf] + [1] * 58), "price", {}, "infinite value at row 1 "),
        (np.arange(9), np.arange(9), {}, "9 rows are too few"),
        ({"a": [1] * 60}, np.arange(60), {}, "No input is left.*constant"),
        ({"a": [1, 2] * 30}, "a", {}, "No input is left"),
        (houses(), [np.nan] * 60, {}, "No row is left.*Missing"),
    ],
)
def test_what_cannot_be_compared_is_refused_with_the_cause(X, y, settings, words):
    with pytest.raises(ValueError, match=words):
        compare(X, y, **settings)


def test_the_plot_has_five_networks_and_a_line_for_each_input(concrete):
    assert [len(axes.lines) for axes in concrete.plot().axes] == [6] * 8
    assert [axes.get_xlabel() for axes in concrete.plot(["x8"]).axes] == ["x8"]
    with pytest.raises(ValueError, match="Choose some of"):
        concrete.plot(["x9"])


def test_the_plot_picks_among_many_inputs_and_keeps_text_as_text():
    r = np.random.default_rng(0)
    table = {f"${j}^$": r.normal(size=100) for j in range(14)}
    table["$kind_$"] = np.repeat(["$a^$", "$b^$", "c"], [20, 50, 30])
    table["$y^$"] = np.where(table["$kind_$"] == "c", "$no_$", "$yes_$")
    figure = compare(table, "$y^$", width=2).plot()
    assert figure.png()  # as mathematics, each of those names is an error
    assert len(figure.axes) == 12
    assert [text.get_text() for text in figure.axes[-1].get_xticklabels()] == ["$a^$", "$b^$", "c"]


@pytest.mark.parametrize("long", [False, True])
def test_a_long_comparison_shows_one_bar_of_folds(monkeypatch, long):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    if long:
        monkeypatch.setattr(progress, "LONG_RUN", 1)
    compare(houses(), "price")
    assert ("/5 " in screen.getvalue()) == long
    assert "step" not in screen.getvalue()


def test_it_needs_only_numpy():
    code = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "tqdm"]))
from nnchap import compare, diabetes
sys.modules["nnchap._progress"].LONG_RUN = 1
print(compare(*diabetes()))
"""
    assert b"A line is enough" in subprocess.check_output([sys.executable, "-c", code])
