"""The cache, and the tools that fill it.

Cache entries are named after their inputs and appear by an atomic rename, so any number of builds
can share the cache, and an interrupted one leaves nothing half written.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_cache_path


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
    return entry


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_tool(job: str, command: Sequence[str | Path], cwd: Path, stdin: str = "") -> str:
    done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ToolError(f"Could not {job}:\n{(done.stderr or done.stdout).strip()}")
    return done.stdout
