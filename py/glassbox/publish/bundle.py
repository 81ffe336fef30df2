"""Bundles the site's TypeScript and CSS with esbuild."""

import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from glassbox.publish.licences import publish_npm_licences
from glassbox.publish.remembering import once_a_build, result_named
from glassbox.publish.script_words import catalogues, module_of
from glassbox.publish.toolchain import ROOT, SITE, digest, node, node_modules, run_tool
from glassbox.words.language import language

Bundle = tuple[Any, dict[str, bytes]]
"""esbuild's report, and the files that it wrote."""

PACKAGE_OF_FILE = re.compile(r".*node_modules/(?:@[^/]+/)?[^/]+")


def bundle(out: Path, entries: Mapping[str, Path]) -> dict[str, str]:
    """Writes each entry under `out/assets/`, and returns its path relative to `out`.

    A script that imports CSS gets a second result, named "<name>.css".
    """
    return esbuild(out, "assets", entries, splitting=True)


def classic_script(entry: Path) -> str:
    """The text of a script that is no module, and so runs whatever type it is served as."""
    _, files = _bundle_of({"script": entry}, {}, format="iife", charset="ascii")
    (script,) = files.values()
    return script.decode()


@once_a_build
def _state_of_site() -> str:
    """With times, so that a file saved while it is bundled leaves a name that never comes again."""
    files = (
        ROOT / "package-lock.json",
        *sorted(path for path in SITE.rglob("*") if path.is_file()),
    )
    states = (
        part for path in files for part in (f"{path} {path.stat().st_mtime_ns}", path.read_bytes())
    )
    return digest(str(node_modules()), *states)


def _bundled(request: Mapping[str, object]) -> Bundle:
    command = (node(), SITE / "python/node/bundle.mjs", node_modules())
    with tempfile.TemporaryDirectory() as scratch:
        order = json.dumps({**request, "outdir": scratch})
        report = json.loads(run_tool("bundle the site's scripts", command, SITE, order))
        return report, {path.name: path.read_bytes() for path in Path(scratch).iterdir()}


def _bundle_of(entries: Mapping[str, Path], define: Mapping[str, str], **options: object) -> Bundle:
    marks = {f"LANGUAGE.{name}": json.dumps(part) for name, part in language()._asdict().items()}
    request = {
        "entryPoints": [{"in": str(path.resolve()), "out": name} for name, path in entries.items()],
        "words": {str(path.resolve()): module_of(path) for path in catalogues()},
        "define": {**marks, **define},
        **options,
    }
    if all(path.resolve().is_relative_to(SITE) for path in entries.values()):
        name = digest(json.dumps(request), _state_of_site())
        return result_named(name, lambda: _bundled(request))
    return _bundled(request)


def esbuild(
    out: Path,
    folder: str,
    entries: Mapping[str, Path],
    define: Mapping[str, str] | None = None,
    **options: object,
) -> dict[str, str]:
    """Bundles under content-hashed names, and publishes the licences of what was bundled."""
    out = out.resolve()
    report, files = _bundle_of(entries, define or {}, **options)
    (out / folder).mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        (out / folder / file).write_bytes(content)

    def published(path: str) -> str:
        return f"{folder}/{PurePosixPath(path).name}"

    name_of = {path.resolve(): name for name, path in entries.items()}
    paths = {}
    packages = set()
    for path, output in report["outputs"].items():
        if entry := name_of.get((SITE / output.get("entryPoint", "")).resolve()):
            paths[entry] = published(path)
            if "cssBundle" in output:
                paths[f"{entry}.css"] = published(output["cssBundle"])
        matches = map(PACKAGE_OF_FILE.match, output["inputs"])
        packages |= {SITE / match[0] for match in matches if match}
    publish_npm_licences(out, packages)
    return paths
