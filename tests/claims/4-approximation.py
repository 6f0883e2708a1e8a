import inspect
import json
import re
from pathlib import Path

import numpy as np

import nnchap
from nnchap._constants import CURVE_STEPS
from nnchap.labs import CurveLab, DepthLab, OverfitLab


def listed(pattern):
    """The whole numbers in the part of the code that the pattern captures."""
    return [int(n) for n in re.findall(r"\d+", re.search(pattern, CODE, re.DOTALL)[1])]


def default(function, name):
    return inspect.signature(function).parameters[name].default


def width_of(fit):
    return len(fit.network.biases[0])


def steps_of(fit):
    return len(fit.history) - 1


# An experiment
slow, height, fast = 3, 0.4, 7
holds(
    "a slow wave with a ripple on it",
    np.allclose([y, f(x), np.sin(slow * x) + ripple], np.sin(slow * x) + height * np.cos(fast * x)),
)
says(rf"\sin {slow}x + {height} \cos {fast}x$")
says(f"at {len(x)} evenly spaced points of $[{x[0]:g}, {x[-1]:g}]$")
says(f"for {steps_of(fits[0]):,} steps at rate {default(nnchap.fit_curve, 'learning_rate')}")
says(f"which we call `{default(nnchap.fit_curve, 'init')}`")
coarse, middling, close = (word(width_of(fit)) for fit in fits)
says(f"{coarse} neurons give only a coarse shape. {middling} follow the main oscillation")
says(f"the ripple. {close} lie almost on top")
says(f"{coarse} neurons give a coarse shape, {middling} give the main oscillation, and {close} lie")
cost = np.mean(ripple**2)
holds(
    "give only a coarse shape",
    fits[0].mse > 3 * cost > 2 * fits[1].mse > cost > 50 * fits[2].mse,
)
holds(
    "The same widths from",
    list(map(width_of, plain)) == list(map(width_of, fits)),
)
says(f"Even with {word(width_of(plain[2]))} neurons")
says(f"{word(width_of(plain[2]))} neurons now miss the ripple")
holds("their error is most of the cost of ignoring it", 0.75 * cost < plain[2].mse < cost)
says(f"A network of {word(lab.width)} neurons lies almost on top")
says(f"{CURVE_STEPS['lm']} steps of Levenberg–Marquardt usually beat {CURVE_STEPS['gd']:,} of")
jump = CurveLab(**SCENES["curve"]["jump"]["settings"], steps=200)
says(f"under **More**, to {jump.steps}")
holds("more steps bring the printed error almost to zero", jump.fit.mse < 1e-6)

# It exists
says(f"{word(len(turns))} hinges, each flat")
says(f"joins {word(len(knots))} points")
says(f"{word(len(turns))} hinges, and their sum")
holds("add the hinge", np.allclose(nnchap.interpolant(f, -2, 2, len(turns))(x), by_hand))
says(rf"\le {slow}^2 + {height} \cdot {fast}^2$")
holds("For our target", curvature == slow**2 + height * fast**2)
sizes = np.array(listed(r"error   bound.*?\[(.*?)\]"))
worsts = np.array([np.max(abs(nnchap.interpolant(f, -2, 2, m)(fine) - f(fine))) for m in sizes])
holds("The error stays under the bound", all(worsts <= curvature * (4 / sizes) ** 2 / 8))
holds("cuts it to a quarter", np.allclose(worsts[2:-1] / worsts[3:], 4, atol=0.1))
says(r"h^2 / 8")

marks = np.linspace(-2, 2, 161)
steep = np.tanh(1e4 * (fine[:, None] - (marks[1:] + marks[:-1]) / 2))
staircase = f(marks[0]) + (1 + steep) / 2 @ np.diff(f(marks))
epsilon = np.max(abs(np.diff(f(marks))))
holds("The sum is nearly a staircase", np.max(abs(staircase - f(fine))) < epsilon)
holds(
    "a sigmoid output gets every probability within",
    np.max(abs(1 / (1 + np.exp(-staircase)) - 1 / (1 + np.exp(-f(fine))))) < epsilon / 4,
)

says(f"A {word(squares.shape[1])} squared neurons")
says(f"from a {word(squares.shape[1])} such neurons")
holds("a sum of parabolas is a parabola", np.allclose(parabola, np.polyval(np.polyfit(x, y, 2), x)))

