"""A name for everything that decides a sim's scenes, so that results can be cached under it."""

from pathlib import Path
from typing import Any

from glassbox.kit.sim import Sim
from glassbox.publish.toolchain import NUMPY_VERSION, PACKAGE, digest, pyodide_version


def fingerprint(sim: Sim[Any]) -> str:
    shared = (f for name in ("words", "data", "kit", "engine") for f in (PACKAGE / name).rglob("*"))
    algorithms = (Path(str(module.__file__)) for module in sim.algorithms)
    files = sorted({*sim.text.folder.rglob("*"), *shared, *algorithms})
    inputs = [f for f in files if f.is_file() and f.suffix not in (".pyc", ".md")]
    return digest(sim.slug, pyodide_version(), NUMPY_VERSION, *(f.read_bytes() for f in inputs))
