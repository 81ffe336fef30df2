"""The learner's own table: look at it, then run the sim on it.

Every request brings the file's bytes, because the worker can be replaced at any time.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from glassbox.data.dataset import DataError, Needs
from glassbox.data.selection import join_names, suggest
from glassbox.data.table import Column, Table
from glassbox.data.words import say, shorten
from glassbox.engine.host import Host
from glassbox.kit.rows import OWN, Rows
from glassbox.kit.run import Run
from glassbox.kit.settings import Form
from glassbox.kit.specs import Values, resolve
from glassbox.openbox.cures import read_or_advise
from glassbox.openbox.reader.files import WESTERN, read_table

PREVIEW_ROWS = 4

_read = lru_cache(maxsize=1)(read_table)


def preview(
    host: Host, name: str, decimal_mark: str, code_page: str = WESTERN, attachment: bytes = b""
) -> dict[str, Any]:
    """The columns, what the sim takes and a first choice. The run is left as it is."""
    table = _read(attachment, name, decimal_mark, code_page)
    needs = resolve(_rows(host).needs, _own_values(host))
    features, target = suggest(table, needs)
    return {
        "rows": table.rows,
        "columns": [_summary(column) for column in table.columns],
        "ambiguous": any(column.ambiguous for column in table.columns),
        "unicode": table.is_unicode,
        "needs": needs,
        "features": features,
        "target": target,
    }


def use(
    host: Host,
    name: str,
    decimal_mark: str,
    features: list[str],
    target: str,
    code_page: str = WESTERN,
    attachment: bytes = b"",
) -> Needs:
    """Start free play on these columns, with the other settings as they are."""
    form = _form(host, _read(attachment, name, decimal_mark, code_page))
    choice = {"dataset": OWN, "features": join_names(features), "target": target}

    def advice(menu: str, option: str) -> str:
        text = host.sim.text
        label, entry = text(f"settings.{menu}.label"), text(f"settings.{menu}.options.{option}")
        return say("cure", setting=label, option=entry)

    settings = read_or_advise(form, choice, host.free, advice)
    host.run, host.form = Run.open(host.sim, settings), form
    return resolve(_rows(host).needs, settings.values)


def restore(
    host: Host, name: str, decimal_mark: str, code_page: str = WESTERN, attachment: bytes = b""
) -> None:
    """Give a new worker the table, ahead of the journal that may choose it."""
    host.form = _form(host, _read(attachment, name, decimal_mark, code_page))


def _rows(host: Host) -> Rows:
    if host.sim.rows is None:
        raise DataError(say("takes_no_rows"))
    return host.sim.rows


def _own_values(host: Host) -> Values:
    return {**host.free.values, "dataset": OWN}


def _form(host: Host, table: Table) -> Form:
    return replace(host.form, rows=_rows(host).with_own(table))


def _summary(column: Column) -> dict[str, Any]:
    return {
        "name": column.name,
        "type": column.kind,
        "labels": len(column.classes),
        "missing": int(column.missing.sum()),
        "problem": column.problem,
        "cells": [shorten(column.spell(value)) for value in column.values[:PREVIEW_ROWS]],
    }
