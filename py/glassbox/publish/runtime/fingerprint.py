"""A name for everything that decides a sim's scenes, so that results can be cached under it."""

from pathlib import Path
from typing import Any

from glassbox.kit.sim import Sim
from glassbox.publish.runtime.translation import language_key
from glassbox.publish.toolchain import NUMPY_VERSION, PACKAGE, digest, pyodide_version

_SHARED = ("words", "data", "ml", "kit", "engine", "supplies", "publish/rehearsal")


def fingerprint(sim: Sim[Any]) -> str:
    shared = (f for name in _SHARED for f in (PACKAGE / name).rglob("*"))
    algorithms = (Path(str(module.__file__)) for module in sim.algorithms)
    files = sorted({*sim.text.folder.rglob("*"), *shared, *algorithms})
    inputs = [f for f in files if f.is_file() and f.suffix not in (".pyc", ".md")]
    versions = (pyodide_version(), NUMPY_VERSION, language_key())
    return digest(sim.slug, *versions, *(f.read_bytes() for f in inputs))
