"""The two file formats of an export."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple


class Cell(NamedTuple):
    kind: Literal["markdown", "code"]
    text: str


def as_notebook(cells: Sequence[Cell]) -> str:
    """Jupyter's format, version 4.5."""

    def entry(number: int, cell: Cell) -> dict[str, Any]:
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
        return {
            "cell_type": cell.kind,
            "id": f"cell-{number}",
            "metadata": {},
            "source": cell.text.splitlines(keepends=True),
            **(unrun if cell.kind == "code" else {}),
        }

    document = {
        "cells": [entry(number, cell) for number, cell in enumerate(cells, start=1)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def as_script(cells: Sequence[Cell]) -> str:
    """Plain Python, with the `# %%` marks by which editors run it cell by cell."""

    def block(cell: Cell) -> str:
        if cell.kind == "code":
            return f"# %%\n{cell.text}\n"
        comments = (f"# {line}".rstrip() for line in cell.text.splitlines())
        return "\n".join(["# %% [markdown]", *comments, ""])

    return "\n".join(map(block, cells))
