"""The columns' names, from the lines above a table's values."""

import re
from typing import NamedTuple

from .cells import is_gap, is_number, is_word, quoted

YEAR = re.compile(r"(1[89]|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]  # the garbage collector walks through lists, and passes over these
    more: int = 0  # lines that a cell in quotes runs on into

    @property
    def used(self) -> int:
        """How many cells it has, up to the last that holds anything."""
        return max((j + 1 for j, cell in enumerate(self.cells) if cell), default=0)

    @property
    def is_remark(self) -> bool:
        """One text alone, though it may be merged across the row."""
        texts = set(self.cells) - {""}
        return len(texts) == 1 and is_word(*texts)

    def at(self, columns: list[int]) -> list[str]:
        return [self.cells[j] for j in columns if j < len(self.cells)]


def is_name(cell: str) -> bool:
    return is_word(cell) or bool(YEAR.fullmatch(cell))


def header_of(
    blocks: list[list[Row]], width: int, numeric: list[int], separator: str
) -> tuple[list[str], list[Row], list[Row]]:
    """The names, the lines that give them, and the lines of units or years below those."""
    aligned = separator.isspace()
    block = {row: k for k, rows in enumerate(blocks) for row in rows}

    def fitness(row: Row) -> tuple[bool, int, bool, int]:
        names = set(filter(is_name, row.cells[1:width]))
        return len(row.cells) >= width - aligned, len(names), row.used <= width, block[row]

    main = max(block, key=fitness)
    if aligned and len(main.cells) == width - 1:  # R writes no name above its row names
        return ["", *main.cells], [main], []
    if len(main.cells) < width:
        raise misfit(main, width)
    width = max(width, main.used)
    above = [row for row in blocks[block[main]] if row < main and separator != " "]
    lines = [row for row in above if _spans(row, main)] + [main]
    units: list[Row] = []
    for row in [row for row in block if row > main]:
        names = _joined(lines, width)
        if not _is_units(row, numeric, names):
            break
        # They are not yet names if one repeats, or reaches over the next column.
        reaches = any(names[j - 1] and not names[j] and any(row.at([j])) for j in range(1, width))
        clash = reaches or len(set(names) - {""}) < len(names) - names.count("")
        (lines if clash and separator != " " else units).append(row)
    names = [a or b for a, b in zip(_joined(lines, width), _joined(units, width), strict=True)]
    return names, lines, units


def _spans(row: Row, names: Row) -> bool:
    """Whether it heads groups of columns. A title starts over the first name, and leaves gaps."""
    filled = [cell for cell in row.cells if cell]
    title = row.cells[0] and names.cells[0] and (len(filled) < names.used or len(set(filled)) == 1)
    return len(filled) > 1 and not title and all(map(is_name, filled))


def _is_units(row: Row, numeric: list[int], names: list[str]) -> bool:
    """Words or years over the numbers. One word beside a label is more likely a slip."""
    cells = [cell for cell in row.at(numeric) if not is_gap(cell)]
    if not any(name and cell for name, cell in zip(names, row.cells, strict=False)):
        return True  # it names only the columns that had no name
    if not cells:
        return False
    if not row.cells[0] or cells[0][0] in "([":
        return all(map(is_name, cells))
    return len(cells) > 1 and not any(map(is_number, cells))


def _joined(lines: list[Row], width: int) -> list[str]:
    """Each column's texts from the top down. One that heads a group reaches to the next."""
    parts: list[dict[str, None]] = [{} for _ in range(width)]
    for row in lines:
        last = ""
        for j, cell in enumerate(row.cells[:width]):
            last = cell or last * (row != lines[-1] and any(lines[-1].at([j])))
            parts[j][last] = None
    return [" ".join(filter(None, each)) for each in parts]


def quoted_rows(rows: list[Row], separator: str) -> str:
    texts = [separator.join(row.cells) for row in rows]
    return quoted(texts, range(len(rows)), lambda i: f"line {rows[i].line}")


def misfit(row: Row, width: int) -> ValueError:
    return ValueError(
        f"Line {row.line} has {len(row.cells)} cell(s), where {width} are expected: "
        f"{list(row.cells)!r:.200}. Put quotes round a cell that holds the separator, write NA "
        "for a missing one, or delete the line."
    )
