def bias_and_variance(recipe, width, **options):
    """The squared bias and the variance, over as many new samples."""
    draws, curves = nnchap.Stream(0), []
    for seed in seeds:
        at = 4 * draws.uniform(len(few)) - 2
        readings = f(at) + draws.normal(len(few), sd=sd)
        curves.append(recipe(at, readings, width, seed, **options).predict(x))
    return np.mean((np.mean(curves, axis=0) - y) ** 2), np.var(curves, axis=0).mean()


narrow = bias_and_variance(nnchap.fit_curve, widths[0], method="lm", steps=long)
wide = bias_and_variance(nnchap.fit_curve, widths[-1], method="lm", steps=long)
early = bias_and_variance(nnchap.fit_curve, widths[-1], method="lm", steps=brief)
penalized = bias_and_variance(nnchap.fit_curve, widths[-1], method="lm", decay=penalty)
holds("The narrow network has more **bias**", narrow[0] > max(wide[0], early[0], penalized[0]))
holds("The wide one has more **variance**", wide[1] > 2 * max(narrow[1], early[1], penalized[1]))

# The error on new points again, from other samples and starts, and with other noise.
(cell,) = (cell for cell in In if "ways = " in cell)
for draws, noise in [(1, 0.2), (2, 0.15), (3, 0.4)]:
    again = globals() | {"seeds": range(20 * draws + 1, 20 * draws + 21)}
    exec(cell.replace("Stream(0), 0.2", f"Stream({draws}), {noise}"), again)
    holds("most of that harm is gone", again["sd"] == noise, morals_hold(again["new"]))

by_width = [[OverfitLab(width=m, seed=s).held_out_mse for s in range(1, 9)] for m in (4, 14, 30)]
few_weights, as_many, more = np.median(by_width, axis=1)
holds("the error falls, rises and falls again", as_many > 10 * max(few_weights, more))
holds("the second fall is no cure", few_weights < more)
for seed in (1, 2, 3):
    erratic = [OverfitLab(width=m, seed=seed).held_out_mse for m in range(12, 19)]
    holds("This range of widths is erratic", max(erratic) > 10 * min(erratic))

for seed in (overfit_lab.seed, 1, 2, 3):
    overfit = OverfitLab(seed=seed)
    for cured in (OverfitLab(seed=seed, step=5), OverfitLab(seed=seed, decay=0.01)):
        holds(
            "a small penalty does what stopping early does",
            overfit.fit.mse < cured.fit.mse,
            overfit.held_out_mse > 1.5 * cured.held_out_mse,
        )

labs = [DepthLab(weights="trained", seed=seed) for seed in seeds]
runs = [each.fit for each in labs]
peaks = np.array([[r.network.hidden(r.X, k).max(axis=0) for k in (1, 2, 3)] for r in runs])
dead = peaks == 0  # by seed, layer and neuron
holds("ends with at least one", dead.any(axis=(1, 2)).mean() > 0.5)
holds("A whole dead layer leaves a flat line", dead[0].all(axis=1).any())
rivals = [np.mean((each.shallow(each.fit.X) - each.fit.y) ** 2) for each in labs]
holds("loses its lead when they are trained", np.median(rivals) < np.median([r.mse for r in runs]))


fewest = [CurveLab(width=5, seed=seed, method="lm", steps=200) for seed in range(1, 21)]
holds("steps, from most seeds", np.median([each.fit.mse for each in fewest]) < target)
