"""The rows of one sheet of an .xlsx workbook, written out as a text file would have them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .cells import is_number
from .header import Row
from .rows import check_cells
from .table import text

MAX_UNPACKED = 50_000_000  # bytes, which hold about a million cells


def rows_of(data: bytes, sheet: str | int | None, mark: str, notes: list[str]) -> list[Row]:
    """`mark` is the decimal mark to write numbers with."""
    import openpyxl  # only for a workbook

    with _opening():
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_UNPACKED:
        raise ValueError(
            f"This workbook unpacks to {size:,} bytes, past the limit of {MAX_UNPACKED:,}. "
            "Save the one sheet as CSV."
        )
    with _opening():
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    names = [each.title for each in book.worksheets]
    if sheet is None:
        tried = [name for name in names if book[name].sheet_state == "visible"]
    elif sheet in names or sheet in range(len(names)):
        tried = [sheet if isinstance(sheet, str) else names[sheet]]
    else:
        raise ValueError(f"There is no sheet {sheet!r}. Choose from {names!r:.300}.")

    chosen, rows = "", list[Row]()
    for name in tried:
        found = _rows(book[name], mark)
        if _is_table(found) or len(found) > len(rows):
            chosen, rows = name, found
        if _is_table(found):
            break
    if others := [name for name in names if name != chosen]:
        notes.append(f"This is the sheet {chosen!r}. The workbook also has {others!r:.300}.")
    return rows


@contextmanager
def _opening() -> Iterator[None]:
    """openpyxl warns of styles that it ignores, and has many errors for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise ValueError(
            "This file is no sound .xlsx workbook. Save it as one, or as CSV."
        ) from error


def _rows(sheet: Any, mark: str) -> list[Row]:  # noqa: ANN401
    sheet.reset_dimensions()  # which some programs state wrongly
    rows, width, source = list[Row](), 1, enumerate(sheet.rows, 1)
    while True:
        with _opening():
            line, found = next(source, (0, ()))
        if not line:
            return [Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows]
        cells = [_text(cell, mark) for cell in found]
        if any(cells):
            rows.append(Row(line, cells))
            width = max(width, len(cells))
        check_cells(line, width)


def _text(cell: Any, mark: str) -> str:  # noqa: ANN401
    value, percent = cell.value, "%" in (cell.number_format or "")
    if type(value) not in (int, float):
        return text(value)
    digits = f"{100 * value:.15g}" if percent else repr(value)
    if re.search(r"\.\d{3}$", digits):  # 1.234 would be ambiguous
        digits += "0"
    return digits.replace(".", mark) + "%" * percent


def _is_table(rows: list[Row]) -> bool:
    """A cover sheet has no two rows with a number and something beside it."""
    return sum(sum(map(bool, r.cells)) > 1 and any(map(is_number, r.cells)) for r in rows[:200]) > 1
