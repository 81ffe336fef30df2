"""Read a user's CSV, TSV or pasted cells, however a spreadsheet saved them."""

from dataclasses import replace

from charset_normalizer import from_bytes

from glassbox.data.dataset import DataError
from glassbox.data.table import Column, Table
from glassbox.data.words import say, shorten
from glassbox.openbox.reader.grid import Grid, find_grid
from glassbox.openbox.reader.numerals import Cells
from glassbox.openbox.reader.totals import total_rows

MOST_BYTES = 10 * 1024 * 1024
UNICODE = ["utf_8", "utf_16", "utf_32"]
WESTERN = "cp1252"
CODE_PAGES = (*(f"cp125{n}" for n in range(9)), "cp874", "cp932", "gbk", "cp949", "cp950")
# Zip holds .xlsx, .ods and .numbers; the other is the container of .xls.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    content: bytes, name: str, decimal_mark: str = "", code_page: str = WESTERN
) -> Table:
    """The table in a file, or a DataError that says why there is none.

    A column with a bad cell is no error here: it carries a `problem`, told if it is chosen.
    `decimal_mark`, "." or ",", settles cells such as 1,234 where the file itself does not.
    `code_page` is that of the Windows that saved the file, if it is not Unicode.
    """
    if len(content) > MOST_BYTES:
        raise DataError(say("too_many_bytes", most=MOST_BYTES // 1024**2))
    if content.startswith(WORKBOOK_SIGNATURES):
        raise DataError(say("workbook", name=shorten(name)))
    # A table has too few words to judge by language ("°C" in UTF-8 scores as Windows text), so
    # the sample is one character and the first encoding that fits the whole file is taken.
    encodings = [*UNICODE, code_page]
    decoded = from_bytes(
        content, cp_isolation=encodings, steps=1, chunk_size=1, threshold=10
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise DataError(say("not_text", name=shorten(name)))
    grid = find_grid(str(decoded).replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a"))
    columns, notes = _columns(grid, decimal_mark), [say("own", name=shorten(name)), *grid.notes]
    if totals := total_rows(grid, columns):
        key = "totals" if len(totals) > 1 else "totals_one"
        notes.append(say(key, rows=len(totals), row=grid.row_numbers[totals[0]]))
        columns = _columns(_without(grid, set(totals)), decimal_mark)
    return Table(name, columns, " ".join(notes), is_unicode=decoded.encoding in UNICODE)


def _without(grid: Grid, indices: set[int]) -> Grid:
    kept = [index for index in range(len(grid.row_numbers)) if index not in indices]
    columns = [tuple(cells[index] for index in kept) for cells in grid.columns]
    return replace(grid, columns=columns, row_numbers=[grid.row_numbers[i] for i in kept])


def _columns(grid: Grid, decimal_mark: str) -> tuple[Column, ...]:
    all_cells = [
        Cells(heading, unit, cells, grid.row_numbers)
        for heading, unit, cells in zip(grid.names, grid.units, grid.columns, strict=True)
    ]
    file_marks = set().union(*(cells.marks for cells in all_cells))
    columns = []
    for cells in all_cells:
        marks = cells.marks or set(decimal_mark) or file_marks
        mark = next(iter(marks)) if len(marks) == 1 else ""
        if not marks:
            mark = _usual_mark(grid.delimiter, cells)
        columns.append(cells.column(mark))
    return tuple(columns)


def _usual_mark(delimiter: str, cells: Cells) -> str:
    """The decimal mark of a file whose only separators are as in 1,234 or 1.234, if it is clear."""
    if delimiter == ",":
        return "."
    if delimiter == ";":
        # Spreadsheets save with semicolons where the comma is the decimal mark.
        return "," if cells.separators == {","} else ""
    # Three decimals in every cell is a number format; 950 beside 1.234 suggests thousands.
    uniform = all(numeral.separator == "." for numeral in cells.numerals.values())
    rounded = all(cell.endswith("0") for cell in cells.cells if "." in cell)
    return "." if uniform and not rounded else ""
