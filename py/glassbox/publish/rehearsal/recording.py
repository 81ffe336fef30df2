"""The opening that plays before Python is ready, recorded from the real sim at build time."""

import gzip
import json
import zlib

from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host

MOST_BYTES = 100_000
MOST_STEPS = 200
OPEN = json.dumps({"do": "open", "query": {}})
STEP = json.dumps({"do": "send", "commands": [{"kind": "Step"}]})


def record(slug: str) -> tuple[bytes, bytes]:
    """The reply to opening the default run, and the replies to its first presses of Step.

    The second is gzipped, and holds each packet after its length (4 bytes, little-endian).
    """
    host = Host(load_sim(slug), strict=True)
    opening = host.handle(OPEN)
    packets = bytearray()
    gauge, size = zlib.compressobj(9), 0
    for _ in range(MOST_STEPS):
        if not host.run.can_step:
            break
        packet = host.handle(STEP)
        size += len(gauge.compress(packet) + gauge.flush(zlib.Z_SYNC_FLUSH))
        if size > MOST_BYTES:
            break
        packets += len(packet).to_bytes(4, "little") + packet
    return opening, gzip.compress(packets, mtime=0)
