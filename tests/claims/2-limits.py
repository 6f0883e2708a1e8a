gates = CONSTANTS["gates"]
for row, (u, v) in enumerate(X.astype(int)):
    labels = [gates[name][row] for name in ("and", "or", "xor")]
    holds("three rules of logic", labels == [u & v, u | v, u ^ v])
    says("| {} | {} | {} | {} | {} |".format(u, v, *labels))
holds("the four XOR points", list(y) == gates["xor"])

best = max(np.sum(np.array(labels) == y) for labels in lines if lines[labels])
says(f"you can get {word(best)} points right")
cites("coefficients near $10^{-16}$")

separable = len(lines) - len(unsolved)
says(f"$2^{len(X)} = {len(lines)}$ ways")
says(f"{word(len(lines))} small squares")
says(f"{word(separable)} are separated")
says("Two, {} and {}, are marked".format(*("".join(map(str, labels)) for labels in unsolved)))
says(f"a line for {separable} functions")

w1, w2, w3 = fit.network.weights[0][0].round(9)
says(f"XOR is $x_1 + x_2 - {-w3:g}x_1x_2$")
holds("So XOR is", w1 == w2 == 1)
holds("plain least squares fits XOR with no error", np.allclose(fit.predict(features), y))

cites("With a hundred inputs")
cites("about fifteen years")

within = CONSTANTS["neuron_challenges"]["within"]
says(f"within ${within}$ of its label")
midway = (X[3].sum() + X[2].sum()) / 2
says(f"$x_1 + x_2 = {midway}$")
says(f"$(w_1, w_2, b) = (c, c, -{midway}c)$")
says(f"$c = {np.ceil(2 * np.log(1 / within - 1)):g}$ is enough")

# Exercise 8: parity needs every product of three inputs.
cube = np.array(list(product([0, 1], repeat=3)))
products = np.prod(cube[:, None] ** cube, axis=2)
holds(
    "it holds every possible product of the inputs",
    np.all(abs(np.linalg.solve(products, cube.sum(axis=1) % 2)[1:]) > 0.5),
)
