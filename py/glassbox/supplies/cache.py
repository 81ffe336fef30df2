"""The cache, and the tools that fill it.

Cache entries are named after their inputs and appear by an atomic rename, so any number of builds
can share the cache, and an interrupted one leaves nothing half written.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

MOST_BYTES = 500_000_000
"""Of what builds have made. The whole course in two languages takes about a fifth of it."""
SECONDS_IN_USE = 3600
MADE = ("figures", "menus", "packs", "pyc", "results")
_OUR_NAME = re.compile(r"[0-9a-f]{16}(\.zst)?")
_BLOCK = 4096


class ToolError(Exception):
    """A tool that the build needs is missing or has failed. The message says what to do."""


def digest(*parts: bytes | str) -> str:
    """A short name that changes whenever any of the parts does."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def cache_folder() -> Path:
    return Path(os.environ.get("GLASSBOX_CACHE") or user_cache_path("glassbox")).resolve()


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache entry `name`. If it is missing, `make(path)` first writes that file or folder."""
    entry = cache_folder() / name
    if not entry.exists():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry.parent, prefix=".making-") as scratch:
            draft = Path(scratch) / entry.name
            make(draft)
            try:
                draft.replace(entry)
            except OSError:
                if not entry.exists():  # Otherwise another build has just made the same thing.
                    raise
    with suppress(OSError):  # It may be another user's.
        os.utime(entry)
    return entry


def prune() -> None:
    """Removes what builds made and have not used for longest, down to `MOST_BYTES`.

    Downloads stay, and so does whatever another build may be about to read.
    """
    entries = []
    for entry in (path for kind in MADE for path in cache_folder().glob(f"{kind}/*")):
        with suppress(OSError):  # Another build may be pruning too.
            if _OUR_NAME.fullmatch(entry.name):
                files = entry.iterdir() if entry.is_dir() else [entry]
                size = sum(max(_BLOCK, file.stat().st_size) for file in files)
                entries.append((entry.stat().st_mtime, size, entry))
    excess = sum(size for _, size, _ in entries) - MOST_BYTES
    for used, size, entry in sorted(entries):
        if excess <= 0 or used > time.time() - SECONDS_IN_USE:
            break
        with suppress(OSError), tempfile.TemporaryDirectory(dir=entry.parent) as rubbish:
            entry.replace(Path(rubbish, entry.name))  # So that no folder is left half empty.
        excess -= size


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_tool(job: str, command: Sequence[str | Path], cwd: Path, stdin: str = "") -> str:
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ToolError(f"Could not {job}:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout
