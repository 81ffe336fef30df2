"""The worker's entry: the functions that site/python/start.ts calls through PyScript.

A call that needs a data file returns its path, and is made again once the page has fetched it.
"""

import gc
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

import glassbox_packs  # Registered by site/python/interpreter.ts.
from pyodide.ffi import to_js

from glassbox.data.files import NotFetched
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host

_host: Host
_sent: Any = None


class FullLibraryFinder:
    """The last resort of an import: waits for the full library, if the module was pruned."""

    def __init__(self) -> None:
        self.pruned = set(Path(__file__).with_name("pruned.txt").read_text().split())

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self.pruned or not glassbox_packs.fetchFullLibrary():
            return None
        return PathFinder.find_spec(name, path, target)


def _service(name: str) -> object:
    from glassbox.openbox.services import service  # It arrives with the full library.

    return service(name)


sys.meta_path.append(FullLibraryFinder())


def start(slug: str) -> str | None:
    global _host
    try:
        report, memory = glassbox_packs.reportCall, glassbox_packs.grownBytes
        _host = Host(load_sim(slug), _service, checkpoints=True, report=report, memory=memory)
    except NotFetched as missing:
        return missing.path
    gc.freeze()  # What exists now stays for good, so no collection need drop a frame to search it.
    gc.enable()
    return None


def handle(request: str, attachment: Any = None) -> Any:
    global _sent
    try:
        packet = _host.handle(request, b"" if attachment is None else attachment.to_bytes())
    except NotFetched as missing:
        return missing.path
    glassbox_packs.release(_sent)  # The page has its own copy by now.
    _sent = to_js(packet)
    return _sent


def install_pack(pack: Any) -> None:
    glassbox_packs.installPack(pack)


def install_full_library(packs: Any) -> None:
    glassbox_packs.installFullLibrary(packs)
