"""From the worker to the shell: only what changed, with arrays as bytes.

A packet is the length of its JSON (4 bytes, little-endian), the JSON, then the arrays.
A patch is `{"~": {key: patch}}` for a change within an object, the same with `"n": length` within
a list, or else the new value itself. An array is `{"@": [type, offset, *shape]}`.
An edit within a long string is `{"^": [head, middle, tail]}`, where the ends that stay are counted
in UTF-16, as JavaScript counts.
site/shell/wire.ts is the other end.
"""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from glassbox.kit.typed import common_ends

_SAME: Any = object()
_FLAT = (str, int, bool, type(None))
_LONG_TEXT = 2000


def _fields(value: Any) -> dict[str, Any] | None:
    return vars(value) if hasattr(value, "__dataclass_fields__") else None


def _text_change(old: str, new: str) -> dict[str, list[Any]]:
    def units(text: str) -> int:
        return len(text.encode("utf-16-le", "surrogatepass")) // 2

    head, tail = common_ends(old, new)
    end = len(new) - tail
    return {"^": [units(new[:head]), new[head:end], units(new[end:])]}


class Packet:
    def __init__(self) -> None:
        self._arrays = bytearray()

    def whole(self, value: Any) -> Any:
        """The JSON form of a value."""
        if type(value) in _FLAT:
            return value
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else None
        if isinstance(value, tuple | list | range):
            return [self.whole(item) for item in value]
        if isinstance(value, np.ndarray | np.generic):
            return self._array(value) if value.ndim else self.whole(value.item())
        if (fields := _fields(value)) is not None:
            return {"kind": type(value).__name__, **self.whole(fields)}
        if isinstance(value, Mapping):
            return {key: self.whole(item) for key, item in value.items()}
        raise TypeError(f"A scene cannot hold a {type(value).__name__}.")

    def patch(self, old: Any, new: Any) -> Any:
        """What turns `old` into `new`. Both are objects of one kind, or `old` is None."""
        change = self._change(old, new)
        return {"~": {}} if change is _SAME else change

    def _change(self, old: Any, new: Any) -> Any:
        if old is new:
            return _SAME
        kind = type(new)
        if type(old) is not kind:
            return self.whole(new)
        if kind is str and len(new) > _LONG_TEXT and old != new:
            return _text_change(old, new)
        if kind in _FLAT or kind is float:
            return _SAME if old == new else self.whole(new)
        if kind is np.ndarray:
            alike = old.shape == new.shape and old.dtype == new.dtype
            return _SAME if alike and old.tobytes() == new.tobytes() else self.whole(new)
        if kind is tuple or kind is list:
            return self._list_change(old, new)
        before, after = (old, new) if kind is dict else (_fields(old), _fields(new))
        if before is None or after is None or before.keys() != after.keys():
            return self.whole(new)
        changes = {
            key: change
            for key, item in after.items()
            if item is not before[key] and (change := self._change(before[key], item)) is not _SAME
        }
        return {"~": changes} if changes else _SAME

    def _list_change(self, old: Any, new: Any) -> Any:
        changes = {
            index: change
            for index, (before, after) in enumerate(zip(old, new, strict=False))
            if before is not after and (change := self._change(before, after)) is not _SAME
        }
        changes.update({index: self.whole(new[index]) for index in range(len(old), len(new))})
        return {"~": changes, "n": len(new)} if changes or len(old) != len(new) else _SAME

    def _array(self, array: Any) -> dict[str, list[Any]]:
        # Single precision is finer than a pixel, except for short runs of large, close values.
        kind = "u1" if array.dtype == np.uint8 else "f8" if array.ndim == 1 else "f4"
        self._arrays += bytes(-len(self._arrays) % 8)
        offset = len(self._arrays)
        with np.errstate(over="ignore"):
            self._arrays += array.astype(kind, copy=False).tobytes()
        return {"@": [kind, offset, *array.shape]}

    def pack(self, message: object) -> bytes:
        """The finished packet, from a message whose parts came from `whole` and `patch`."""
        head = json.dumps(message, separators=(",", ":"), allow_nan=False).encode()
        return len(head).to_bytes(4, "little") + head + self._arrays


def encoded(value: Any) -> bytes:
    """A value as one packet. Equal bytes mean an equal picture."""
    packet = Packet()
    return packet.pack(packet.whole(value))
