import ast
import inspect
import re
from itertools import pairwise
from statistics import NormalDist

from nnchap import backprop

loop = CODE[CODE.index("for _ in range(20_000)") :].split("\n\n")[0].splitlines()
statements = [line for line in loop if "#" not in line]
says(f"{word(len(statements) + 1)} lines of numpy")  # and the line that sets the rate

for name, sum_ in re.findall(r"(h1|h2|output) = int\((.*) > 0\)", CODE):
    symbols = re.sub(r"([xh])(\d)", r"\1_\2", f"{name} &= \\operatorname{{step}}({sum_})")
    says(symbols.replace("output", r"\hat y"))

drawn = eval(re.search(r"figures.layers\((.*)\)", CODE)[1])
counts = [m * (p + 1) for p, m in pairwise(drawn)]
says("-".join(map(str, drawn)))
says(f"${' + '.join(map(str, counts))} = {sum(counts)}$")
says(re.search(r"\d-\d-\d", repr(fit.network))[0])
sizes = [W.size + b.size for W, b, _ in fit.network.layers]
says(f"${sizes[0]} + {sizes[1]} = {sum(sizes)}$")

holds(
    "A derivative can be checked without any calculus",
    abs(slope - float(re.search(r"chain rule: +(\d\S+)", CODE)[1])) < 1e-8,
)
says(f"The targets are `{' '.join(f'{label:g}' for label in y)}`")
holds("which does the same arithmetic", np.allclose(fit.predict(X), out, 0, 1e-9))
holds("The network has learned XOR", np.allclose(out, y, atol=0.02))

# The fold shows both functions whole, and they give the loop's own values.
for text, function in zip(shown, (backprop.forward, backprop.backward), strict=True):
    tree = ast.parse(inspect.getsource(function))
    del tree.body[0].body[0]  # the docstring
    holds(
        "shown here from its source",
        ast.dump(ast.parse(text)) == ast.dump(tree),
        max(map(len, text.splitlines())) <= 72,
    )
values = backprop.forward(fit.network.layers, X.T)
deltas = backprop.backward(fit.network.layers, values, values[-1] - y)
holds(
    "the loop's two passes as functions",
    np.allclose(values[-1], out, 0, 1e-9),
    np.allclose(deltas[0].T, delta1, 1e-3, 0),
    np.allclose(deltas[1], delta2, 1e-3, 0),
)

# Seed 1 squeezes and bends the plane, one to one. Seed 7 saturates.
hidden = fit.network.hidden(X)
holds("no two inputs go to the same place", 0.01 < abs(np.linalg.det(fit.network.weights[0])) < 0.1)
holds("land almost on one spot", np.allclose(hidden[1], hidden[2], atol=0.001))
diagonal = np.linspace(X[0], X[3], 101)
holds(
    "a band holds the two class 1 points",
    np.count_nonzero(np.diff(fit.predict(diagonal) > 0.5)) == 2,
)
seed = int(re.search(r"stuck = .*seed=(\d+)", CODE)[1])
says(f"which has seed {seed}")
holds("A stalled run", SCENES["xor"]["stalled"]["settings"] == {"seed": seed})
says(f"With seed {seed}")
holds("the other levels off", stuck.stalled)
holds("The two land in one corner", np.allclose(stuck.network.hidden(X)[2:], [1, 0], atol=0.001))
says(f"with {word(np.sum(abs(stuck.predict(X) - y) > 0.4))} points unsolved")
holds("below one thousandth", fit.history[-1] < 0.001)
holds("near one quarter", abs(stuck.history[-1] - 0.25) < 0.01)
holds("add hidden neurons until it succeeds", not nnchap.fit_xor(4, seed).notes)

says(f"from {len(seeds)} seeds at each width")
says(f"within {CONSTANTS['classifier']['margin']} of their targets")
says(f"the {2 * NormalDist().cdf(wilson.__defaults__[0]) - 1:.0%} interval")
narrow, next_, *wide = rates
says(f"about two thirds at width {narrow} to over nine tenths at width {next_}")
says("nearly all at widths {} and {}".format(*wide))
says(f"one start in {word(1 / (1 - solved[narrow]))} fails")
holds(
    "The share of seeds that solve XOR rises",
    rates[narrow][1] < 2 / 3 < rates[narrow][2] < 0.9 < solved[next_],
    all(solved[width] > 0.98 for width in wide),
)


fences = (m for m in (1, 2, 3, 4) if not XorLab(width=m, data="rings").fit.notes)
says(f"{word(next(fences))} neurons make a rounded triangle")
cites("`1 - H**2`")
