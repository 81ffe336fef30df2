"""Read a user's CSV, TSV or pasted cells, however a spreadsheet saved them."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import chain, zip_longest

from charset_normalizer import from_bytes

from glassbox.data.dataset import DataError
from glassbox.data.table import Aside, Table, fold, tidy
from glassbox.data.words import listed, paragraph, shorten
from glassbox.openbox.reader import TEXT
from glassbox.openbox.reader.grid import Grid, find_grid
from glassbox.openbox.reader.lines import MOST_ROWS, Row
from glassbox.openbox.reader.numerals import Cells
from glassbox.openbox.reader.totals import summaries

MOST_BYTES = 10 * 1024 * 1024
UNICODE = ["utf_8", "utf_16", "utf_32"]
WESTERN = "cp1252"
CODE_PAGES = (*(f"cp125{n}" for n in range(9)), "cp874", "cp932", "gbk", "cp949", "cp950")
# Zip holds .xlsx, .ods and .numbers; the other is the container of .xls.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
ARFF = re.compile(r"^@relation\s", re.IGNORECASE | re.MULTILINE)
IN_DOUBT = ("label_only", "numbers_only")


def read_table(
    content: bytes,
    name: str,
    decimal_mark: str = "",
    code_page: str = WESTERN,
    keep: Collection[int] = (),
    drop: Collection[int] = (),
) -> Table:
    """The table in a file, or a DataError that says why there is none.

    A column with a bad cell is no error here: it carries a `problem`, told if it is chosen.
    `decimal_mark`, "." or ",", settles cells such as 1,234 where the file itself does not.
    `code_page` is that of the Windows that saved the file, if it is not Unicode.
    `keep` and `drop` overrule the reader about the table's `asides`, each named by one of its rows.
    """
    text, is_unicode = _decoded(content, name, code_page)
    grid = find_grid(text)
    cells = _cells(grid, grid.rows, decimal_mark)
    found = [(kind, rows) for kind, rows in grid.others.items() if rows]
    found += [(kind, [grid.rows[i] for i in indices]) for kind, indices in summaries(cells)]
    asides = sorted((_aside(*each, keep, drop) for each in found), key=lambda aside: aside.rows)
    left_out = {number for aside in asides if aside.left_out for number in aside.rows}
    doubted = {number for aside in asides if not aside.left_out for number in aside.rows}
    every = sorted(chain(grid.rows, *grid.others.values()), key=lambda row: row.number)
    used = [row for row in every if row.number not in left_out]
    if len(used) > MOST_ROWS:
        raise DataError(TEXT("too_many_rows", most=MOST_ROWS))
    if used != grid.rows:
        cells = _cells(grid, used, decimal_mark)

    # What is above the table is listed, but it is no loss to mention beside a run.
    left_out -= {row.number for row in grid.others["title"] + grid.others["unmatched"]}
    notes = [
        TEXT(key, count=len(numbers), rows=listed(sorted(numbers)))
        for key, numbers in (("left_out", left_out), ("doubted", doubted))
        if numbers
    ]
    about = paragraph([TEXT("own", name=shorten(name)), grid.remark, *notes])
    first, *rest = (each.column() for each in cells)
    first = replace(
        first, blank_heading=bool(grid.names) and first.name not in map(tidy, grid.names)
    )
    return Table(name, (first, *rest), about, is_unicode, tuple(asides))


def _aside(kind: str, rows: list[Row], keep: Collection[int], drop: Collection[int]) -> Aside:
    numbers = tuple(row.number for row in rows)
    text = shorten(tidy(rows[0].text))
    finding = TEXT(f"finding.{kind}", count=len(rows), rows=listed(numbers), text=text)
    if kind in IN_DOUBT:
        return Aside(numbers, finding, left_out=not set(drop).isdisjoint(numbers))
    return Aside(numbers, finding, left_out=set(keep).isdisjoint(numbers))


def _decoded(content: bytes, name: str, code_page: str) -> tuple[str, bool]:
    """The text, and whether it was Unicode."""
    if len(content) > MOST_BYTES:
        raise DataError(TEXT("too_many_bytes", most=MOST_BYTES // 1024**2))
    if content.startswith(WORKBOOK_SIGNATURES):
        raise DataError(TEXT("workbook", name=shorten(name)))
    # A table has too few words to judge by language ("°C" in UTF-8 scores as Windows text), so
    # the sample is one character and the first encoding that fits the whole file is taken.
    encodings = [*UNICODE, code_page]
    decoded = from_bytes(
        content, cp_isolation=encodings, steps=1, chunk_size=1, threshold=10
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise DataError(TEXT("not_text", name=shorten(name)))
    text = str(decoded).replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    if ARFF.search(text):
        raise DataError(TEXT("arff", name=shorten(name)))
    return text, decoded.encoding in UNICODE


def _cells(grid: Grid, rows: list[Row], decimal_mark: str) -> list[Cells]:
    """Those rows as columns, each with its name and its decimal mark."""
    if not rows:
        raise DataError(TEXT("no_rows"))
    headed = zip_longest(grid.names, grid.units, *(row.cells for row in rows), fillvalue="")
    filled = [column for column in headed if any(column)]
    if min(len(filled), grid.width) < 2:
        raise DataError(TEXT("one_column"))
    for row in rows:
        grid.check(row)
    names, numbers = _unique_names([column[0] for column in filled]), [row.number for row in rows]
    columns = [
        Cells(name, column[1].strip("()[]-"), column[2:], numbers)
        for name, column in zip(names, filled, strict=True)
    ]
    file_marks = set().union(*(cells.marks for cells in columns))
    for cells in columns:
        marks = cells.marks or set(decimal_mark) or file_marks
        if len(marks) < 2:
            cells.mark = "".join(marks) or _usual_mark(grid.delimiter, cells)
    return columns


def _unique_names(headings: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, heading in enumerate(headings, 1):
        name = stem = tidy(heading) or TEXT("unnamed", position=position)
        copy = 1
        while fold(name) in names:
            copy += 1
            name = TEXT("copy", name=stem, copy=copy)
        names[fold(name)] = name
    return list(names.values())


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
