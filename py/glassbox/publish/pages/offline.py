"""Publishes the service worker, and the list of files that each language's whole course needs."""

import gzip
import hashlib
import json
import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import quote

from zstandard import frame_content_size

from glassbox.publish.bundle import esbuild
from glassbox.publish.pages.app import MANIFEST, NOT_KEPT
from glassbox.publish.remembering import in_cache
from glassbox.publish.toolchain import SITE

CONTENTS = "offline.json"
NAMING = (".html", ".css", ".js", ".json", ".webmanifest")
"""The kinds of file that may name another."""
GZIPPED = (*NAMING, ".svg", ".txt")
_FILE_NAME = re.compile(r"[\w.-]+")


def publish_offline(out: Path) -> None:
    """Call it last, once every language is in `out`."""
    not_kept = []
    for folder in _editions(out):
        prefix = "".join(f"{part}/" for part in folder.relative_to(out).parts)
        not_kept.append((prefix, (folder / NOT_KEPT).read_text("utf-8")))
        (folder / NOT_KEPT).unlink()
    # It must sit at the top of the site, under a name that never changes, to cover every page.
    entry, define = {"sw": SITE / "offline/worker.ts"}, {"NOT_KEPT": json.dumps(not_kept)}
    esbuild(out, ".", entry, define, format="iife", entryNames="[name]")
    publish_contents(out)


def _editions(out: Path) -> list[Path]:
    """The folder of each language. The top one comes last."""
    return sorted((manifest.parent for manifest in out.rglob(MANIFEST)), reverse=True)


def publish_contents(out: Path) -> None:
    folders, owned = _editions(out), defaultdict(list)
    for path in out.rglob("*"):
        if path.is_file() and path.name != CONTENTS and not _is_for_others(path):
            owned[next(filter(path.is_relative_to, folders))].append(path)
    for folder in folders:
        rows = [_row(out, path) for path in sorted(_needed(owned[folder], owned[out]))]
        contents = json.dumps({"format": 1, "files": rows}, separators=(",", ":"))
        (folder / CONTENTS).write_text(contents, encoding="utf-8")


def _is_for_others(path: Path) -> bool:
    """Catalogues and link previews read these. The browser itself keeps the worker."""
    return path.name in ("metadata.json", f"{path.parent.name}.png", "sw.js")


def _needed(own: list[Path], at_top: list[Path]) -> set[Path]:
    """A language's pages and JSON, and all that they name, and so on."""
    by_name: dict[str, list[Path]] = {}
    for files in (at_top, own):
        names = defaultdict(list)
        for path in files:
            names[path.name].append(path)
        by_name |= names
    new = {path for path in own if path.suffix in (".html", ".json")}
    needed: set[Path] = set()
    while new:
        needed |= new
        texts = (path.read_text("utf-8") for path in new if path.suffix in NAMING)
        named = {name for text in texts for name in _FILE_NAME.findall(text)}
        found = (path for name in named for path in by_name.get(name, ()))
        new = {path for path in found if path.suffix != ".html"} - needed
    return needed


def _row(out: Path, path: Path) -> tuple[str, str, int, int, int]:
    """The `Row` of site/offline/contents.ts."""
    content = path.read_bytes()
    sent = _gzipped_size(content) if path.suffix in GZIPPED else len(content)
    digest = hashlib.sha256(content).hexdigest()[:16]
    room = frame_content_size(content) if path.match("*-start-*.zst") else len(content)
    return quote(path.relative_to(out).as_posix()), digest, len(content), sent, room


@in_cache
def _gzipped_size(content: bytes) -> int:
    return len(gzip.compress(content, compresslevel=6))
