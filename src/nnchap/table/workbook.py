"""The rows of one sheet of an .xlsx workbook, as its owner sees them."""

import io
import re
import warnings
import zipfile
from typing import Any, TypeAlias

from .cells import Number
from .header import Row
from .rows import check_cells
from .table import as_cell, listed

Grid: TypeAlias = dict[tuple[int, int], str]  # the cells that hold anything, by row and column
Sheets: TypeAlias = dict[str, bool]  # by each sheet's name, whether it is the one that was read
MAX_UNPACKED = 50_000_000  # bytes, which hold about a million cells
LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # what a number's format only prints


def rows_of(data: bytes, wanted: str | int | None, notes: list[str], sheets: Sheets) -> list[Row]:
    book, grids = _opened(data, data_only=True)
    # Contents and notes are mostly words, so a number counts for more.
    worth = {
        name: sum(5 if isinstance(cell, Number) else 1 for cell in grid.values())
        for name, grid in grids.items()
        if book[name].sheet_state == "visible"
    }
    usual = next((name for name in worth if 2 * worth[name] >= max(worth.values())), 0)
    names = list(grids)
    wanted = usual if wanted is None else wanted
    if not (wanted in names or wanted in range(len(names))):
        raise ValueError(f"There is no sheet {wanted!r}. Choose from {listed(names, 30)}.")
    name = wanted if isinstance(wanted, str) else names[wanted]
    sheets.update({each: each == name for each in names})
    if others := [each for each in names if each != name]:
        notes.append(f"This is the sheet {name!r}. The workbook also has {listed(others)}.")

    sheet, grid = book[name], grids[name]
    lines, columns = (sorted({place[k] for place in grid}) for k in (0, 1))
    check_cells(len(lines), len(columns))
    if hidden := [i for i in lines if i in sheet.row_dimensions and sheet.row_dimensions[i].hidden]:
        notes.append(f"Hidden rows are read too: {listed(hidden)}.")
    spans = [each for each in sheet.column_dimensions.values() if each.hidden]
    if hidden := [j for j in columns if any(each.min <= j <= each.max for each in spans)]:
        notes.append(f"Hidden columns are read too: {_headings(grid, lines, hidden)}.")
    if empty := {at for at, c in sheet._cells.items() if c.value is None and c.data_type == "n"}:
        formulas = _opened(data, data_only=False)[0][name]
        if unsaved := sorted({j for i, j in empty if formulas.cell(i, j).data_type == "f"}):
            notes.append(
                f"Formulas under {_headings(grid, lines, unsaved)} have no saved values. Open the "
                "workbook in Excel or LibreOffice, and save it."
            )
    return [Row(i, tuple(grid.get((i, j), "") for j in columns)) for i in lines]


def _opened(data: bytes, data_only: bool) -> tuple[Any, dict[str, Grid]]:
    import openpyxl  # only for a workbook

    try:
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if size <= MAX_UNPACKED:
            with warnings.catch_warnings(action="ignore"):  # of styles that it ignores
                book = openpyxl.load_workbook(io.BytesIO(data), data_only=data_only)
            return book, {sheet.title: _grid(sheet) for sheet in book.worksheets}
    except Exception as error:  # openpyxl has many errors for a damaged file
        raise ValueError("This is no sound .xlsx workbook. Save it as one, or as CSV.") from error
    raise ValueError(
        f"This workbook unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED:,}. "
        "Save the one sheet as CSV."
    )


def _grid(sheet: Any) -> Grid:  # noqa: ANN401
    """Only from the stored cells, since `sheet.rows` would make all those up to the last style."""
    grid = {place: _cell(cell.value, cell.number_format) for place, cell in sheet._cells.items()}
    for merged in sheet.merged_cells.ranges:
        grid |= dict.fromkeys(merged.cells, grid.get((merged.min_row, merged.min_col), ""))
    return {place: cell for place, cell in grid.items() if cell}


def _cell(value: Any, form: str) -> str:  # noqa: ANN401
    if type(value) not in (int, float) or "%" not in form:
        return as_cell(value)
    shown = f"{100 * value:.15g}" if "%" in LITERAL.sub("", form) else value
    return Number(f"{shown}%")


def _headings(grid: Grid, lines: list[int], columns: list[int]) -> str:
    return listed(next((grid[i, j] for i in lines if (i, j) in grid), j) for j in columns)
