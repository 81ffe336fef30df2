"""From a table to the rows that a sim learns from: choose columns, check them, sample, split."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from glassbox.data.dataset import Array, DataError, Dataset, Needs
from glassbox.data.ids import counts_rows, is_id
from glassbox.data.table import Column, Table, fold
from glassbox.data.words import TEXT, listed, paragraph, shorten

MOST_ROWS_USED = 2000
TARGET_NAMES = {"target", "label", "class", "outcome", "actual", "y"}


def parse_names(csv_row: str) -> tuple[str, ...]:
    """The column names in the `features` setting, which is one CSV row."""
    try:
        cells = next(csv.reader([" ".join(csv_row.split())], skipinitialspace=True), [])
    except csv.Error as error:
        raise DataError(TEXT("bad_names", names=shorten(csv_row))) from error
    return tuple(cell.strip() for cell in cells if cell.strip())


def join_names(names: Sequence[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(names)
    return row.getvalue().removesuffix("\r\n")


def suggest(table: Table, needs: Needs) -> tuple[tuple[str, ...], str]:
    """Sensible features and a target: the target is usually last, and features come first.

    Where nothing fits, the nearest miss is suggested, so that `take` can say what is wrong with it.
    An id is never suggested: a sim would learn from it without complaint.
    """
    columns = [column for column in table.columns if not is_id(column)]
    if not columns:
        return (), ""
    doubt = {column: _doubt_as_number(column) for column in columns}
    target = None
    if needs.target == "number":
        target = min(reversed(columns), key=lambda c: (doubt[c], not _named_as_target(c)))
    elif needs.target == "classes":
        target = min(reversed(columns), key=lambda c: _doubt_as_classes(c, needs))
    fewest, most = needs.features
    ranked = sorted((c for c in columns if c is not target), key=doubt.__getitem__)
    sound = sum(doubt[column] == 0 for column in ranked)
    chosen = ranked[: max(fewest, min(most, sound))]
    return tuple(c.name for c in columns if c in chosen), target.name if target else ""


def _named_as_target(column: Column) -> bool:
    return fold(column.name) in TARGET_NAMES


def _doubt_as_number(column: Column) -> int:
    """0 for a measurement, and more for each kind of column that is less likely to be meant.

    A column with a bad cell ranks as it would without it: a typo must not change the choice.
    """
    distinct = column.distinct
    if column.kind == "text" and not column.problem:
        return 2 if len(distinct) == 2 else 4
    if len(distinct) < 2:
        return 3
    return int(counts_rows(column))


def _doubt_as_classes(column: Column, needs: Needs) -> tuple[bool, ...]:
    count = len(column.distinct)
    return (
        not needs.classes[0] <= count <= needs.classes[1],
        count == 0 or count > max(needs.classes[1], len(column.values) // 2),
        not _named_as_target(column),
        # Among two-class columns the last is the target, be it 0/1 or no/yes.
        column.kind == "number" and count > 2,
    )


def take(
    table: Table, needs: Needs, features: tuple[str, ...], target: str, holdout: float, seed: int
) -> Dataset:
    """The chosen columns as training and held-out rows, or a DataError that says what is wrong."""
    inputs, output = _chosen_columns(table, needs, features, target)
    used = [*inputs, output] if output else inputs
    rows = np.flatnonzero(~np.any([column.missing for column in used], axis=0))
    left_out = table.rows - len(rows)
    notes = [table.about]
    if left_out:
        notes.append(TEXT("left_out", count=left_out))
    if len(rows) < needs.fewest_rows:
        problem = TEXT("too_few_rows", rows=len(rows), fewest=needs.fewest_rows)
        raise DataError(paragraph([problem, *notes[1:]]))

    y: Array = np.zeros(table.rows)
    groups = np.zeros(table.rows, dtype=np.int64)
    classes: tuple[str, ...] = ()
    if output and needs.target == "number":
        y = output.values.astype(np.float64)
        _check_varies(output, rows)
    elif output:
        groups[rows], classes = _classes(output, rows, needs)
        y = groups
    for column in inputs:
        _check_varies(column, rows)

    random = np.random.default_rng(seed)
    if len(rows) > MOST_ROWS_USED:
        notes.append(TEXT("sampled", used=MOST_ROWS_USED, rows=len(rows)))
        rows = np.sort(_draw(random.permutation(rows), groups, MOST_ROWS_USED)[0])
    train, test = rows, rows[:0]
    if holdout > 0:
        asked = len(rows) - max(1, round(holdout * len(rows)))
        size = max(asked, needs.fewest_rows, len(classes))
        train, test = _draw(random.permutation(rows), groups, size)
        if len(train) > asked:
            notes.append(TEXT("holdout_reduced", count=len(train)))
    for column in inputs:
        _check_varies(column, train, "constant_in_training")

    X = np.column_stack([column.values for column in inputs]).astype(np.float64)
    target_label = "" if not output else output.label if classes else _number_label(output)
    labels = tuple(_number_label(column) for column in inputs)
    about = paragraph(notes)
    return Dataset(X[train], y[train], X[test], y[test], labels, target_label, classes, about)


def _chosen_columns(
    table: Table, needs: Needs, features: tuple[str, ...], target: str
) -> tuple[list[Column], Column | None]:
    fewest, most = needs.features
    wanted = fewest + (needs.target != "none")
    if len(table.columns) < wanted:
        raise DataError(TEXT("too_few_columns", columns=len(table.columns), fewest=wanted))
    inputs = [table.column(name) for name in features]
    if len(inputs) < fewest:
        ids = [column.name for column in table.columns if is_id(column)]
        if len(table.columns) - len(ids) < wanted:
            raise DataError(TEXT("only_ids", count=len(ids), ids=listed(ids), fewest=wanted))
    if not fewest <= len(inputs) <= most:
        key = "feature_range" if fewest < most else "feature_count"
        raise DataError(TEXT(key, chosen=len(inputs), fewest=fewest, most=most))
    output = table.column(target) if target.strip() else None
    if needs.target == "none":
        if output and (output.kind == "number" or output in inputs):
            output = None
    elif output is None:
        raise DataError(TEXT("no_target"))
    for position, column in enumerate(inputs):
        if column is output:
            raise DataError(TEXT("target_is_feature", column=shorten(column.name)))
        if column in inputs[:position]:
            raise DataError(TEXT("feature_twice", column=shorten(column.name)))
    for column in [*inputs, output] if output else inputs:
        if column.missing.all():
            raise DataError(TEXT("empty_column", column=shorten(column.name)))
        if column is not output or needs.target == "number":
            _check_numeric(column)
    return inputs, output


def _check_numeric(column: Column) -> None:
    """Text with two labels, such as no and yes, counts as the numbers 0 and 1."""
    if column.problem:
        raise DataError(column.problem)
    if len(column.classes) > 2:
        examples = listed(column.classes[:3])
        raise DataError(TEXT("not_numbers", column=shorten(column.name), examples=examples))


def _number_label(column: Column) -> str:
    if column.kind == "number":
        return column.label
    return TEXT("indicator", column=column.label, label=column.classes[1])


def _check_varies(column: Column, rows: Array, message: str = "constant_column") -> None:
    values = column.values[rows]
    if (values == values[0]).all():
        value = shorten(column.spell(values[0]))
        raise DataError(TEXT(message, column=shorten(column.name), value=value))


def _classes(column: Column, rows: Array, needs: Needs) -> tuple[Array, tuple[str, ...]]:
    """The class index of each of those rows, and the names of the classes that occur in them."""
    present, indices = np.unique(column.values[rows], return_inverse=True)
    names = tuple(column.spell(value) for value in present)
    fewest, most = needs.classes
    if needs.target == "classes" and not fewest <= len(names) <= most:
        key = "too_many_classes" if len(names) > most else "too_few_classes"
        raise DataError(
            TEXT(
                "one_class" if len(names) == 1 else key,
                column=shorten(column.name),
                count=len(names),
                classes=listed(names),
                fewest=fewest,
                most=most,
            )
        )
    return indices, names


def _draw(shuffled: Array, groups: Array, size: int) -> tuple[Array, Array]:
    """`size` of the rows and then the rest, with each group at its share and none left empty."""
    group = groups[shuffled]
    counts = np.bincount(group)
    by_group = np.argsort(group, kind="stable")
    place_in_group = np.empty(len(group))
    place_in_group[by_group] = np.arange(len(group)) - (counts.cumsum() - counts)[group[by_group]]
    # Every group is spread evenly over 0 to 1, so any first part of this order is stratified.
    position = np.where(place_in_group == 0, 0, (place_in_group + 0.5) / counts[group])
    drawn = np.zeros(len(group), dtype=bool)
    drawn[np.argsort(position, kind="stable")[:size]] = True
    return shuffled[drawn], shuffled[~drawn]
