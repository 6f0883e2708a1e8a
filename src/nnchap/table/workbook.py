"""The rows of one sheet of an .xlsx workbook, as its owner sees them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from .cells import Number
from .header import Row
from .rows import check_cells
from .table import listed, text

Grid: TypeAlias = dict[tuple[int, int], str]  # the cells that hold anything, by row and column
Sheets: TypeAlias = dict[str, bool]  # by each sheet's name, whether it is the one that was read
MAX_UNPACKED = 50_000_000  # bytes, which hold about a million cells
LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # what a number's format only prints


def rows_of(data: bytes, wanted: str | int | None, notes: list[str], sheets: Sheets) -> list[Row]:
    import openpyxl  # only for a workbook

    with _opening():
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_UNPACKED:
        raise ValueError(
            f"This workbook unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED:,}. "
            "Save the one sheet as CSV."
        )
    with _opening():
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
        grids = {sheet.title: _grid(sheet) for sheet in book.worksheets}
        shown = {name: _worth(grids[name]) for name in grids if book[name].sheet_state == "visible"}
        usual = [name for name in shown if 2 * shown[name] >= max(shown.values())][0]  # noqa: RUF015
    names = list(grids)
    if not (wanted is None or wanted in names or wanted in range(len(names))):
        raise ValueError(f"There is no sheet {wanted!r}. Choose from {listed(names, 30)}.")
    name = usual if wanted is None else wanted if isinstance(wanted, str) else names[wanted]
    sheets.update({each: each == name for each in names})
    if others := [each for each in names if each != name]:
        notes.append(f"This is the sheet {name!r}. The workbook also has {listed(others)}.")

    sheet: Any = book[name]
    grid = grids[name]
    lines, columns = (sorted({place[k] for place in grid}) for k in (0, 1))
    check_cells(len(lines), len(columns))
    if hidden := [i for i in lines if i in sheet.row_dimensions and sheet.row_dimensions[i].hidden]:
        notes.append(f"Hidden rows are read too: {listed(hidden)}.")
    spans = [each for each in sheet.column_dimensions.values() if each.hidden]
    if hidden := [j for j in columns if any(each.min <= j <= each.max for each in spans)]:
        notes.append(f"Hidden columns are read too: {_headings(grid, lines, hidden)}.")
    if empty := {at for at, c in sheet._cells.items() if c.value is None and c.data_type == "n"}:
        with _opening():
            formulas: Any = openpyxl.load_workbook(io.BytesIO(data))[name]
        if unsaved := sorted({j for i, j in empty if formulas.cell(i, j).data_type == "f"}):
            notes.append(
                f"Formulas under {_headings(grid, lines, unsaved)} have no saved values. Open the "
                "workbook in Excel or LibreOffice, and save it."
            )
    return [Row(i, tuple(grid.get((i, j), "") for j in columns)) for i in lines]


@contextmanager
def _opening() -> Iterator[None]:
    """openpyxl warns of styles that it ignores, and has many errors for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise ValueError("This is no sound .xlsx workbook. Save it as one, or as CSV.") from error


def _grid(sheet: Any) -> Grid:  # noqa: ANN401
    """Only from the stored cells, since `sheet.rows` would make all those up to the last style."""
    grid = {place: _cell(cell.value, cell.number_format) for place, cell in sheet._cells.items()}
    for merged in sheet.merged_cells.ranges:
        grid |= dict.fromkeys(merged.cells, grid.get((merged.min_row, merged.min_col), ""))
    return {place: cell for place, cell in grid.items() if cell}


def _cell(value: Any, form: str) -> str:  # noqa: ANN401
    if type(value) not in (int, float):
        return text(value)
    shown = float(f"{100 * value:.15g}") if "%" in LITERAL.sub("", form) else value
    return Number.of(shown, "%" * ("%" in form))


def _worth(grid: Grid) -> int:
    """Contents and notes are mostly words."""
    return sum(5 if isinstance(cell, Number) else 1 for cell in grid.values())


def _headings(grid: Grid, lines: list[int], columns: list[int]) -> str:
    return listed(next((grid[i, j] for i in lines if (i, j) in grid), j) for j in columns)
