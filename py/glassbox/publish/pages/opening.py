"""The opening packet as JSON alone, for main.html. site/shell/wire.ts reads it.

Gzip does badly on the bytes of numbers, and well on small whole numbers that stand together. So the
frame has `{"@": [type, index, *shape]}` for an array, and `arrays[index]` is `[cut, *steps]`.
A number is taken as the 64 bits of a double, less the last `cut`; a byte stays itself. From each
the number in the row above is taken away, and a step is how the rest differs from the one before.
Scattered doubles are smaller as they are, and `[-1, *numbers]` holds them to the same digits.
"""

import json
import math
import zlib
from typing import Any

import numpy as np

from glassbox.data.dataset import Array

DOUBLE_BITS = 52
MOST_BITS = 36
"""With more, a step could be too large for JavaScript to hold exactly."""
BITS = {"f4": 23, "f8": 20}
"""All of single precision, and six digits of a double until Python brings the rest."""
CONTOUR_BITS = 12
"""Nobody reads the heights under contour lines, which need only fall on the right pixels."""


def as_json(packet: bytes, arrays: list[list[float]]) -> Any:
    """The frame. Its arrays join `arrays`, which the tour's first picture shares."""
    end = 4 + int.from_bytes(packet[:4], "little")

    def indexed(node: Any, heights: bool = False) -> Any:
        if isinstance(node, list):
            return [indexed(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "@" not in node:
            contours = node.get("kind") == "Contours"
            return {key: indexed(item, contours and key == "values") for key, item in node.items()}
        kind, offset, *shape = node["@"]
        array = np.frombuffer(packet, kind, math.prod(shape), end + offset).reshape(shape)
        steps = _steps(array, CONTOUR_BITS if heights else BITS.get(kind, 0))
        if kind == "f8" and np.isfinite(array).all():
            steps = min(steps, _as_decimals(array, DOUBLE_BITS - steps[0]), key=_gzipped_size)
        if steps not in arrays:
            arrays.append(steps)
        return {"@": [kind, arrays.index(steps), *shape]}

    return indexed(json.loads(packet[4:end])["patch"])


def _steps(array: Array, bits: int) -> list[float]:
    if array.dtype == np.uint8:
        cut, steps = 0, array.ravel().astype(np.int64)
    else:
        doubles = array.ravel().astype(np.float64)
        cut = DOUBLE_BITS - min(bits + _more_bits(doubles), MOST_BITS)
        steps = (doubles.view(np.int64) + (1 << cut - 1)) >> cut
    if array.size:
        steps = np.diff(steps.reshape(-1, array.shape[-1]), axis=0, prepend=0).ravel()
    return [cut, *np.diff(steps, prepend=0).tolist()]


def _as_decimals(array: Array, bits: float) -> list[float]:
    digits = int(bits * math.log10(2))
    return [-1, *(float(f"{value:.{digits}g}") for value in array.ravel().tolist())]


def _gzipped_size(numbers: list[float]) -> int:
    return len(zlib.compress(json.dumps(numbers, separators=(",", ":")).encode()))


def _more_bits(values: Array) -> int:
    """Close values, such as years, begin alike. Large ones are shown with every whole digit."""
    finite = values[np.isfinite(values)].tolist()
    size = max(map(abs, finite), default=0)
    spread = max(finite, default=0) - min(finite, default=0)
    return math.ceil(math.log2(max(1, size / (spread or math.inf), size / 50_000)))
