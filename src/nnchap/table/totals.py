"""Rows that only sum up other rows. A total is known by its label and by its numbers."""

import re
from collections.abc import Hashable

import numpy as np

from .._arrays import Array
from .cells import NUMBER, Cells, quoted

LABEL = re.compile(
    r"\b((sub|grand)?total(s|e)?|summe|(ins)?gesamt)\b|^(sum|mean|average|all|overall):?$",
    re.IGNORECASE,
)
BLOCKS = 30  # a total covers the rows since one of this many earlier totals, or all of them


def without_totals(
    columns: dict[Hashable, Cells], lines: list[int], notes: list[str]
) -> tuple[dict[Hashable, Cells], list[int]]:
    labels: dict[int, str] = {}
    for column in columns.values():
        cells = column.cells
        if any(map(LABEL.search, column.kinds)):
            found = set(filter(LABEL.search, set(cells)))
            labels |= {i: cell for i, cell in enumerate(cells) if cell in found}
    if len(lines) > 3 and not next(iter(columns.values())).cells[-1]:  # a last row with no label
        labels.setdefault(len(lines) - 1, "")
    if not labels:
        return columns, lines

    written = columns.values()
    numbers = np.column_stack([each.floats(max(NUMBER, key=each.count)) for each in written])
    matching = _matching(numbers, labels)
    # By chance, some rows of a category called "average" would match. Totals all do.
    failed = {label for i, label in labels.items() if i not in matching}
    totals = [i for i in sorted(matching) if labels[i] not in failed]
    texts, place = [labels.get(i, "") for i in range(len(lines))], lambda i: f"line {lines[i]}"
    if doubtful := [
        i for i in sorted(labels) if i not in matching and "total" in labels[i].lower()
    ]:
        rows = quoted(texts, doubtful, place)
        notes.append(f"Kept, since their numbers are not the sums of other rows: {rows}.")
    if totals:
        notes.append(f"Skipped as totals: {quoted(texts, totals, place)}.")
    kept = sorted(set(range(len(lines))).difference(totals))
    columns = {name: Cells([each.cells[i] for i in kept]) for name, each in columns.items()}
    return columns, [lines[i] for i in kept]


def _matching(numbers: Array, labels: dict[int, str]) -> set[int]:
    """The labelled rows whose numbers are the sums, or the means, of other rows."""
    ordinary = np.isfinite(numbers)
    ordinary[list(labels)] = False
    sums = np.vstack([0 * ordinary[0], np.cumsum(np.where(ordinary, numbers, 0), axis=0)])
    counts = np.vstack([0 * ordinary[0], np.cumsum(ordinary, axis=0)])
    marks, found = sorted(labels), set[int]()
    for k, row in enumerate(marks):
        following = marks[k + 1] if k + 1 < len(marks) else len(numbers)
        spans = [(0, len(numbers)), (row, following), (0, row)]
        starts, ends = np.transpose(
            spans + [(start, row) for start in marks[max(0, k - BLOCKS) : k]]
        )
        total, count = sums[ends] - sums[starts], counts[ends] - counts[starts]
        given = np.isfinite(numbers[row])
        close = np.isclose(total, numbers[row], rtol=0.001) & (count > (not labels[row]))
        if not labels[row]:
            needed = given.sum()
        elif re.search("total|sum|gesamt", labels[row].lower()):
            sure = (close & (count > 1) & (total != 0)).any()  # the other columns may be rates
            needed = 1 if sure else given.sum() / 2
        else:
            decimals = np.array([len(f"{value:.12g}".partition(".")[2]) for value in numbers[row]])
            rounded = abs(total / np.maximum(count, 1) - numbers[row]) <= 0.5 / 10.0**decimals
            close, needed = (close | rounded) & (count > 1), 0.6 * given.sum()
        if numbers[row, given].any() and close.sum(axis=1).max() >= needed:
            found.add(row)
    return found
