"""Splits the standard library and numpy into what the sims import and the rest."""

import json
import shutil
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from glassbox.publish.runtime.bytecode import as_bytecode
from glassbox.publish.runtime.node_python import INSIDE, NodePython
from glassbox.publish.runtime.packs import (
    SITE_PACKAGES,
    STDLIB,
    Files,
    compressed,
    module_name,
    pack,
)
from glassbox.publish.toolchain import (
    NUMPY_SHA256,
    cached,
    digest,
    node_modules,
    numpy_wheel,
    pyodide_version,
    say,
)

# Headers, type stubs, static libraries and test suites are of no use in a browser.
NUMPY_KEEPS = (".py", ".so")
NUMPY_DROPS = ("/tests/", "/_examples/", "/_pyinstaller/", "/f2py/", "/conftest.py")


@dataclass(frozen=True)
class Library:
    """Three compressed packs."""

    stdlib: Path  # the part of the standard library that is imported, as bytecode
    numpy: Path  # the same of numpy
    rest: Path  # all the rest of both, as source
    pruned: frozenset[str]  # the modules in `rest`


def library_for(imported: set[str]) -> Library:
    """The library for code that imports these names."""
    usual = _library([])
    unusual = imported & usual.pruned
    return _library(sorted(unusual)) if unusual else usual


def _library(modules: list[str]) -> Library:
    here = Path(__file__)
    makers = [here, here.with_name("packs.py"), here.with_name("bytecode.py"), *INSIDE.glob("*.py")]
    recipe = [path.read_bytes() for path in sorted(makers)]
    key = digest(pyodide_version(), NUMPY_SHA256, *recipe, *modules)
    folder = cached(f"library-{key}", lambda draft: _make(draft, modules))
    pruned = frozenset(json.loads((folder / "pruned.json").read_bytes()))
    return Library(folder / "stdlib", folder / "numpy", folder / "rest", pruned)


def _unzip(archive: Path, folder: str) -> Files:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if not name.endswith("/")]
        return {f"{folder}/{name}": opened.read(name) for name in names}


def _make(folder: Path, modules: list[str]) -> None:
    stdlib = _unzip(node_modules() / "pyodide/python_stdlib.zip", STDLIB)
    numpy = {
        path: data
        for path, data in _unzip(numpy_wheel(), SITE_PACKAGES).items()
        if path.endswith(NUMPY_KEEPS) and not any(part in path for part in NUMPY_DROPS)
    }
    say("Packing Python and numpy for the browser (kept for later builds)…")
    with closing(NodePython()) as python:
        python.install(numpy)
        warm_up = (INSIDE / "warm_up.py").read_text(encoding="utf-8")
        is_frozen: dict[str, bool] = python.call("__main__:trace_imports", warm_up, modules)
        # A frozen module is part of the interpreter, and needs no file.
        needed = {name for name, frozen in is_frozen.items() if not frozen}

        def imported(files: Files) -> Files:
            kept = {path: data for path, data in files.items() if module_name(path) in needed}
            return as_bytecode(kept, python.call)

        packs = {"stdlib": imported(stdlib), "numpy": imported(numpy)}
    rest = {
        path: data for path, data in (stdlib | numpy).items() if module_name(path) not in is_frozen
    }
    packs["rest"] = rest
    folder.mkdir()
    for name, files in packs.items():
        shutil.copyfile(compressed(pack(files)), folder / name)
    (folder / "pruned.json").write_text(json.dumps(sorted(filter(None, map(module_name, rest)))))
