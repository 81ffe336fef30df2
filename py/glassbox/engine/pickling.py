"""States as bytes, for another worker of the same page. Never unpickle what came from elsewhere.

What that worker has too goes by name: forms, loaded rows, and the constants of the sim's modules.
So it costs no bytes, may hold lambdas, and is still the very object that `is` compares with.
"""

import io
import pickle
import sys
import zlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields
from typing import Any

from glassbox.data.dataset import Dataset
from glassbox.kit.run import Run
from glassbox.kit.settings import Form, Settings
from glassbox.kit.specs import Values

_ARRAYS = ("X", "y", "X_test", "y_test")


def _constants() -> dict[Hashable, object]:
    found: dict[Hashable, object] = {}
    for module in [m for m in sys.modules if m.startswith(("glassbox.sims.", "glassbox.ml."))]:
        for name, value in vars(sys.modules[module]).items():
            if not name.startswith("__"):
                found[module, name] = value
                items = value.values() if type(value) is dict else value
                if type(value) in (dict, tuple, list):
                    found.update({(module, name, i): item for i, item in enumerate(items)})
    return found


def _checksum(rows: Dataset) -> list[int]:
    return [zlib.crc32(getattr(rows, name).tobytes()) for name in _ARRAYS]


class Pickling:
    """Make it as soon as the sim is imported, when its constants are the same in every worker."""

    def __init__(self, constants: Mapping[Hashable, object] | None = None) -> None:
        self._constants = constants or _constants()
        self._names = {id(v): (_Reader.constant, (k,)) for k, v in self._constants.items()}

    def knowing(self, *more: object) -> "Pickling":
        """These go by name too. Every worker must give them in the same order."""
        return Pickling({**self._constants, **dict(enumerate(more))})

    def dumps(self, value: object) -> bytes:
        """Empty if it cannot be pickled, as with a closure in a state."""
        writer = _Writer(self._names)
        try:
            writer.dump(value)
        except Exception:
            return b""
        return writer.file.getvalue()

    def loads(self, data: bytes, form: Callable[[bool], Form]) -> Any:
        """None if it does not fit this worker. `form(in_level)` gives this worker's forms."""
        try:
            return _Reader(data, self._constants, form).load()
        except Exception:
            return None


class _Writer(pickle.Pickler):
    def __init__(self, names: Mapping[int, Any]) -> None:
        self.file, self._names = io.BytesIO(), dict(names)
        super().__init__(self.file, protocol=5)

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Run):  # Without the scenes that it has cached.
            return Run, tuple(getattr(value, field.name) for field in fields(value))
        if isinstance(value, Form) and id(value) not in self._names:
            return _Reader.form, (value.in_level,)
        if isinstance(value, Settings) and (rows := value.loaded) and id(rows) not in self._names:
            self._names[id(rows)] = _Reader.rows, (value.form, value.values, _checksum(rows))
            for name in _ARRAYS:
                self._names.setdefault(id(getattr(rows, name)), (getattr, (rows, name)))
        return self._names.get(id(value), NotImplemented)


class _Reader(pickle.Unpickler):
    def __init__(
        self, data: bytes, constants: Mapping[Hashable, object], form: Callable[[bool], Form]
    ) -> None:
        super().__init__(io.BytesIO(data))
        self._constants, self._form = constants, form

    def find_class(self, module: str, name: str) -> Any:
        """The methods below are bound to this reader."""
        if module == __name__:
            return getattr(self, name.rpartition(".")[2])
        return super().find_class(module, name)

    def constant(self, key: Hashable) -> object:
        return self._constants[key]

    def form(self, in_level: bool) -> Form:
        return self._form(in_level)

    def rows(self, form: Form, values: Values, checksum: list[int]) -> Dataset:
        rows = form.rows.load(values) if form.rows else None
        if rows is None or _checksum(rows) != checksum:
            raise pickle.UnpicklingError("The learner has loaded another table since.")
        return rows
