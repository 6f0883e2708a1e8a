import inspect
import re
from importlib.resources import files

from nnchap.fitting.verdict import CLEARLY, WORTH


def setting(pattern):
    return re.search(pattern, CODE)[1]


def default(function, name):
    return inspect.signature(function).parameters[name].default


# One input.
m = hinges.shape[1]
says(f"Take {m} hinges")
says(f"against {len(descent.network.biases[0])} neurons")
holds(
    "One linear regression beats",
    nnchap.fit_curve(*nnchap.wave(), m, method="lm").mse < spline.mse < descent.mse,
)
holds("thousands of steps of gradient descent", len(descent.history) > 2000)


# The surface lab.
says(f"{word(lab.width)} ridges")
says(f"{word(lab.width)} fixed ridges")
too_few = 24
says(f"more than {too_few} of them to match {word(lab.width)}")
aimed = SurfaceLab(weights="learned").network.weights[0]
cosines = aimed @ np.array([[0.8, 0.6], [1, -2] / np.sqrt(5)]).T
holds(
    "the learned ridges line up with the target's own",
    np.median(abs(cosines).max(axis=1) / np.linalg.norm(aimed, axis=1)) > 0.99,
)

# The contests. The weekly script gives the losers more seeds, columns, rows and steps.
X, y, X_new, f_new = problem(inputs[-1], 2, nnchap.Stream(1))
n = len(y)
width, columns, wide = (int(name.split()[0]) for name in many if name != "kernel")
for m in (width, columns, wide):
    holds(
        "Guess who wins", set(re.findall(rf'"{m} \w+"\W+(?:trials.)?\w+, (\d+)', CODE)) == {str(m)}
    )
holds(
    f"{word(width)} learned neurons, trained by `fit_network`",
    width == default(nnchap.fit_network, "width") == default(nnchap.compare, "width"),
)
p, waves = map(int, re.search(r"trials\(error, m, (\d+), (\d+), n", CODE).groups())
two = int(setting(r"trials\(learned_error, \d+, p, (\d+)\)"))
holds(f"hide {word(two)} wavy ridges", f'"{two} ridges, {n} rows"' in CODE)
holds(f"{word(waves)} waves in {word(p)} inputs", f'"{waves} ridges, {p} inputs"' in CODE)
holds(f"{n} noisy rows", default(trials, "n") == n == rows[0])
says(f"{len(f_new):,} new points")
says(f"meet {columns} fixed ones")
says(f"a sum of {word(two)}, in random directions")
says(f"median of {word(np.shape(few['8 learned'])[1])} seeds")
says(f"{word(width)} neurons find {word(two)} ridges")
says(f"{word(waves)} ridges take")
says(f"{word(waves)} waves")

learned, fixed = (dict(zip(inputs, np.median(t, axis=1), strict=True)) for t in few.values())
says("with {} or {} inputs. With".format(*(word(k) for k in inputs if fixed[k] < learned[k])))
says(f"With {word(inputs[-1])} they are little better")
holds("they are little better than guessing", fixed[16] > 0.7 > 10 * learned[16])
holds(
    f"It would not have saved the first contest: with {word(inputs[-1])} inputs",
    np.median(trials(kernel_error, None, inputs[-1], two)) > 0.7,
)

narrow, fixed_many, kernel_many, wider = (np.median(t, axis=1) for t in many.values())
says(f"{word(width)} neurons are too few")
holds("the small network and the fixed columns improve little", min(*narrow, *fixed_many) > 0.3)
holds("The kernel does better still", all(kernel_many < wider))
holds("the network is far ahead of", wider[-1] < fixed_many[-1] / 4)
says(f"With {wide} neurons and enough rows, the network is far ahead of {columns} fixed columns")
says(f"it has {rows[-1]:,} columns")

# Barron's bounds, and the construction.
cites(r"\le \frac{(2rC)^2}{m}")
cites("$(C/p)^2/m^{2/p}$")
says(f"With {word(inputs[-1])} inputs, halving that bound takes {2 ** (inputs[-1] / 2):.0f} times")
X = problem(p, waves, nnchap.Stream(1))[0]
stream = nnchap.Stream(1)  # the same waves again, whose heights are 1 / f.std()
omega = stream.normal(p * waves).reshape(p, waves)
omega *= float(setting(r"omega [*]= (.) /")) / np.linalg.norm(omega, axis=0)
f = np.cos(X @ omega + 2 * np.pi * stream.uniform(waves)).sum(axis=1)
C = np.linalg.norm(omega, axis=0).sum() / f.std()
says(f"$C$ near {round(C, -1):.0f}, so the bound for {wide} neurons is in the hundreds")
holds("is in the hundreds", 200 < (2 * np.linalg.norm(X, axis=1).max() * C) ** 2 / wide < 1000)
sizes = list(worst.values())
holds("The worst error falls as promised", all(np.diff(np.log(sizes)) < -1), sizes[-1] < 0.005)
holds("It is symmetric about the origin", np.allclose(hill(points), hill(-points)))


# The tables.
def curves(result, name):
    (effect,) = (effect for effect in result.effects if effect.name == name)
    return np.array(effect.grid), np.array(effect.networks)


def straightness(grid, networks):
    return np.corrcoef(grid, networks.mean(axis=0))[0, 1] ** 2


