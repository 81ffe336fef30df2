"""Find the table in a text: its delimiter, its header, and the rows that are data."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from glassbox.data.dataset import DataError
from glassbox.data.table import fold, tidy
from glassbox.data.words import say
from glassbox.openbox.reader.numerals import is_missing, is_number

MOST_ROWS = 100_000
MOST_COLUMNS = 200
DELIMITERS = "\t;|,"
GLANCE = 100  # Rows that decide the layout, and the most that titles and notes may take up.
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;]*(?=[\r\n])', re.IGNORECASE)
SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|average|avg|mean|median|minimum|maximum|variance"
    r"|st(andar)?d\.? ?dev(iation)?\.?|stdev|mittelwert|durchschnitt|moyenne|promedio):?"
)
# Max can be a student: these are statistics only in the company of others.
SHORT_SUMMARY = re.compile(r"(min|max|sd|std|count|range|mode)[.:]?")
RULE = re.compile(r":?(-{3,}|={3,}):?")
UNIT = re.compile(
    r"[(\[].+[)\]]|[$€£¥%°]|°[CF]|([mckµ]?[mgsl][²³23]?|h|hrs?|hours|min|years?|days|mi|ft|in|lbs?"
    r"|k?[JWN]|k?Pa|k?Wh|kcal|mph|bpm|mmHg|USD|EUR|GBP)(/\w{1,4})?"
)
YEAR = re.compile(r"(19|20)\d\d")
END = "\x03"


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet counts, with titles and empty rows."""
    cells: list[str]
    """Up to the last one that is filled."""
    width: int
    """With the empty cells at the end."""


@dataclass(frozen=True)
class Grid:
    delimiter: str
    names: list[str]
    units: list[str]
    columns: list[tuple[str, ...]]
    row_numbers: list[int]
    notes: list[str]


