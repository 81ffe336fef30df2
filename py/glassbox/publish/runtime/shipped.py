"""Runs our code on the very Python and numpy that the browser gets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from glassbox.engine.discovery import find_sims
from glassbox.publish.runtime import sources
from glassbox.publish.runtime.bytecode import with_bytecode
from glassbox.publish.runtime.library import Library, library_for
from glassbox.publish.runtime.node_python import NodePython, ShippedError
from glassbox.publish.runtime.packs import SITE_PACKAGES
from glassbox.publish.runtime.trimming import start_up_files

__all__ = ["ShippedError", "ShippedPython", "site_library"]


def site_library() -> Library:
    """The library that holds what this site's sims import."""
    return library_for(sources.imported_names(sources.start_up_sources(find_sims())))


class ShippedPython:
    """Pyodide under Node. It starts at the first call, on the sources as they are then.

    With `pruned`, it has only what the browser has before the full library is loaded.
    Each file in `modules` can be imported there under its own name.
    """

    def __init__(self, *, pruned: bool = False, modules: Sequence[Path] = ()) -> None:
        self._pruned = pruned
        self._modules = modules
        self._sources: sources.Sources = {}
        self._python: NodePython | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, function: str, /, *args: object, **kwargs: object) -> Any:
        """Calls "module:function". Arguments and the result cross by pickle."""
        try:
            return self._running().call(function, *args, **kwargs)
        except ShippedError as error:
            traceback = str(error)
            for inside, real in self._sources.items():
                traceback = traceback.replace(f'"{inside}"', f'"{real}"')
            raise ShippedError(traceback) from None

    def close(self) -> None:
        if self._python:
            self._python.close()
            self._python = None

    def _running(self) -> NodePython:
        if self._python and self._python.alive:
            return self._python
        self.close()  # One sim that kills the interpreter must not stop the next.
        library = site_library()
        self._python = python = NodePython(library.stdlib)
        self._sources = self._find_sources()
        python.install_pack(library.numpy)
        python.install_pack(library.linalg)
        if not self._pruned:
            python.install_pack(library.rest)
        files = sources.read(self._sources)
        for slug, folder in find_sims().items() if self._pruned else ():
            files |= start_up_files(slug, folder)
        python.install(with_bytecode(files, python.call))
        return python

    def _find_sources(self) -> sources.Sources:
        found = sources.core_sources() | sources.tool_sources()
        if not self._pruned:
            found |= sources.on_demand_sources()
        for slug, folder in find_sims().items():
            found |= sources.sim_sources(slug, folder, build_time=not self._pruned)
            found |= sources.data_sources(slug, folder, build_time=not self._pruned)
        return found | {f"{SITE_PACKAGES}/{path.name}": path for path in self._modules}
