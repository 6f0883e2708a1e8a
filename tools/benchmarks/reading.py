"""What `read_table` costs, beside pandas.

Run it alone with ``python -m tools.benchmarks.reading``.
"""

from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from nnchap import read_table

from .report import HEADING, in_turn, row, scaling, seconds


def refused(path: Path) -> None:
    with suppress(ValueError):
        read_table(path)
        raise AssertionError(f"{path} was read.")


def run() -> None:
    frame = pd.DataFrame(np.random.default_rng(0).uniform(0, 100, (300_000, 10)).round(2))
    with TemporaryDirectory() as folder:
        small, large, narrow = (Path(folder, f"{name}.csv") for name in "sln")
        frame.add_prefix("x").to_csv(large, index=False)
        frame.add_prefix("x")[:30_000].to_csv(small, index=False)
        narrow.write_text("1,2\n" * 4_999_000)

        readers = partial(read_table, large), partial(pd.read_csv, large)
        ours, theirs = in_turn(*(partial(seconds, read) for read in readers), rounds=3)
        result = f"{ours / theirs:.0f}× as long ({ours:.1f} s against {theirs:.2f} s)"
        row("read_table on 300,000 × 10 cells, against pandas", result)
        scaling("read_table, 10× the cells", partial(read_table, small), partial(read_table, large))
        row("A narrow file of 20 MB, refused", f"{seconds(partial(refused, narrow)):.1f} s")


if __name__ == "__main__":
    print(HEADING)
    run()