def find_grid(text: str) -> Grid:
    hint = EXCEL_HINT.match(text)
    if hint and hint[1] in DELIMITERS:
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = _delimiter(text)
    rows = list(islice(_rows(text, delimiter), MOST_ROWS + GLANCE + 1))
    if not rows:
        raise DataError(say("empty_file"))
    start = _first_data_row(rows[:GLANCE])
    header = rows[start - 1] if start else None
    if header and len(header.cells) < 2:
        header = None
    units: list[str] = []
    if header and start < len(rows) and _are_units(rows[start]):
        units, start = rows[start].cells, start + 1
    body, notes = _body(rows[start:], header)
    if len(body) > MOST_ROWS or len(rows) > MOST_ROWS + GLANCE:
        raise DataError(say("too_many_rows", most=MOST_ROWS))
    if not body:
        raise DataError(say("no_rows"))
    width = header.width if header else Counter(row.width for row in body).most_common(1)[0][0]
    for row in body:
        if len(row.cells) > width:
            raise DataError(say("long_row", row=row.number, cells=len(row.cells), columns=width))
    if not header:
        notes.append(say("no_header"))
    headings = header.cells if header else []
    headed = zip_longest(headings, units, *(row.cells for row in body), fillvalue="")
    filled = [column for column in headed if any(column)]
    if len(filled) < 2:
        raise DataError(say("one_column"))
    names = _unique_names([column[0] for column in filled])
    units = [column[1].strip("()[]-") for column in filled]
    columns = [column[2:] for column in filled]
    return Grid(delimiter, names, units, columns, [row.number for row in body], notes)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything."""
    lines = io.StringIO(text, newline=None)
    # A quotation mark that is never closed swallows the rest of the file, END included.
    records = csv.reader(
        chain(map(str.strip, lines) if delimiter == " " else lines, [END]),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    number, line = 0, 0
    try:
        for number, record in enumerate(records, 1):
            spans_lines, line = records.line_num > line + 1, records.line_num
            if not any(record) or record == [END]:
                continue
            if spans_lines and record[-1].endswith(END):
                raise DataError(say("open_quote", row=number))
            cells = list(map(tidy if spans_lines else str.strip, record))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise DataError(say("too_many_columns", row=number, most=MOST_COLUMNS))
            if not all(RULE.fullmatch(cell) for cell in cells if cell):
                yield Row(number, cells, len(record))
    except csv.Error as error:
        raise DataError(say("open_quote", row=number + 1)) from error


def _delimiter(text: str) -> str:
    """The delimiter that leaves the most numbers whole, and then the most rows equally long."""
    lines = islice(filter(str.strip, io.StringIO(text, newline=None)), GLANCE)
    sample = [line[:4000] for line in lines]
    scores = {}
    for delimiter in DELIMITERS:
        rows = [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in sample
        ]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if 3 * widths.total() > len(rows):
            cells = (cell.strip() for row in rows if len(row) > 1 for cell in row[:MOST_COLUMNS])
            scores[delimiter] = sum(map(len, filter(is_number, cells))), max(widths.values())
    return max(scores, key=scores.__getitem__, default=" ")


def _first_data_row(rows: list[Row]) -> int:
    """The index of the row below the header, which is the row with words above the numbers."""
    lower = rows[len(rows) // 2 :]
    numeric = [
        position
        for position, cells in enumerate(zip_longest(*(row.cells for row in lower), fillvalue=""))
        if 2 * sum(map(is_number, cells)) > sum(not is_missing(cell) for cell in cells)
    ]
    if not numeric:
        widths = [len(row.cells) for row in rows]
        usual = Counter(widths).most_common(1)[0][0]
        return next(index for index, width in enumerate(widths) if width >= usual) + 1

    header, most_words, first_data = None, 1, None
    for index, row in enumerate(rows):
        if len(row.cells) < 2 or (header == index - 1 and _are_units(row)):
            continue
        if header is not None and row.cells == rows[header].cells:
            break
        if index == 0 and row.cells == ["", *map(str, range(len(row.cells) - 1))]:
            return 1  # As pandas heads columns that have no names.
        cells = [row.cells[position] for position in numeric if position < len(row.cells)]
        numbers = sum(map(is_number, cells))
        words = sum(not is_missing(cell) for cell in cells) - numbers
        if first_data is None and header is None and _are_years(cells):
            return index + 1
        if numbers and not words:
            if header is not None and numbers == len(numeric):
                break
            first_data = index if first_data is None else first_data
        # Below a row of numbers, such as "Year, 2024", only a gap or a wider row starts a table.
        elif words >= most_words and (first_data is None or _starts_table(rows, index)):
            header, most_words = index, words
    return (first_data or 0) if header is None else header + 1


def _starts_table(rows: list[Row], index: int) -> bool:
    row, above = rows[index], rows[index - 1]
    set_apart = row.number > above.number + 1 or len(row.cells) > len(above.cells)
    return set_apart and 2 * index < len(rows) and not any(map(is_number, row.cells))


def _are_units(row: Row) -> bool:
    cells = [cell for cell in row.cells if not is_missing(cell)]
    return bool(cells) and all(UNIT.fullmatch(cell) and not is_number(cell) for cell in cells)


def _are_years(cells: list[str]) -> bool:
    years = [int(cell) for cell in cells if YEAR.fullmatch(cell)]
    return len(years) == len(cells) > 1 and years == sorted(set(years))


def _body(rows: list[Row], header: Row | None) -> tuple[list[Row], list[str]]:
    """The rows without repeated headers, comments, and the totals and notes at the bottom."""
    body = [
        row
        for row in rows
        if not (header and row.cells == header.cells)
        and not (len(row.cells) == 1 and row.cells[0].startswith("#") and row.width == 1)
    ]
    # "Average" at the start of the last row is data if it also starts rows further up.
    labels = {row.cells[0] for row in body[:-5]}
    footer: list[Row] = []
    while len(body) > 1 and len(footer) < GLANCE and _is_footer(body[-1], labels):
        footer.append(body.pop())
    if sum(map(_is_short_summary, footer)) == 1 and _is_short_summary(footer[-1]):
        body.append(footer.pop())
    notes = [say("footer", row=footer[-1].number)] if footer else []
    return body, notes


def _is_footer(row: Row, labels: set[str]) -> bool:
    first = next(cell for cell in row.cells if cell)
    if first in labels or is_number(first) or is_missing(first):
        return False
    is_note = row.cells[-1] == first and not any(row.cells[:-1])
    return is_note or _is_short_summary(row) or bool(SUMMARY.fullmatch(fold(first)))


def _is_short_summary(row: Row) -> bool:
    return bool(SHORT_SUMMARY.fullmatch(fold(row.cells[0])))


def _unique_names(headings: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, heading in enumerate(headings, 1):
        name = stem = tidy(heading) or say("unnamed", position=position)
        copy = 1
        while fold(name) in names:
            copy += 1
            name = f"{stem} ({copy})"
        names[fold(name)] = name
    return list(names.values())
