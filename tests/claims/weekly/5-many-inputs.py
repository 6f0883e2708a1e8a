from itertools import combinations, product

from sklearn.ensemble import GradientBoostingRegressor
from sklearn.kernel_ridge import KernelRidge

from nnchap.fitting.penalty import STEPS


def in_lab(**settings):
    return np.array([SurfaceLab(seed=s, **settings).held_out_mse for s in range(1, 21)])


holds(
    "Fixed ones get there by numbers",
    np.mean(in_lab(width=too_few) > in_lab(weights="learned")) > 0.7,
)

for m, share in [(enough, 0.8), (enough - 1, 0.4)]:
    holds(
        "learned neurons meet the challenge",
        np.mean(in_lab(target="bump", weights="learned", width=m) < goal) > share,
    )
holds("fixed ones usually fail", np.median(in_lab(target="bump", width=failing)) > goal)


def library_trees(X, y, known):
    trees = GradientBoostingRegressor(n_estimators=500, random_state=0)
    return trees.fit(X[known], y[known]).predict(X)


for name, X, result in [("airfoil", X_wing, airfoil), ("concrete", X_mix, concrete)]:
    holds(
        "boosted trees, which add up many small step functions",
        abs(r_squared(library_trees, X, result) - rivals[f"{name}, trees"]) < 0.03,
    )

leads = []
for seed in range(1, 6):
    again = nnchap.compare(wing, "noise", groups=run, seed=seed)
    holds(
        "the network found them by itself",
        (again.verdict, "close" in again.sentence) == ("network", False),
    )
    holds("This time bends hardly help", again.scores["network"] > 0.8 > 0.6 > again.scores["bent"])
    holds("the first pair that the verdict names", again.pairs[0][:2] == ("frequency", "chord"))
    smallest, *_, largest = again._map(["frequency", "chord"]).heights
    holds("small wings whistle higher", smallest.argmax() > largest.argmax() + 4)
    others = np.array([r_squared(cubic, X_logs, again), r_squared(boosted, X_wing, again)])
    leads.append(others - again.scores["network"])
    holds(
        "bends matched one small network",
        nnchap.compare(table, "strength", groups=mixture, seed=seed).verdict == "bent",
    )
    holds(
        "Diabetes needed only a line",
        nnchap.compare(patients, "progression", seed=seed).verdict == "linear",
    )
holds("A cubic polynomial ties", abs(np.mean(leads, axis=0)[0]) < 0.02)
holds("do a little better", min(trees for _, trees in leads) > 0)

for columns_used in (X_wing, X_logs):
    for a, b in combinations(columns_used.T, 2):
        more = dict(enumerate([*columns_used.T, a * b])) | {"noise": wing["noise"]}
        score = nnchap.compare(more, "noise", groups=run, width=1).scores["bent"]
        holds("the best single product takes the bent line", score < helped.scores["bent"] + 0.005)

by_chord = [nnchap.compare(wing, "noise", groups=chord, seed=seed) for seed in range(1, 13)]
ahead = [each.scores["network"] > each.scores["linear"] for each in by_chord]
holds("the network is often ahead", 0.3 < np.mean(ahead) < 0.8)
holds("too few to show a clear win", all(each.verdict != "network" for each in by_chord))


# The contests on other seeds, with more given to whichever side loses.
def tuned_kernel_error(X, y, X_new, f_new, stream, m):
    """scikit-learn's kernel ridge regression, with more settings to choose from."""
    errors = []
    for gamma, penalty in product([0.3, 0.6, 1.2, 2.4], [0.001, 0.01, 0.1]):
        fit = KernelRidge(alpha=penalty, kernel="rbf", gamma=gamma / X.shape[1]).fit(X, y)
        errors.append(np.mean((fit.predict(X_new) - f_new) ** 2))
    return min(errors)


def patient_error(X, y, X_new, f_new, stream, m):
    """The notebook gives eight neurons the default steps, and a wider network half as many."""
    fit = nnchap.fit_network(X, y, m, stream, steps=10 * STEPS if m == 8 else STEPS)
    return np.mean((fit.predict(X_new) - f_new) ** 2)


def typical(error, m, waves, n):
    streams = map(nnchap.Stream, (6, 7, 8))
    return np.median([error(*problem(p, waves, s, n), s, m) for s in streams])


for n in (600, 4000):
    best = typical(learned_error, 8, 2, n)
    holds(
        "gains much accuracy when a few unknown ridges matter",
        typical(fixed_error, 1500, 2, n) > 10 * best,
        typical(tuned_kernel_error, None, 2, n) > 10 * best,
    )
holds("neurons are too few", typical(patient_error, 8, 50, 4000) > 0.3)
for n in rows:
    kernel = typical(tuned_kernel_error, None, 50, n)
    holds(
        "The wide network falls well below both",
        kernel < typical(learned_error, 48, 50, n) < typical(fixed_error, 480, 50, n),
    )
kernel = typical(tuned_kernel_error, None, 50, 4000)
holds("it mainly saves columns", typical(patient_error, 72, 50, 4000) < 1.1 * kernel)
