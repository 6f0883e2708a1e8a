"""Where the table starts and ends: it is the longest run of values below a line of names."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from statistics import median_low

from .cells import Cells, is_gap, is_number, is_word
from .containers import distinct
from .header import YEAR, Row, header_of, is_name, misfit, quoted_rows
from .rows import SAMPLE, check_cells
from .totals import FOOT, LABEL, without_totals

VALUE = re.compile(r"\d|-\d+([.,]\d+)?$")
COMMENT = re.compile(r"#+( (?!of |\d+[,;\t])|$)")


def _step(a: Row, b: Row) -> int:
    return b.line - a.line - a.more


class Shape:
    """What most of the rows look like."""

    def __init__(self, rows: list[Row]) -> None:
        sample = rows[:: 1 + len(rows) // SAMPLE]
        widths = Counter(len(row.cells) for row in sample if len(row.cells) > 1)
        commonest = max(widths, key=widths.__getitem__, default=1)
        self.width = min(commonest, max(row.used for row in sample))
        self.full = [row for row in sample if len(row.cells) >= self.width]
        columns = list(zip(*(row.cells for row in self.full), strict=False))[: self.width]
        counts = [(sum(map(is_number, each)), sum(map(is_word, each))) for each in columns]
        # Three of a column's words may be its title, its name and its unit.
        self.numeric = [j for j, (n, words) in enumerate(counts) if n >= max(1, words - min(n, 3))]
        years = [sum(bool(YEAR.fullmatch(cell)) for cell in columns[j]) for j in self.numeric]
        self.years = all(2 * count > len(self.full) for count in years)
        self.spacing = median_low([_step(a, b) for a, b in pairwise(rows[:SAMPLE])] or [1])

    def holds_values(self, row: Row) -> bool:
        """It has numbers where the rest do or, in a table of text, shares a label with one."""
        if not self.numeric:
            others = (other.cells for other in self.full if other.cells != row.cells)
            return any(
                a == b != "" for each in others for a, b in zip(row.cells, each, strict=False)
            )
        cells = row.at(self.numeric)
        # Years are names, above numbers that are not years.
        numbers = [c for c in cells if is_number(c) and (self.years or not YEAR.fullmatch(c))]
        return bool(numbers) and not any(map(is_word, cells))

    def blocks(self, rows: list[Row]) -> list[list[Row]]:
        """Empty lines set them apart."""
        starts = [i for i, (a, b) in enumerate(pairwise(rows), 1) if _step(a, b) > self.spacing]
        return [rows[a:b] for a, b in pairwise([0, *starts, len(rows)])]

    def begins_table(self, before: Row, row: Row) -> bool:
        """Whether it is a line of names. With just one word over the numbers, it may be a slip."""
        filled, words = list(filter(None, row.cells)), sum(map(is_word, row.at(self.numeric)))
        apart = before.is_remark or _step(before, row) > self.spacing
        different = len({cell for cell in filled if cell[0].isalpha()}) == len(filled)
        enough = words > 0 if apart else different and words == len(self.numeric) > 1
        return enough and not row.is_remark and len(filled) > 1 and all(map(is_name, filled))

    def is_more(self, block: list[Row]) -> bool:
        """Whether a block looks like more of the table, and not like a few other figures."""
        usual = median_low(sum(map(bool, row.cells)) for row in self.full)
        alike = [row for row in block if sum(map(bool, row.cells)) > 0.6 * usual]
        fits = any(self.holds_values(row) or not self.numeric for row in alike)
        return fits or (len(block) > FOOT and any(map(self.holds_values, block)))


def _runs(rows: list[Row], shape: Shape) -> list[tuple[list[Row], list[Row]]]:
    """Each run of values, with the lines above it. A heading that only repeats is left out."""
    if not any(map(shape.holds_values, rows[:SAMPLE])):
        first = 1 + next(i for i, row in enumerate(rows) if row.used >= shape.width)
        return [(rows[:first], rows[first:])]
    head, body, seen = list[Row](), list[Row](), list[tuple[str, ...]]()
    runs, j = [(head, body)], min(shape.numeric, default=0)
    for before, row in pairwise([rows[0], *rows]):
        if not body:
            (body if shape.holds_values(row) else head).append(row)
            if not body and not (shape.numeric and all(map(is_gap, row.at(shape.numeric)))):
                seen = [each.cells for each in head[:SAMPLE]]
        elif row.cells in seen and (before.cells in seen or not before.is_remark):
            continue
        elif row.cells not in seen and j < len(row.cells) and VALUE.match(row.cells[j]):
            body.append(row)  # as nearly every row is, so this is quick
        elif shape.begins_table(before, row):
            head, body = [body.pop(), row] if before.is_remark and body[1:] else [row], []
            runs.append((head, body))
        else:
            body.append(row)
    return runs


def _longest(rows: list[Row], shape: Shape) -> tuple[list[Row], list[Row]]:
    """A short or narrow run of other figures is no table. Two tables are one too many."""
    *others, (head, body) = sorted(_runs(rows, shape), key=lambda run: len(run[1]))
    for above, other in others:
        values = [row for row in other if not any(map(LABEL.search, row.cells))]
        wide = sum(row.used >= shape.width for row in values)
        if above and (wide > 1 or len(values) > max(3, len(body) / 2)):
            spans = [(above[0].line, other[-1].line), ((head or body)[0].line, body[-1].line)]
            where = " and ".join(f"{first} to {last}" for first, last in sorted(spans))
            raise ValueError(
                f"There are two tables here, on lines {where}. Keep one, or join them."
            )
    blocks = shape.blocks(body)
    while len(blocks) > 1 and not shape.is_more(blocks[-1]):
        blocks.pop()
    return head, [row for block in blocks for row in block]


def columns_of(
    everything: list[Row], separator: str, notes: list[str]
) -> tuple[dict[Hashable, Cells], list[int]]:
    """Each column's cells by its name, and the line of each row."""
    comments, rows = list[Row](), list[Row]()
    for row in everything:
        is_comment = row.cells[0][:1] == "#" and COMMENT.match(separator.join(row.cells))
        (comments if is_comment else rows).append(row)
    if not rows or len(everything) < 2:
        raise ValueError("There is no table here. It needs a line of names and a line of values.")
    shape = Shape(rows)
    head, body = _longest(rows, shape)
    if body and shape.width > 1 and all(row.is_remark for row in head):  # a comment may have names
        above = [row for row in comments if row.line < body[0].line]
        above += [Row(row.line, row.cells[1:]) for row in above if separator == " "]
        named = sorted(row for row in above if len(row.cells) == shape.width)[-1:]
        head = named or head * (shape.width == 2)

    names, used = [""] * shape.width, list[Row]()
    if head:
        names, used, units = header_of(shape.blocks(head), shape.width, shape.numeric, separator)
        body = [row for row in head if row > max(used + units)] + body
    else:
        notes.append(f"Line {body[0].line} is read as values. To be names, they need letters.")
    if numbers := [row.line for row in used if any(map(is_number, row.cells))]:
        notes.append(f"Line {numbers[0]} is read as names, though it holds numbers.")
    body = without_totals(_fitted(body, len(names), shape.numeric, separator, notes), notes)
    if not body:
        raise ValueError("There are no rows of values below the names.")
    kept = {row.line for row in used + body}
    *earlier, (first, *_) = shape.blocks(everything[-FOOT:])
    if len(earlier) == 1 and first.line in kept and first.line > body[0].line:
        notes.append(f"Line {first.line} follows an empty line, and is read as more values.")
    if skipped := [row for row in everything if row.line not in kept]:
        notes.append(f"Skipped, as no part of the table: {quoted_rows(skipped, separator)}.")
    unique = distinct([str(name) or f"column_{j}" for j, name in enumerate(names, 1)], len(names))
    each = zip(names, unique, zip(*(row.cells for row in body), strict=False), strict=False)
    columns = {key: Cells(cells) for name, key, cells in each if name or any(cells)}
    return columns, [row.line for row in body]