# Training by regression
by_regression = nnchap.fit_curve(x, y, steps=steps, **recipe)
holds("take it and lower the damping", np.allclose(theta, by_regression.network.theta))
says(f"{word(recipe['width'])} neurons now beat the {word(width_of(fits[2]))} of")
holds("neurons now beat", by_regression.mse < fits[2].mse / 10)
nudge = 1e-6 * nnchap.Stream(1).normal(len(theta))
(J, before), (_, after) = linearize(theta), linearize(theta + nudge)
holds("the outputs change by about $Js$", np.allclose(before - after, J @ nudge, atol=1e-9))

# Does training find it?
says(f"with {len(seeds)} seeds for each way")
by_descent, by_marquardt = np.median([descent, marquardt], axis=2)
holds("gains far more", all(by_marquardt < by_descent))
holds("All three fall as the width grows", np.all(np.diff([by_descent, by_marquardt, built]) < 0))
holds("about one thousandth", all(3e-4 < error < 3e-3 for error in (by_descent[-1], built[-1])))
apart = 1000
holds(f"ends more than a {word(apart)} times lower", by_descent[-1] > apart * by_marquardt[-1])
says(f"at width {widths[-1]} their errors are more than a {word(apart)} times apart")

# Does it hold on new data?
says(f"only {len(few)} points, at random places and with noise of standard deviation {sd}")
says(f"${sd}^2 = {sd**2:g}$")
long, brief = map(steps_of, trained[:2])
penalty = ways["penalty"][1]
says(
    rf"for {long} steps, for only {brief}, and for {ways['penalty'][0]} with $\lambda = {penalty}$"
)
holds("From the same starts, we run", names[:2] == [f"{long} steps", f"{brief} steps"])
says(f"the median of {new.shape[2]} samples")
says("rescales $x$ to ${}$".format(CONSTANTS["curve"]["span"]))
options = {"method": "lm", "decay": penalty}
ours = nnchap.fit_curve(x, y, **options).predict(x)
yours = nnchap.fit_curve(9 * x + 70, 50 * y + 3, **options).predict(9 * x + 70)
holds("The penalty works in those units, whatever yours are", np.allclose(50 * ours + 3, yours))
says(f"After {long} steps, width {widths[-1]} is far worse than width {widths[0]}")
says(f"After {brief} steps, or with a penalty")
says(f"two fits at width {width_of(trained[0])}")
holds(
    "The lower training error belongs to the worse curve",
    trained[0].mse < trained[2].mse,
    new[0, -1, -1] > new[2, -1, -1],
)


def morals_hold(new):
    hard, stopped, held_back, joined = np.median(new, axis=2)
    harm = hard[-1] - hard[0]
    return (
        harm > 0.4 * hard[0] and hard[-1] - max(stopped[-1], held_back[-1], joined[-1]) > harm / 2
    )


holds("most of that harm is gone", morals_hold(new))
holds("about a third of the error", 2.5 < np.median(new[0, -1]) / np.median(new[3, -1]) < 3.5)
holds("the wide network fits the noise", np.median(new, axis=2).min() > sd**2 > 2 * trained[0].mse)
inside = np.linspace(few.min(), few.max(), 500)
strays = [np.max(abs(fit.predict(inside) - f(inside))) for fit in trained]
holds("swings away from the wave between them", strays[0] > 2 * strays[2])


holds(
    'opens on the scene "Trained too long"',
    SCENES["overfit"]["long"] == {"label": "Trained too long", "settings": {}},
)
stiff = OverfitLab(decay=10)
says(f"one of {stiff.decay:g}, typed in the box, flattens the wave")
holds("flattens the wave too", np.ptp(stiff.fit.predict(x)) < np.ptp(y) / 4)
holds("with noisier points than those above", overfit_lab.noise * y.std() > 0.2)
worst = OverfitLab(**SCENES["overfit"]["wild"]["settings"])
says(f"{len(worst.fit.network.theta)} weights for {len(worst.fit.y)} points")
holds("only by swinging wildly", worst.held_out_mse > 10 * overfit_lab.held_out_mse)
# So the fit must not advise a narrower network.
holds("training finds a calmer one", "width=" not in str(overfit_lab.fit))
says(f"Width {overfit_lab.width} is the scene")
calm, wilder, narrow_lab = (OverfitLab(width=m) for m in (16, 18, 5))
says(f"about {round(worst.held_out_mse, -1):.0f} at width {worst.width}")
holds(f"under 2 at width {calm.width}", calm.held_out_mse < 2)
holds(f"over 1,000 at width {wilder.width}", wilder.held_out_mse > 1000)
holds(
    f"a network of {word(narrow_lab.width)} neurons does better",
    narrow_lab.held_out_mse < overfit_lab.held_out_mse,
)
outside = np.linspace(3, 4, 50)
holds(
    "the wave goes on, and the network does not",
    np.ptp(lab.fit.predict(outside)) < 0.01 < 1 < np.ptp(f(outside)),
)

