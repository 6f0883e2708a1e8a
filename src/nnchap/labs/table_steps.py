"""What the table lab's choices do to a table, each with the line of Python that does the same."""

import numpy as np

from ..datasets import table_path
from ..stream import Stream
from ..table import clean
from ..table.cells import Values
from ..table.rare import MOST_CATEGORIES
from ..table.read import read_table
from ..table.table import Table, in_order, text

# A column that is added to hold rows out together, and the columns that those rows share.
GROUPS = {"concrete": ("mixture", 0, 7), "airfoil": ("run", 1, 4)}


class Recipe:
    """A table, and code that makes it. Whatever comes from the reader enters the code by repr."""

    def __init__(self, table: Table, *code: str, groups: str | None = None) -> None:
        self.table = Table(table, table.notes, table.lines, table.style)
        self.code = list(code)
        self.groups = groups  # a column that was added only to group the rows

    def copy(self) -> "Recipe":
        return Recipe(self.table, *self.code, groups=self.groups)

    def leave_out(self, name: str) -> None:
        del self.table[name]
        self.code.append(f"del table[{name!r}]")

    def log(self, name: str) -> str:
        """Returns the new column's name."""
        if not is_loggable(self.table[name]):
            raise ValueError(f"Column {name!r} has no logarithm: that needs numbers above 0.")
        new = f"log({name})"
        while new in self.table:
            new += "'"
        self.table[new] = np.log(self.table.pop(name))
        self.code.append(f"table[{new!r}] = np.log(table.pop({name!r}))")
        return new

    def one_class(self, name: str, label: str, rest: str) -> None:
        """Set one class against the rest, which brackets sort first. A gap stays a gap."""
        values = self.table[name]
        labels = values.astype(str)
        members = [text(each) == label for each in clean.one_spelling(name, values, [])]
        cells = np.unique(labels[members]).tolist()
        gaps = np.unique(labels[clean.gaps(values)]).tolist()
        cases = [np.isin(labels, cells), np.isin(labels, gaps)]
        self.table[name] = np.select(cases, [label, ""], f"({rest})")
        self.code += [
            f"labels = table[{name!r}].astype(str)",
            f"cases = [np.isin(labels, {cells!r}), np.isin(labels, {gaps!r})]",
            f"table[{name!r}] = np.select(cases, [{label!r}, ''], {f'({rest})'!r})",
        ]

    def sample(self, size: int, seed: int) -> None:
        table, count = self.table, self.table.rows
        rows = np.sort(np.argsort(Stream(seed).uniform(count))[:size])
        columns = {name: values[rows] for name, values in table.items()}
        note = f"This is a sample of {size:,} of the {count:,} rows, by the seed."
        lines = [table.lines[i] for i in rows if table.lines]
        self.table = Table(columns, [*table.notes, note], lines, table.style)
        self.code += [
            f"rows = np.sort(np.argsort(nnchap.Stream({seed}).uniform({count}))[:{size}])",
            "table = {name: values[rows] for name, values in table.items()}",
        ]


def shipped(name: str) -> Recipe:
    table = read_table(table_path(name))
    reading = f"table = nnchap.read_table(nnchap.table_path({name!r}))"
    if name not in GROUPS:
        return Recipe(table, reading)
    groups, first, end = GROUPS[name]
    shared = np.column_stack(list(table.values())[first:end])
    table[groups] = np.unique(shared, axis=0, return_inverse=True)[1].ravel()
    return Recipe(
        table,
        reading,
        f"shared = np.column_stack(list(table.values())[{first}:{end}])",
        f"table[{groups!r}] = np.unique(shared, axis=0, return_inverse=True)[1].ravel()",
        groups=groups,
    )


def is_numbers(values: Values) -> bool:
    return values.dtype.kind in "iuf"


def is_loggable(values: Values) -> bool:
    return is_numbers(values) and bool(np.any(values > 0) and not np.any(values <= 0))


def classes_of(values: Values) -> list[str]:
    """The classes in order. Dates have none, and nor do more than two numbers."""
    labels = in_order(clean.one_spelling("", values[~clean.gaps(values)], []).tolist())
    most = MOST_CATEGORIES if values.dtype == object else 2
    if values.dtype.kind in "mM" or not 2 <= len(labels) <= most:
        return []
    return [text(label) for label in labels]
