"""The chapter's data. Each loader returns fresh arrays: inputs, then targets."""

from pathlib import Path

import numpy as np

from . import _checks as checks
from ._arrays import Array

TABLES = ("airfoil", "concrete", "diabetes", "penguins")

_NILE = """
1120 1160 963 1210 1160 1160 813 1230 1370 1140 995 935 1110 994 1020 960 1180 799 958 1140 1100
1210 1150 1250 1260 1220 1030 1100 774 840 874 694 940 833 701 916 692 1020 1050 969 831 726 456
824 702 1120 1100 832 764 821 768 845 864 862 698 845 744 796 1040 759 781 865 845 944 984 897
822 1010 771 676 649 846 812 742 801 1040 860 874 848 890 744 749 838 1050 918 986 797 923 975
815 1020 906 901 1170 912 746 919 718 714 740
"""


def xor() -> tuple[Array, Array]:
    """Return X, the unit square's corners, shape (4, 2), and y, their exclusive or, shape (4,)."""
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0.0, 1, 1, 0])


def wave(n: int = 200) -> tuple[Array, Array]:
    """Return x, n evenly spaced points on [-2, 2], and y = sin(3x) + 0.4 cos(7x)."""
    x = np.linspace(-2, 2, checks.whole("n", n, 2, checks.MAX_ROWS))
    return x, np.sin(3 * x) + 0.4 * np.cos(7 * x)


def rings() -> tuple[Array, Array]:
    """Return points X and classes y: a ring of 24 of class 0 round a ring of 12 of class 1."""
    angle = np.pi / 12 * np.r_[0:24, 0:24:2]
    y = np.repeat([0.0, 1.0], [24, 12])
    radius = np.where(y == 1, 0.25, 0.7)
    return 0.5 + np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), y


def moons() -> tuple[Array, Array]:
    """Return points X and classes y: two half circles of 16 points each, hooked together."""
    angle = np.pi / 15 * np.arange(16)
    moon = np.column_stack([0.25 + 0.5 * np.cos(angle), 0.4 + 0.5 * np.sin(angle)])
    return np.vstack([moon, 1 - moon]), np.repeat([0.0, 1.0], 16)


def nile() -> tuple[Array, Array]:
    """Return x, the years 1871 to 1970, and y, the Nile's yearly flow at Aswan in cubic metres.

    Public-domain measurements from Cobb (1978), as distributed with R and statsmodels.
    """
    return np.arange(1871.0, 1971.0), 1e8 * np.array(_NILE.split(), dtype=float)


def concrete() -> tuple[Array, Array]:
    """Return X, samples of concrete, shape (1030, 8), and y, their compressive strength in MPa.

    The columns are cement, slag, fly ash, water, superplasticizer, coarse aggregate and fine
    aggregate, in kg per cubic metre, and then age in days. From Yeh (1998), under CC BY 4.0.
    """
    return _table("concrete")


def diabetes() -> tuple[Array, Array]:
    """Return X, patients, shape (442, 10), and y, how far their diabetes progressed in a year.

    The columns are age, sex, body mass index, blood pressure and six blood serum measurements.
    From Efron, Hastie, Johnstone and Tibshirani (2004), as distributed with scikit-learn.
    """
    return _table("diabetes")


def table_path(name: str) -> Path:
    """Return a CSV file's path, for `read_table`: "airfoil", "concrete", "diabetes" or "penguins".

    The first has 1,503 readings of a wing's noise in a wind tunnel, from Brooks, Pope and
    Marcolini (1989), under CC BY 4.0. The last has the species, island, four measurements and sex
    of 344 penguins, with some gaps, from Gorman, Williams and Fraser (2014), under CC0.
    """
    return Path(__file__).parent / "data" / f"{checks.choice('table', name, TABLES)}.csv"


def _table(name: str) -> tuple[Array, Array]:
    table = np.loadtxt(table_path(name), delimiter=",", skiprows=1, encoding="utf-8")
    return table[:, :-1].copy(), table[:, -1].copy()
