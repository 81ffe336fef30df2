"""A name for everything that decides a result, so that it can be cached under that name."""

from pathlib import Path
from typing import Any

from glassbox.kit.sim import Sim
from glassbox.publish.runtime import patches, sources
from glassbox.publish.runtime.translation import language_key
from glassbox.publish.toolchain import NUMPY_VERSION, digest, pyodide_version

_RUNS_THERE = (*sources.START_UP, *sources.WHEN_IMPORTED, *sources.FULL_LIBRARY, *sources.TOOLS)


def fingerprint(sim: Sim[Any], function: str) -> str:
    """Of all that "module:function" and the sim import or can read."""
    slug, folder = sim.slug, sim.text.folder
    own = sources.sim_sources(slug, folder)
    # Only an export reads the notebook.
    own = {inside: path for inside, path in own.items() if path != folder / "notebook.md"}
    modules = (function.partition(":")[0], *(module.__name__ for module in sim.algorithms))
    code = sources.with_imports(own, _RUNS_THERE, *modules)
    files = code | sources.packaged_sources(code) | sources.data_sources(slug, folder)
    patching = (path.read_bytes() for path in (Path(patches.__file__), patches.LATER))
    return digest(function, slug, pyodide_version(), NUMPY_VERSION, *patching, digest_of(files))


def digest_of(files: sources.Sources) -> str:
    """In this process's language."""
    contents = sorted(sources.read(files).items())
    return digest(language_key(), *(part for file in contents for part in file))
