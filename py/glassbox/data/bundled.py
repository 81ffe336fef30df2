"""A table that comes with a sim. Its author can mend it, so nothing is guessed."""

import csv
import io
import math
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from glassbox.data.files import data_file
from glassbox.data.table import Column, Table, fold

MISSING = {"", "na", "n/a", "nan"}


def csv_table(beside: str, name: str, about: str = "") -> Callable[[], Table]:
    """The table of a `Tabled` source, as in `csv_table(__file__, "scores.csv")`.

    The file is found as by `data_file`, and read when it is first chosen. It is UTF-8, with commas
    (or tabs, in a .tsv), a first row of names and decimal points. Empty cells and NA are missing.
    `about` tells learners where the rows come from.
    """
    return cache(lambda: Table(name, _columns(data_file(beside, name)), about))


def _columns(path: Path) -> tuple[Column, ...]:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path.name}: save this file with the encoding UTF-8.") from None
    reader = csv.reader(io.StringIO(text), delimiter="\t" if path.suffix == ".tsv" else ",")
    rows = {line: [cell.strip() for cell in row] for line, row in enumerate(reader, 1) if any(row)}
    names = next(iter(rows.values()), [])
    if len(rows) < 2 or len(names) < 2:
        raise ValueError(f"{path.name} needs names and rows, in two or more columns.")
    if not all(names) or len(set(map(fold, names))) < len(names):
        raise ValueError(f"{path.name}: each column needs a name of its own.")
    for line, row in rows.items():
        if len(row) != len(names):
            raise ValueError(f"{path.name}:{line} has {len(row)} cells for {len(names)} columns.")
    return tuple(_column(name, cells) for name, *cells in zip(*rows.values(), strict=True))


def _column(name: str, written: Sequence[str]) -> Column:
    cells = ["" if cell.lower() in MISSING else cell for cell in written]
    try:
        numbers = [float(cell or "nan") for cell in cells]
    except ValueError:
        return Column.of_text(name, cells)
    if any(map(math.isinf, numbers)):
        raise ValueError(f"The column {name} holds an infinite number.")
    return Column.of_numbers(name, numbers)
