"""Splits the standard library and numpy into what the sims import and the rest."""

import json
import shutil
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import zstandard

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
from glassbox.publish.runtime.patches import patched, put_off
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
    """Four compressed packs."""

    stdlib: Path  # the part of the standard library that is imported, as bytecode
    numpy: Path  # the same of numpy
    linalg: Path  # its solvers, which can still be on their way while numpy is imported
    rest: Path  # all the rest of both
    pruned: frozenset[str]  # the modules in `rest`


def library_for(imported: set[str]) -> Library:
    """The library for code that imports these names."""
    usual = _library([])
    unusual = (imported | put_off(imported)) & usual.pruned
    return _library(sorted(unusual)) if unusual else usual


def _library(modules: list[str]) -> Library:
    here = Path(__file__)
    beside = (here.with_name(name) for name in ("packs.py", "bytecode.py", "patches.py"))
    makers = [here, *beside, *INSIDE.glob("*.py")]
    recipe = [path.read_bytes() for path in sorted(makers)]
    key = digest(pyodide_version(), NUMPY_SHA256, *recipe, *modules)
    folder = cached(f"library-{key}", lambda draft: _make(draft, modules))
    pruned = frozenset(json.loads((folder / "pruned.json").read_bytes()))
    return Library(folder / "stdlib", folder / "numpy", folder / "linalg", folder / "rest", pruned)


def _unzip(archive: Path, folder: str) -> Files:
    with zipfile.ZipFile(archive) as opened:
        names = [name for name in opened.namelist() if not name.endswith("/")]
        return {f"{folder}/{name}": opened.read(name) for name in names}


def originals() -> Files:
    """The standard library and numpy, as their makers publish them."""
    numpy = {
        path: data
        for path, data in _unzip(numpy_wheel(), SITE_PACKAGES).items()
        if path.endswith(NUMPY_KEEPS) and not any(part in path for part in NUMPY_DROPS)
    }
    return _unzip(node_modules() / "pyodide/python_stdlib.zip", STDLIB) | numpy


def _make(folder: Path, modules: list[str]) -> None:
    say("Packing Python and numpy for the browser (kept for later builds)…")
    files = patched(originals())
    folder.mkdir()
    whole = folder / "whole"
    whole.write_bytes(zstandard.compress(pack(files), level=1))
    with closing(NodePython(whole)) as python:
        warm_up = (INSIDE / "warm_up.py").read_text(encoding="utf-8")
        is_frozen: dict[str, bool] = python.call("__main__:trace_imports", warm_up, modules)
    whole.unlink()
    # A frozen module is part of the interpreter, and needs no file.
    needed = {name for name, frozen in is_frozen.items() if not frozen}
    starting = {path for path in files if module_name(path) in needed}
    others = {path for path in files if module_name(path) not in is_frozen}
    numpy = {path for path in files if path.startswith(SITE_PACKAGES)}
    linalg = {path for path in numpy if module_name(path) == "numpy.linalg._umath_linalg"}

    def part(paths: set[str]) -> Files:
        return {path: files[path] for path in paths}

    packs = {
        "stdlib": as_bytecode(part(starting - numpy)),
        "numpy": as_bytecode(part(starting & numpy - linalg)),
        "linalg": part(linalg),
        # numpy's modules build on each other's docstrings, so none may keep its own.
        "rest": part(others - numpy) | as_bytecode(part(others & numpy)),
    }
    for name, contents in packs.items():
        shutil.copyfile(compressed(pack(contents)), folder / name)
    pruned = sorted(filter(None, map(module_name, others)))
    (folder / "pruned.json").write_text(json.dumps(pruned))
