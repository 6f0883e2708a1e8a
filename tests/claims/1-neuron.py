import re

# The weighted sum, whose variables the notebook goes on to reuse.
x, w = (eval(re.search(rf"^{v} = (np.array.*)", CODE, re.MULTILINE)[1]) for v in "xw")
b = float(re.search(r"neuron\(x, w, ([\d.]+)", CODE)[1])
terms = " ".join(f"{'-' if term < 0 else '+'} {abs(term):g}" for term in [*(x * w), b])
says(f"${terms[2:]} = {x @ w + b:g}$")
holds("the output is a little above ½", 0.5 < neuron(x, w, b, sigmoid) < 0.6)

fits = re.findall(r"w = (\S+), b = (\d\S+|-\S+)$", CODE, re.MULTILINE)
holds("Both pairs agree in every printed digit", fits[0] == fits[1] != fits[2] == fits[3])
holds(
    "only by sampling error",
    np.allclose(np.array(fits[::2], dtype=float), [[2, 1], [2, -0.5]], atol=0.3),
)

at_two_points = nnchap.Network([[[2, -1]]], [[-1]])([[2, 1], [0, 3]])
says("$z = 4 - 1 - 1 = {0:g}$, so $a = {0:g}$. At $(0, 3)$, $z = {1:g}$".format(*at_two_points))

above = CONSTANTS["neuron_challenges"]["above"]
cites("through $(1, 0)$ and $(0, 0.5)$")
says(f"output above ${above}$")
says(rf"$\sigma(2c) > {above}$ needs $c > \ln {np.sqrt(above / (1 - above)):.3g}$")
cites("the top becomes 2")
