"""Reaches the modules that are imported out of sight of a search for import statements."""

import dataclasses
import importlib
import traceback
import warnings

import numpy as np

PYSCRIPT_NEEDS = "asyncio base64 html inspect json pathlib pyodide.ffi pyodide.webloop"
# Nearly every site needs these. Having them here lets most sites share one cached library.
COMMON = "__future__ bisect copy csv heapq importlib.util numpy.typing string textwrap tomllib"

for module in f"{PYSCRIPT_NEEDS} {COMMON}".split():
    importlib.import_module(module)


@dataclasses.dataclass(frozen=True)
class Example:
    values: object


rng = np.random.default_rng(0)
table = rng.normal(size=(6, 2))
np.linalg.lstsq(table, rng.permutation(6))
np.unique(table), np.median(table), np.quantile(table, 0.5), np.histogram(table)
repr(Example(table)), table.dtype.name, table.mean(), table.clip(0, 1)
"é".encode("ascii", "replace"), "é".encode("latin-1"), "é".encode("utf-8-sig")
warnings.formatwarning("Example", RuntimeWarning, "example.py", 1)
try:
    np.zeros(2).shap  # type: ignore[attr-defined]  # noqa: B018
except AttributeError:
    traceback.format_exc()
try:
    np.zeros(2, dtype=int).__iadd__(np.ones(2))
except TypeError:
    traceback.format_exc()
