"""Bundles the site's TypeScript and CSS with esbuild."""

import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from glassbox.publish.licences import publish_npm_licences
from glassbox.publish.script_words import catalogues, module_of
from glassbox.publish.toolchain import SITE, node, node_modules, run_tool
from glassbox.words.language import language

PACKAGE_OF_FILE = re.compile(r".*node_modules/(?:@[^/]+/)?[^/]+")


def bundle(out: Path, entries: Mapping[str, Path]) -> dict[str, str]:
    """Writes each entry under `out/assets/`, and returns its path relative to `out`.

    A script that imports CSS gets a second result, named "<name>.css".
    """
    return esbuild(out, "assets", entries, splitting=True)


def classic_script(entry: Path) -> str:
    """The text of a script that is no module, and so runs whatever type it is served as."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = esbuild(Path(scratch), ".", {"script": entry}, format="iife", charset="ascii")
        return Path(scratch, paths["script"]).read_text(encoding="utf-8")


def esbuild(
    out: Path,
    folder: str,
    entries: Mapping[str, Path],
    define: Mapping[str, str] | None = None,
    **options: object,
) -> dict[str, str]:
    """Bundles under content-hashed names, and publishes the licences of what was bundled."""
    out = out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    marks = {f"LANGUAGE.{name}": json.dumps(part) for name, part in language()._asdict().items()}
    request = {
        "entryPoints": [{"in": str(path.resolve()), "out": name} for name, path in entries.items()],
        "outdir": str(out / folder),
        "words": {str(path.resolve()): module_of(path) for path in catalogues()},
        "define": {**marks, **(define or {})},
        **options,
    }
    command = (node(), SITE / "python/node/bundle.mjs", node_modules())
    report = json.loads(run_tool("bundle the site's scripts", command, SITE, json.dumps(request)))

    def published(path: str) -> str:
        return f"{folder}/{PurePosixPath(path).name}"

    name_of = {path.resolve(): name for name, path in entries.items()}
    paths = {}
    packages = set()
    for path, output in report["outputs"].items():
        if name := name_of.get((SITE / output.get("entryPoint", "")).resolve()):
            paths[name] = published(path)
            if "cssBundle" in output:
                paths[f"{name}.css"] = published(output["cssBundle"])
        matches = map(PACKAGE_OF_FILE.match, output["inputs"])
        packages |= {SITE / match[0] for match in matches if match}
    publish_npm_licences(out, packages)
    return paths
