"""Reads a recording, as the shell does."""

import gzip
import json
from dataclasses import fields

from glassbox.kit import events


def packets_of(file):
    rest = gzip.decompress(file.read_bytes())
    while rest:
        end = 4 + int.from_bytes(rest[:4], "little")
        yield rest[4:end]
        rest = rest[end:]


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
