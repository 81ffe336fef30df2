"""Packs: sets of files for Pyodide's file system. site/python/packs.mjs reads them.

A pack is the length of an index (four bytes, little-endian), the index (JSON, path to size), and
the files end to end. It is compressed as a whole, with Zstandard.
"""

import json
from pathlib import Path

import zstandard

from glassbox.publish.toolchain import PYTHON_VERSION, cached, digest

Files = dict[str, bytes]

STDLIB = f"/lib/python{PYTHON_VERSION}"
SITE_PACKAGES = f"{STDLIB}/site-packages"


def pack(files: Files) -> bytes:
    # Files of one kind compress better side by side.
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))
    index = json.dumps({path: len(files[path]) for path in paths}, separators=(",", ":")).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def compressed(data: bytes) -> Path:
    """Cached, because the best compression is slow. It beats a server's gzip by a fifth."""
    compress = zstandard.ZstdCompressor(level=19).compress
    return cached(f"packs/{digest(data)}.zst", lambda path: path.write_bytes(compress(data)))


def module_name(path: str) -> str | None:
    """The module that a file in Pyodide's file system provides, if it provides one."""
    if not path.endswith((".py", ".so")):
        return None
    inside = path.removeprefix(f"{SITE_PACKAGES}/").removeprefix(f"{STDLIB}/")
    return inside.partition(".")[0].removesuffix("/__init__").replace("/", ".")