# Why go deep?
deepest = listed(r"deep shallow\"\).*?\[(.*?)\]")[-1]
holds("each layer doubles the number of straight pieces", deep == 2**deepest)
says(f"{word(2 * deepest)} neurons, two in each of {word(deepest)} layers, make {deep:,} pieces")
cites("with weights 2 and −4")
says(f"at least {deep - 1:,}")
folded = [nnchap.count_pieces(nnchap.sawtooth(d + 1)) for d in range(depth_lab.depth)]
says(f"{word(depth_lab.depth)} layers fold the line into")
says("into {}, {} and then {} pieces".format(*folded))
size = len(depth_lab.shallow.biases[0])
says(f"the same {word(size)} neurons traces only {word(size)} of those")
says(f"from depth {next(d for d in range(1, 9) if 2**d > 2 * d + 1)} onwards")

first = DepthLab(weights="trained")
holds("A whole dead layer leaves a flat line", np.ptp(first.fit.predict(first.fit.X)) == 0)
says(f"a flat line, as from seed {first.seed}")

exact, spare = listed(r"< goal.*?for m in \((.*?)\)")
says(f"with {word(spare)} neurons a layer")
says(f"With {word(exact)} neurons a layer")
says(f"out of {len(seeds)}, that reach a mean squared error below {goal}")
says(f"in {default(nnchap.fit_deep, 'steps')} steps of")
holds("this training almost never finds it", sum(count for count, _ in found.values()) <= 2)
holds("Spare width helps", found[2][1] > 15 > found[3][1] > 0)
says(f"by depth {min(d for d in found if found[d][1] == 0)} it is not enough")

# Exercise 13
tolerance = 0.01
least = 2 * np.pi / np.sqrt(8 * tolerance)
says(f"a worst error of at most ${tolerance}$")
says(rf"\le {tolerance}$, or $m \ge 2\pi/\sqrt{{{8 * tolerance}}} \approx {least:.1f}$")
says(f"Width {np.ceil(least):.0f} is enough")

# Exercise 14
challenges = json.loads(Path(nnchap.labs.__file__).with_name("settings.json").read_bytes())
says(f'"{challenges["depth"]["challenge"]["options"]["tenfold"]}"')
answer = next(d for d in range(1, 9) if 2**d >= 10 * (2 * d + 1))
pieces = nnchap.count_pieces(nnchap.sawtooth(answer))
says(f"Depth {answer} gives {pieces} pieces against {2 * answer + 1}")
above = nnchap.sawtooth(answer)(np.linspace(0, 1, 2**answer + 1)) > 0.5
says(f"takes {np.count_nonzero(np.diff(above))} crossings")

# Exercise 15
view = (
    Path(nnchap.labs.__file__).with_name("js").joinpath("curve/result-line.js").read_text("utf-8")
)
target = float(re.search(r"GOAL = { error: ([\d.]+)", view)[1])
fewest = CurveLab(width=5, method="lm", steps=200)
holds("Levenberg–Marquardt gets there", fewest.fit.mse < target)
says(f"under ${target}$ with as few hidden neurons as you can. {word(fewest.width)} is possible")
says(f"with {word(fewest.width)} neurons if it is given {fewest.steps} steps")
# teaching.md says that eight neurons catch it.
holds("find where the ripple appears", CurveLab(width=8, method="lm").fit.mse < cost / 10)
cure = OverfitLab(decay=0.005)
holds(
    "does what stopping early does",
    cure.held_out_mse < 1.05 * OverfitLab(step=3).held_out_mse,
)
says(f"a penalty of {cure.decay} will do")
