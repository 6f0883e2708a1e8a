"""A reader's own table, from a file or from pasted text."""

import codecs
import os
import re
from pathlib import Path

from . import layout, rows, workbook
from .header import Row
from .numbers import Style, convert
from .table import Table

MAX_BYTES = 20_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253"]  # Central European, Cyrillic, western, Greek
# chardet is swamped by digits, and takes a sign before them for a letter, so it sees neither.
NUMBERS = re.compile(rb"(?:[-\d.,;\r\n]|(?<=\d)\t){2,}+(?:[\x80-\xff](?=\d))?")
BINARY = "\1\2\3\4\5\6\7"  # control codes that no text has


def read_table(
    source: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Table:
    """Read named columns from a text file, an .xlsx workbook or pasted text.

    Args:
        source: The file's path, or text of more than one line.
        sheet: A workbook's sheet, by its name or its number from 0. By default, the first that
            has at least half as much in it as the fullest.
        encoding: A text file's encoding, such as "cp1250". By default it is detected.
        decimal: "." or ",", for a file in which no cell shows which is the decimal mark.

    Returns:
        A dict of columns, in which ``table["price"]`` is an array. Missing numbers are NaN. Print
        it to see its first rows, and notes on what was skipped or assumed.
    """
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Pass a file's path, or pasted text, not a {type(source).__name__}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        return from_text(source, decimal)
    path = os.path.expanduser(source)
    if not os.path.isfile(path):
        raise FileNotFoundError(
            f"There is no file {path!r:.200}, looking from {Path.cwd()}. Pass the "
            "path of a file on this computer, or pasted text of more than one line."
        )
    _check_size(os.path.getsize(path))
    return from_bytes(Path(path).read_bytes(), decimal, sheet, encoding)


def from_bytes(
    data: bytes,
    decimal: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    sheets: workbook.Sheets | None = None,
) -> Table:
    """The table in a file's contents. `sheets` is filled in even if that sheet is refused."""
    import chardet  # here, so that `import nnchap` loads only numpy

    notes: list[str] = []
    if data.startswith(b"PK\x03\x04"):
        found_rows = workbook.rows_of(data, sheet, notes, {} if sheets is None else sheets)
        return _table(found_rows, ",", decimal, notes)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise ValueError("This workbook has a password. Save a copy without one.")
    if sheet is not None:
        raise ValueError("This file has no sheets: it is not an .xlsx workbook.")
    words = NUMBERS.sub(b" ", data)
    detected = chardet.detect(words, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)
    found = encoding or detected["encoding"]
    try:
        text = data.decode(found or "ascii")
    except (UnicodeError, LookupError) as error:
        cause = f"cannot be read as {encoding}" if encoding else "is not text"
        raise ValueError(f"This file {cause}. Save it as .xlsx, or as CSV in UTF-8.") from error
    if text.startswith("%PDF") or any(code in text for code in BINARY):
        raise ValueError("This file is not text. Save it as .xlsx, or as CSV in UTF-8.")
    if not (encoding or data.isascii() or codecs.lookup(str(found)).name.startswith("utf")):
        notes.append(
            f"The text is read as {found}. If its letters look wrong, save the file in UTF-8, or "
            "give read_table the encoding."
        )
    return from_text(text, decimal, *notes)


def from_text(text: str, decimal: str | None = None, *notes: str) -> Table:
    """The table in pasted or decoded text."""
    _check_size(len(text))
    said = list(notes)
    found, separator = rows.split(text, decimal, said)
    return _table(found, separator, decimal, said)


def _table(found: list[Row], separator: str, decimal: str | None, notes: list[str]) -> Table:
    columns, lines = layout.columns_of(found, separator, notes)
    values, style, more = convert(columns, Style(decimal), separator, lambda i: f"line {lines[i]}")
    return Table(values, notes + more, lines, style)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"This table takes {size:,} bytes, past the limit of {MAX_BYTES:,}. "
            "Keep fewer rows or columns."
        )
