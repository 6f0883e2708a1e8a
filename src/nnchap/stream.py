"""R's random numbers, so that one seed gives one network in R, Python and the browser.

numpy does not promise the same draws from one release to the next, and browsers have no
seeded generator at all.
"""

from statistics import NormalDist

import numpy as np

from . import _checks as checks
from ._arrays import Array


class Stream:
    """The draws R makes after ``set.seed(seed)``, for a seed from 0 to 2147483647.

    Pass a stream as the ``seed`` of several fits, and each goes on where the last one stopped.
    """

    def __init__(self, seed: int) -> None:
        s = checks.whole("seed", seed, 0, checks.MAX_SEED)
        scrambled = [s := (69069 * s + 1) % 2**32 for _ in range(51 + 624)]
        self._twister = np.random.MT19937(0)
        self._twister.state = {
            "bit_generator": "MT19937",
            "state": {"key": np.array(scrambled[51:], dtype=np.uint32), "pos": 624},
        }

    def uniform(self, n: int) -> Array:
        """Return an array of the next n draws from the interval (0, 1), as ``runif(n)``."""
        bits = self._twister.random_raw(checks.whole("n", n, 0, checks.MAX_CELLS))
        return np.maximum(bits, 0.5) / 2**32  # like R, never exactly 0

    def normal(self, n: int, sd: float = 1.0) -> Array:
        """Return an array of the next n normal draws with mean 0, as ``rnorm(n, sd = sd)``."""
        u = self.uniform(2 * checks.whole("n", n, 0, checks.MAX_CELLS // 2))
        p = (np.floor(2**27 * u[0::2]) + u[1::2]) / 2**27
        return sd * np.fromiter(map(NormalDist().inv_cdf, p), dtype=np.float64)


def as_stream(seed: int | Stream) -> Stream:
    """The stream that a `seed` argument stands for."""
    return seed if isinstance(seed, Stream) else Stream(seed)
