"""A recording: frames, and the ways between them. site/shell/recording.ts plays it.

A tape is packets, each after its length (4 bytes, little-endian), gzipped. The first holds `ways`,
and the rest are frames 1 and up, each a `patch` to its `parent`. Frame 0 is in the page. `ways[n]`
says to which frame each command leads from frame n, by its kind and its fields, joined with colons.
"""

import gzip
import zlib
from collections.abc import Callable, Hashable
from dataclasses import astuple
from typing import Any, Generic, TypeVar

from glassbox.engine.frame import Frame
from glassbox.engine.wire import Packet
from glassbox.kit.specs import written

Place = TypeVar("Place")


def name_of(command: Any) -> str:
    return ":".join([type(command).__name__, *map(written, astuple(command))]).rstrip(":")


class Tape(Generic[Place]):
    def __init__(
        self,
        opening: Place,
        frame: Callable[[Place], Frame],
        identity: Callable[[Place], Hashable],
        most_frames: int,
        most_bytes: int,
    ) -> None:
        """Places with one `identity` are recorded once."""
        self._frame, self._identity = frame, identity
        self.places, self.frames = [opening], [frame(opening)]
        self._known = {identity(opening): 0}
        self._ways: list[dict[str, int]] = [{}]
        self._packets: list[bytes] = []
        self._packer = zlib.compressobj(9)
        self.frames_left, self._bytes_left = most_frames, most_bytes

    @property
    def has_room(self) -> bool:
        return self.frames_left > 0 and self._bytes_left > 0

    def join(self, start: int, command: object, place: Place) -> bool:
        """Records that the command leads to the place, if that is known or there is room for it."""
        identity = self._identity(place)
        if identity not in self._known:
            if not (self.has_room and self._add(start, place)):
                return False
            self._known[identity] = len(self.places) - 1
        self._ways[start][name_of(command)] = self._known[identity]
        return True

    def _add(self, parent: int, place: Place) -> bool:
        frame, packet, packer = self._frame(place), Packet(), self._packer
        packed = packet.pack({"parent": parent, "patch": packet.patch(self.frames[parent], frame)})
        self.frames_left -= 1
        self._bytes_left -= len(packer.compress(packed) + packer.flush(zlib.Z_SYNC_FLUSH))
        if self._bytes_left < 0:
            return False
        self.places.append(place)
        self.frames.append(frame)
        self._packets.append(packed)
        self._ways.append({})
        return True

    def __bytes__(self) -> bytes:
        packets = [Packet().pack({"ways": self._ways}), *self._packets]
        joined = b"".join(len(packet).to_bytes(4, "little") + packet for packet in packets)
        return gzip.compress(joined, mtime=0)
