"""Reads a recording, as the shell does."""

import gzip
import json
import math
from dataclasses import fields

import numpy as np

from glassbox.kit import events


def packets_of(file):
    rest = gzip.decompress(file.read_bytes())
    while rest:
        end = 4 + int.from_bytes(rest[:4], "little")
        yield rest[4:end]
        rest = rest[end:]


def unpacked(packet):
    """An array becomes its type, shape and bytes, which can be compared."""
    end = 4 + int.from_bytes(packet[:4], "little")

    def with_arrays(node):
        if "@" not in node:
            return node
        kind, offset, *shape = node["@"]
        return kind, shape, np.frombuffer(packet, kind, math.prod(shape), end + offset).tobytes()

    return json.loads(packet[4:end], object_hook=with_arrays)


def patched(old, patch):
    if not isinstance(patch, dict) or "~" not in patch:
        return patch
    is_list = isinstance(old, list)
    new = {str(index): item for index, item in enumerate(old)} if is_list else dict(old)
    new |= {key: patched(new.get(key), change) for key, change in patch["~"].items()}
    return [new[str(index)] for index in range(patch.get("n", len(old)))] if is_list else new


def command_of(name):
    kind, *values = name.split(":")
    if kind in ("Set", "Pick"):
        values[1] = json.loads(values[1])
    names = (field.name for field in fields(getattr(events, kind)))
    return {"kind": kind, **dict(zip(names, values, strict=False))}
