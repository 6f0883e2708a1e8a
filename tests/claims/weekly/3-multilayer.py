from nnchap.training import levenberg_marquardt


def solved_by_another_method(width):
    networks = [nnchap.fit_xor(width, seed, steps=0).network for seed in range(1, 41)]
    return sum(levenberg_marquardt(network, X, y, 30)[-1] < 0.01 for network in networks)


holds(
    "they give training more ways to succeed",
    solved_by_another_method(2) < solved_by_another_method(6),
)
