"""Bytecode for the shipped Python, compiled by that Python and cached file by file."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from glassbox.publish.runtime.node_python import NodePython
from glassbox.publish.runtime.packs import Files
from glassbox.publish.toolchain import PYTHON_VERSION, cache_folder, cached, digest, pyodide_version

Call = Callable[..., Any]


def _compile(files: Files, call: Call, optimize: int) -> Files:
    entries = {
        path: f"pyc/{digest(pyodide_version(), str(optimize), path, source)}"
        for path, source in files.items()
        if path.endswith(".py")
    }
    folder = cache_folder()
    missing = {path: files[path] for path in entries if not (folder / entries[path]).exists()}
    if missing:
        for path, code in call("__main__:compile_all", missing, optimize).items():
            cached(entries[path], partial(Path.write_bytes, data=code))
    return {path: code for path in entries if (code := (folder / entries[path]).read_bytes())}


def _call_without_columns(function: str, *args: object) -> Any:
    """Columns serve only to underline source, and are a quarter of compressed bytecode."""
    with closing(NodePython(PYTHONNODEBUGRANGES="1")) as python:
        return python.call(function, *args)


def as_bytecode(files: Files) -> Files:
    """For libraries: each source is replaced by its bytecode, without docstrings or columns."""
    compiled = _compile(files, _call_without_columns, optimize=2)
    others = {path: data for path, data in files.items() if path not in compiled}
    return others | {f"{path}c": code for path, code in compiled.items()}


def with_bytecode(files: Files, call: Call) -> Files:
    """The source stays, for the Code view and for tracebacks."""
    tag = f"cpython-{PYTHON_VERSION.replace('.', '')}"
    caches = {}
    for path, code in _compile(files, call, optimize=0).items():
        source = PurePosixPath(path)
        caches[f"{source.parent}/__pycache__/{source.stem}.{tag}.pyc"] = code
    return files | caches