folds = len(concrete.fold_scores["network"])
says(f"into {word(folds)} **folds**")
says(f"The {word(folds)} folds' networks")
says(f"a network of {word(width)} neurons")
says(f"by at least {WORTH:.0%}")
says(f"and by {word(CLEARLY)} standard errors")
says(f"{concrete.rows:,} samples")
says(f"{word(mixture.shape[1])} ingredients")
says(f"only {concrete.groups} different mixtures")
scores = concrete.scores
holds("This network is far ahead of the line", scores["linear"] + 0.2 < scores["network"])
holds("level in $R^2$ with the bent line", abs(scores["bent"] - scores["network"]) < 0.02)
holds("bends matched one small network", concrete.verdict == "bent")
averaged = int(setting(r"for s in range\((\d+)\)"))
says(f"the average of {word(averaged)} networks")
holds(
    "both beat the bent line",
    min(rivals["concrete, trees"], rivals["concrete, 5 networks"]) > scores["bent"] + 0.015,
)
holds("its score is flattered", by_rows.scores["network"] > scores["network"] + 0.03)

# Concrete's curves.
days, age = curves(concrete, "age")
slopes = np.diff(age) / np.diff(days)
holds("they rise steeply and then flatten", all(slopes[:, 0] > 10 * abs(slopes[:, -1])))
holds("For age the curves agree", np.corrcoef(age).min() > 0.95)
rises = np.diff(curves(concrete, "fine_aggregate")[1][:, [0, -1]])
holds("some rise where others fall", rises.min() < 0 < 15 < rises.max())

# The table lab's challenge.
holds(
    "the curves are nearly straight",
    straightness(days, age) < 0.7 < 0.95 < straightness(*curves(logged, "age")),
)
says(f"rises from {scores['linear']:.2f} to {logged.scores['linear']:.2f}")

holds(
    "One good column gives most of the gain",
    logged.scores["linear"] - scores["linear"] > 0.75 * (scores["network"] - scores["linear"]),
)

says(f"{word(len(diabetes.effects))} measurements on each of {diabetes.rows} patients")
holds("Keep the linear regression", diabetes.verdict == "linear")
holds(
    "The three scores differ by less than their spreads",
    np.ptp(list(diabetes.scores.values())) < min(diabetes.spreads.values()),
)

# The airfoil, and its map.
says(f"There are {airfoil.rows:,} readings")
line, bent, best = airfoil.scores.values()
holds("the network found them by itself", airfoil.verdict == "network")
holds("This time bends hardly help", bent - line < 0.05 < 0.25 < best - bent)
holds("A cubic polynomial ties", abs(rivals["airfoil, cubic in logs"] - best) < 0.02)
holds("do a little better", best < rivals["airfoil, trees"] < best + 0.05)
large, small = (float(setting(rf"chord {sign} ([\d.]+)")) for sign in "><")
slow, fast = (int(setting(rf"frequency {sign} (\d+)")) for sign in "<>")
says(f"chords over {large} and under {small} metres, at under {slow} and over {fast:,} Hz")
corners = [wing["noise"][a & b] for a in (chord > large, chord < small) for b in (low, high)]
holds(
    "one input is high, but not both",
    min(corners[0].mean(), corners[3].mean()) > 5 + max(corners[1].mean(), corners[2].mean()),
    min(map(len, corners)) >= 50,
)
holds("the first pair that the verdict names", airfoil.pairs[0][:2] == ("frequency", "chord"))
drawn = airfoil._map(["frequency", "chord"])
loudest = drawn.grids[0][drawn.heights.argmax(axis=1)]
holds("small wings whistle higher", all(np.diff(loudest) <= 0), loudest[0] > 3 * loudest[-1])
holds(
    "The corner where both are low is quiet",
    max(drawn.heights[0, 0], drawn.heights[-1, -1]) < wing["noise"].mean() - 5,
)
helped = nnchap.compare({**wing, "product": frequency * chord}, "noise", groups=run, width=1)
holds("only about half of the way", 0.4 < (helped.scores["bent"] - bent) / (best - bent) < 0.55)
for chosen in product([False, True], repeat=X_wing.shape[1]):
    holds(
        "no logarithm comes near the network",
        nnchap.fit_neuron(np.where(chosen, X_logs, X_wing), wing["noise"], "identity").mse
        > (0.4 * wing["noise"].var()),
    )

holds(
    "We predict their sex", (penguins.verdict, penguins.classes) == ("linear", ("female", "male"))
)

# The exercises.
side = 10
says(f"{word(side)} points along every input")
says(f"a network of {word(width)} hidden neurons")
says(f"our {n} training points")
says(f"${side}^p$, which passes {n} at $p = {np.ceil(np.log(n) / np.log(side)):.0f}$")
says(f"${width}(p + 2) + 1$, which is only {width * (inputs[-1] + 2) + 1} at $p = {inputs[-1]}$")

judge = (files("nnchap.labs") / "js" / "surface" / "result-line.js").read_text(encoding="utf-8")
goal, enough = map(float, re.search(r"GOAL = . error: ([\d.]+), width: (\d+)", judge).groups())
enough, failing = int(enough), 16
says(f"held-out error under {goal}")
says(f"{word(enough)} learned neurons meet the challenge, and {word(enough - 1)} often do")
says(f"{word(failing)} fixed ones usually fail")

each, length = 5, np.ptp(square([0, 1]).sum(axis=1))
says(f"an interval of length {length}")
h = length / each
bound = f"{h**2 / 2 / 8:.2f}"
says(f"{word(2 * each)} ReLU neurons can come within {bound}")
says(f"{word(each)} hinges give $h = {h}$")
says(f"$h^2/{2 * 8} = {bound}$")
says(f"between 0 and {bound}, and their difference is at most {bound}")

chords = nnchap.compare(wing, "noise", groups=chord)
says(f"There are only {word(chords.groups)}, and")
says(f"{word(chords.groups)} groups are too few")
says("falls to {network:.2f}, against the line's {linear:.2f}".format(**chords.scores))
