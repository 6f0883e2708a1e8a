from functools import partial
from itertools import product

from sklearn.ensemble import GradientBoostingRegressor
from sklearn.kernel_ridge import KernelRidge

from nnchap.fitting.compare import ready
from nnchap.fitting.folds import deal
from nnchap.fitting.penalty import STEPS


def in_lab(**settings):
    return np.array([SurfaceLab(seed=s, **settings).held_out_mse for s in range(1, 21)])


assert np.mean(in_lab(width=too_few) > in_lab(weights="learned")) > 0.7

for m, share in [(enough, 0.8), (enough - 1, 0.4)]:
    assert np.mean(in_lab(target="bump", weights="learned", width=m) < goal) > share
assert np.median(in_lab(target="bump", width=failing)) > goal


def held_out(fit, X, y, groups=None):
    """Each row's prediction, on the folds that `compare` deals by default."""
    sample = ready(X, y, groups)
    fold, z = deal(sample, nnchap.Stream(1)), np.empty(len(y))
    for out in (fold == k for k in np.unique(fold)):
        z[out] = fit(X[~out], y[~out]).predict(X[out])
    return z


def r2(z):
    return 1 - np.mean((z - y) ** 2) / y.var()


X, y = nnchap.concrete()
assert any(nnchap.compare(X, y, groups=mixture, seed=s).verdict == "network" for s in range(2, 6))
line = held_out(partial(nnchap.fit_neuron, activation="identity"), X, y, mixture)
assert abs(r2(line) - scores["linear"]) < 0.001  # so these are the same folds
each = [held_out(partial(nnchap.fit_network, seed=s), X, y, mixture) for s in range(1, 6)]
assert (len(each), round(r2(np.mean(each, axis=0)), 2)) == (averaged, mean_score)
trees = GradientBoostingRegressor(n_estimators=500, random_state=0)
assert round(r2(held_out(trees.fit, X, y, mixture)), 2) == trees_score

X, y = nnchap.diabetes()
assert r2(held_out(partial(nnchap.fit_network, decay=0), X, y)) < diabetes.scores["linear"] - 0.2


# Figure 9.5 on other seeds, with more given to whichever side loses.
def kernel_error(X, y, X_new, f_new, stream, m):
    """Gaussian kernel ridge regression, tuned on the new points like the notebook's rival."""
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
    assert typical(fixed_error, 1500, 2, n) > 10 * best
    assert typical(kernel_error, None, 2, n) > 10 * best
assert typical(patient_error, 8, 50, 4000) > 0.3
for n in rows:
    kernel = typical(kernel_error, None, 50, n)
    assert kernel < typical(learned_error, 48, 50, n) < typical(fixed_error, 480, 50, n)
assert typical(patient_error, overtakes, 50, 4000) < kernel
