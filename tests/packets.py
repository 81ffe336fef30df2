"""Talks to a host, and reads its packets, as the shell does."""

import json
import math

import numpy as np


def unpacked(packet):
    """An array becomes its type, shape and bytes, which can be compared."""
    end = 4 + int.from_bytes(packet[:4], "little")

    def with_arrays(node):
        if "@" not in node:
            return node
        kind, offset, *shape = node["@"]
        return kind, shape, np.frombuffer(packet, kind, math.prod(shape), end + offset).tobytes()

    return json.loads(packet[4:end], object_hook=with_arrays)


def tell(host, attachment=b"", **request):
    return unpacked(host.handle(json.dumps(request), attachment))
