from itertools import product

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

for seed in range(1, 6):
    again = nnchap.compare(wing, "noise", groups=run, seed=seed)
    holds(
        "The network won on the airfoil",
        (again.verdict, "close" in again.sentence) == ("network", False),
    )
    holds("This time bends hardly help", again.scores["network"] > 0.8 > 0.6 > again.scores["bent"])
    holds("the two pairs that the verdict names", again.pairs[0][:2] == ("frequency", "chord"))
    thin, *_, thick = again._map(["frequency", "thickness"]).heights
    holds("the noise rises with frequency", thin[6] > thin[0] + 3)
    holds("Along the top, it falls", thick[6] < thick[0] - 3)
    holds(
        "bends matched one small network",
        nnchap.compare(table, "strength", groups=mixture, seed=seed).verdict == "bent",
    )
    holds(
        "Diabetes needed only a line",
        nnchap.compare(patients, "progression", seed=seed).verdict == "linear",
    )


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
