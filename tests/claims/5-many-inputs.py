import inspect
import re
from importlib.resources import files


def setting(pattern):
    return re.search(pattern, CODE)[1]


def default(function, name):
    return inspect.signature(function).parameters[name].default


# One input.
m = hinges.shape[1]
says(f"Take {m} hinges")
says(f"against {len(descent.network.biases[0])} neurons")
assert nnchap.fit_curve(*nnchap.wave(), m, method="lm").mse < spline.mse < descent.mse
assert len(descent.history) > 2000


# The surface lab.
says(f"{word(lab.width)} ridges")
says(f"{word(lab.width)} fixed ridges")
too_few = 24
says(f"more than {too_few} of them to match {word(lab.width)}")
aimed = SurfaceLab(weights="learned").network.weights[0]
cosines = aimed @ np.array([[0.8, 0.6], [1, -2] / np.sqrt(5)]).T
assert np.median(abs(cosines).max(axis=1) / np.linalg.norm(aimed, axis=1)) > 0.99

# Figure 9.5. The weekly script gives the losers more seeds, columns, rows and steps.
X, y, X_new, f_new = problem(inputs[-1], 2, nnchap.Stream(1))
n = len(y)
width, columns, wide = (int(name.split()[0]) for name in many)
for name in many:
    assert setting(rf'"{name}", \w+, (\d+)') == name.split()[0]
assert width == default(nnchap.fit_network, "width") == default(nnchap.compare, "width")
p, waves = map(int, re.search(r"trials\(error, m, (\d+), (\d+), n", CODE).groups())
two = int(setting(r"trials\(error, m, p, (\d+)\)"))
assert list(panels) == [f"{two} waves, {n} rows", f"{waves} waves, {p} inputs"]
assert default(trials, "n") == n == rows[0]
says(f"{n} noisy rows")
says(f"{len(f_new):,} new points")
says(f"{word(width)} learned columns against {columns} fixed")
says(f"has {word(two)} waves, and we add inputs. Then it has {word(waves)}")
says(f"median of {word(np.shape(many['8 learned columns'])[1])} seeds")
says(f"{word(width)} neurons find {word(two)} ridges")
says(f"{word(waves)} ridges take")
says(f"{word(waves)} waves")

learned, fixed = (dict(zip(inputs, np.median(t, axis=1), strict=True)) for t in few.values())
says("with {} or {} inputs. With".format(*(word(k) for k in inputs if fixed[k] < learned[k])))
says(f"With {word(inputs[-1])} they are little better")
assert fixed[16] > 0.8 > 10 * learned[16]

narrow, fixed_many, wider = (np.median(t, axis=1) for t in many.values())
says(f"{word(width)} neurons are too few")
assert min(*narrow, *fixed_many) > 0.3
assert all(wider < 0.7 * np.minimum(narrow, fixed_many))
says(f"With {wide} neurons and {rows[-1]:,} rows the error falls to {wider[-1]:.2f}")
says(f"the fixed columns' {fixed_many[-1]:.2f}")

overtakes = 96  # the weekly script has the kernel
says(f"about {overtakes} neurons, trained for longer, to overtake its {rows[-1]:,} columns")
says(f"{word(two)} waves in {word(p)} inputs")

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
assert 200 < (2 * np.linalg.norm(X, axis=1).max() * C) ** 2 / wide < 1000
sizes = list(worst.values())
assert all(np.diff(np.log(sizes)) < -1)
assert sizes[-1] < 0.005
assert np.allclose(hill(points), hill(-points))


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
X, y = nnchap.concrete()
says(f"{concrete.rows:,} samples")
says(f"{word(recipes.shape[1])} ingredients")
says(f"only {concrete.groups} different mixtures")
scores = concrete.scores
assert scores["linear"] + 0.2 < scores["network"]
assert abs(scores["bent"] - scores["network"]) < 0.02
assert concrete.verdict == "bent"
averaged, mean_score, trees_score = 5, 0.87, 0.88  # the weekly script computes these
says(f"average of {word(averaged)} networks from different seeds scores {mean_score}")
says(f"step functions) score {trees_score}")
says(f"a flattering {nnchap.compare(X, y).scores['network']:.2f}")

# Figure 9.6.
days, age = curves(concrete, "age")
slopes = np.diff(age) / np.diff(days)
assert all(slopes[:, 0] > 10 * abs(slopes[:, -1]))
assert np.corrcoef(age).min() > 0.95
rises = np.diff(curves(concrete, "fine_aggregate")[1][:, [0, -1]])
assert rises.min() < 0 < 15 < rises.max()
most_cement, most_slag = (curves(concrete, name)[0][-1] for name in ("cement", "slag"))
assert not any((table["cement"] > 0.8 * most_cement) & (table["slag"] > 0.8 * most_slag))

# The table lab's challenge.
logged = {name: np.log(table[name]) if name == "age" else table[name] for name in table}
logged = nnchap.compare(logged, "strength", groups=mixture)
assert straightness(days, age) < 0.7 < 0.95 < straightness(*curves(logged, "age"))
says(f"rises from {scores['linear']:.2f} to {logged.scores['linear']:.2f}")

X, y = nnchap.diabetes()
says(f"{word(X.shape[1])} measurements on each of {diabetes.rows} patients")
assert diabetes.verdict == "linear"

assert (penguins.verdict, penguins.classes) == ("linear", ("female", "male"))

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
