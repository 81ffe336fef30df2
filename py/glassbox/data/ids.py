"""Columns that only tell rows apart, so that there is nothing to learn from them."""

import re

import numpy as np

from glassbox.data.table import Column

WORD = re.compile(r"[^\W\d_]+|#")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])")
# A roll number is an id and an atomic number is not, so what is numbered decides.
NUMBERED = (
    "roll|row|serial|s|sl|sr|record|case|ref|reference|registration|admission|student|pupil"
    "|candidate|participant|respondent|subject|patient|passenger|customer|employee|member|user"
    "|account|order|invoice|ticket|phone|sample|item|product"
)
ID = re.compile(
    rf"(.* )?(id|uuid|guid|identifier)( .*)?|({NUMBERED}) ?(id|number|num|no|nr|#|index)"
)
# These can be measurements too: a price index, or NO, the gas.
PERHAPS_ID = re.compile(r"index|idx|row|rownames|serial|number|unnamed|(.* )?(no|nr|#)")


def counts_rows(column: Column) -> bool:
    values = column.values
    return column.kind == "number" and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def is_id(column: Column) -> bool:
    name = " ".join(WORD.findall(CAMEL_HUMP.sub(" ", column.name))).casefold()
    if PERHAPS_ID.fullmatch(name) and not ID.fullmatch(name):
        values = column.values[~column.missing]
        # A pupil entered twice does not turn ids into measurements.
        return bool((values % 1 == 0).all()) and len(column.distinct) >= 0.8 * len(values)
    return bool(ID.fullmatch(name)) or (column.blank_heading and counts_rows(column))
