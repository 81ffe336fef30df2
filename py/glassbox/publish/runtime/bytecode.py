"""Bytecode for the shipped Python, compiled by that Python and cached file by file."""

from collections.abc import Callable
from contextlib import closing
from pathlib import PurePosixPath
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
    compiled = call("__main__:compile_all", missing, optimize) if missing else {}

    def code_of(path: str) -> bytes:
        return cached(entries[path], lambda entry: entry.write_bytes(compiled[path])).read_bytes()

    return {path: code for path in entries if (code := code_of(path))}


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
