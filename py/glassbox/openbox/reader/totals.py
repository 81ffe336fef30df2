"""Rows that only add up other rows. One of them among the data would outweigh all the rest.

A name alone proves nothing ("Total Recall" is a film), so the numbers must add up too.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from glassbox.data.dataset import Array
from glassbox.data.table import Column
from glassbox.openbox.reader.grid import Grid

SUMMARY_WORD = re.compile(
    r"\b((sub-?)?totals?|totale|sum|suma|somme|\w*summe|gesamt\w*|overall|all"
    r"|average|avg|mean|mittelwert|durchschnitt|moyenne|promedio)\b",
    re.IGNORECASE,
)
ROUNDING = 0.005


def total_rows(grid: Grid, columns: Sequence[Column]) -> list[int]:
    """The indices of named totals and averages, wherever they are, and of a last row of sums."""
    numeric = [column.values for column in columns if column.kind == "number"]
    named = sorted({index for cells in grid.columns[:2] for index in _named(cells)})
    if not numeric or 2 * len(named) > len(numeric[0]):
        return []
    numbers = np.column_stack(numeric)
    if not named:
        return [len(numbers) - 1] if _ends_in_totals(grid, numbers) else []
    everything = _summaries(np.delete(numbers, named, axis=0))
    blocks = [_summaries(numbers[a + 1 : b]) for a, b in pairwise([-1, *named, len(numbers)])]
    return [
        index
        for index, (above, below) in zip(named, pairwise(blocks), strict=True)
        if any(2 * _share(numbers[index], each) >= 1 for each in (*above, *below, *everything))
    ]


def _named(cells: Sequence[str]) -> list[int]:
    names = set(filter(SUMMARY_WORD.search, set(cells)))
    found = [index for index, cell in enumerate(cells) if cell in names]
    # "Average" in many rows is a rating. A total can be repeated, once for each group.
    repeated = len(found) > len(names) + 1
    return [index for index in found if not repeated or "total" in cells[index].casefold()]


def _summaries(rows: Array, fewest: int = 2) -> tuple[Array, Array]:
    """Each column's sum and mean, or NaN where it has too few numbers for a match to be telling."""
    sums = np.nansum(rows, axis=0)
    sums[(np.nan_to_num(rows) != 0).sum(axis=0) < fewest] = np.nan
    return sums, sums / np.maximum((~np.isnan(rows)).sum(axis=0), 1)


def _share(row: Array, summary: Array, tolerance: float = ROUNDING) -> float:
    """The share of the row's numbers that equal the summary."""
    filled = ~np.isnan(row)
    equal = np.isclose(row[filled], summary[filled], rtol=tolerance, atol=0)
    return float(equal.mean()) if filled.any() else 0


def _ends_in_totals(grid: Grid, numbers: Array) -> bool:
    """AutoSum writes no name. A row at the very centre can be data, unless it is set apart."""
    if len(numbers) < 5 or np.isfinite(numbers[-1]).sum() < 2:
        return False
    sums, means = _summaries(numbers[:-1], fewest=3)
    *_, third_last, second_last, last = grid.row_numbers
    first_column = grid.columns[0]
    unnamed = not first_column[-1] and all(first_column[:-1])
    set_apart = unnamed or last - second_last > second_last - third_last
    if set_apart and _share(numbers[-1], means) == 1:
        return True
    # Where one row is as good as the whole sum, a row like it is no sign of a total.
    sums[np.abs(sums) < 1.01 * np.nan_to_num(np.abs(numbers[:-1])).max(axis=0)] = np.nan
    return _share(numbers[-1], sums, ROUNDING if set_apart else 1e-9) == 1