def _fitted(
    body: list[Row], width: int, numeric: list[int], separator: str, notes: list[str]
) -> list[Row]:
    """Many programs leave out a row's empty last cells. One short row may be a slip."""
    while body and numeric and body[-1].is_remark:
        body.pop()
    check_cells(len(body), width)
    body = [row for row in body if len(row.cells) == width or not row.is_remark]
    short = [row for row in body if len(row.cells) < width]
    long = [row for row in body if len(row.cells) > width and any(row.cells[width:])]
    if separator == " " and body and len(short) == len(body):  # a name has a space in it
        raise misfit(body[0], width)
    habit = separator != " " and len(short) >= max(2, len(body) / 10)
    remarked = separator == " " and width - 1 in numeric  # as by "Provisional"
    for row in sorted(short + long):
        cells, extra = row.at(numeric), row.cells[width:]
        fits = (remarked and all(map(is_word, extra))) if extra else len(cells) == len(numeric)
        if any(map(is_word, cells)) or not (fits or (habit and not extra)):
            raise misfit(row, width)
    if long:
        notes.append(f"Words after the last column are skipped, first on line {long[0].line}.")
    if short:
        notes.append(f"{len(short):,} row(s) end in empty cells, first on line {short[0].line}.")
        return [row._replace(cells=(row.cells + ("",) * width)[:width]) for row in body]
    return body
