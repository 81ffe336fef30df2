"""Split a text into rows of cells, finding its delimiter."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from glassbox.data.dataset import DataError
from glassbox.data.table import tidy
from glassbox.openbox.reader import TEXT
from glassbox.openbox.reader.numerals import is_number

MOST_ROWS = 100_000
MOST_COLUMNS = 200
DELIMITERS = "\t;|,"
GLANCE = 100  # Rows that decide the layout, and the most that titles and notes may take up.
EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;]*(?=[\r\n])', re.IGNORECASE)
RULE = re.compile(r":?(-{3,}|={3,}):?")
# Neither "# of rooms" nor a first column called "#".
COMMENT = re.compile(r"\s*(#+|%+|//)( (?!of )|$)")
END = "\x03"


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet counts, with titles and empty rows."""
    cells: list[str]
    """Up to the last one that is filled."""
    width: int
    """With the empty cells at the end."""
    text: str
    """Its first line, as written."""

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.text)) or (self.width == 1 and self.text.startswith("#"))


def split(text: str) -> tuple[str, list[Row]]:
    """The delimiter, and the rows that hold anything."""
    hint = EXCEL_HINT.match(text)
    lines = io.StringIO(text[hint.end() :] if hint else text, newline=None).readlines()
    delimiter = hint[1] if hint and hint[1] in DELIMITERS else _delimiter(lines)
    rows = list(islice(_rows(lines, delimiter), MOST_ROWS + GLANCE + 1))
    if len(rows) > MOST_ROWS + GLANCE:
        raise DataError(TEXT("too_many_rows", most=MOST_ROWS))
    if not rows:
        raise DataError(TEXT("empty_file"))
    return delimiter, rows


def _records(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    # A quotation mark that is never closed swallows the rest of the file, END included.
    records = _records(chain(lines, [END]), delimiter)
    number, line = 0, 0
    try:
        for number, record in enumerate(records, 1):
            first, line = line, records.line_num
            if not any(record) or record == [END]:
                continue
            spans_lines = line > first + 1
            if spans_lines and record[-1].endswith(END):
                raise DataError(TEXT("open_quote", row=number))
            cells = list(map(tidy if spans_lines else str.strip, record))
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise DataError(TEXT("too_many_columns", row=number, most=MOST_COLUMNS))
            if not all(RULE.fullmatch(cell) for cell in cells if cell):
                yield Row(number, cells, len(record), lines[first])
    except csv.Error as error:
        raise DataError(TEXT("open_quote", row=number + 1)) from error


def _delimiter(lines: list[str]) -> str:
    """The delimiter that leaves the most numbers whole, and then the most rows equally long."""
    filled = (line[:4000] for line in lines if line.strip() and not COMMENT.match(line))
    sample = list(islice(filled, GLANCE))
    rows = {mark: [next(_records([line], mark)) for line in sample] for mark in DELIMITERS + " "}
    scores = {}
    for delimiter in DELIMITERS:
        split_rows = [row for row in rows[delimiter] if len(row) > 1]
        if 3 * len(split_rows) > len(sample):
            cells = (cell.strip() for row in split_rows for cell in row[:MOST_COLUMNS])
            widths = Counter(map(len, split_rows))
            scores[delimiter] = sum(map(len, filter(is_number, cells))), max(widths.values())
    best = max(scores, key=scores.__getitem__, default=" ")
    # Where spaces separate numbers and make every row as long, a tab is one more space.
    spaced = sum(any(map(_is_several_numbers, row)) for row in rows["\t"])
    even = len(set(map(len, rows[" "]))) == 1
    return " " if best == "\t" and even and 2 * spaced > len(sample) else best


def _is_several_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(is_number, parts)) and not is_number(cell.strip())
