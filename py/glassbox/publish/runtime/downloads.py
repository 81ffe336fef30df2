"""Publishes what a page needs to start Python. site/python/manifest.ts describes the manifest."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glassbox.data.files import AWAITED, DATA, ON_DEMAND_FOLDER
from glassbox.engine.discovery import find_sims
from glassbox.kit.sim import Sim
from glassbox.openbox.reader import workbooks
from glassbox.publish.bundle import esbuild
from glassbox.publish.licences import publish_python_licences
from glassbox.publish.runtime import sources
from glassbox.publish.runtime.bytecode import as_bytecode, with_bytecode
from glassbox.publish.runtime.packs import compressed, module_name, pack
from glassbox.publish.runtime.shipped import ShippedPython, site_library
from glassbox.publish.runtime.trimming import start_up_files
from glassbox.publish.toolchain import SITE, digest, node_modules, say

FOLDER = "runtime"


@dataclass(frozen=True)
class Download:
    path: str  # relative to the top of the site
    size: int

    def for_sim_page(self, top: str) -> dict[str, Any]:
        return {"url": top + self.path, "size": self.size}


@dataclass(frozen=True)
class Runtime:
    """The files that all sims share."""

    scripts: dict[str, str]
    start_up: dict[str, Download]
    full_library: tuple[Download, ...]
    workbooks: Download


def publish_runtime(out: Path, python: ShippedPython) -> Runtime:
    library = site_library()
    wasm = (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    glue = (node_modules() / "pyodide/pyodide.asm.mjs").read_bytes()
    on_demand = sources.read(sources.on_demand_sources())
    core = sources.read(sources.core_sources())
    pruned = sorted(library.pruned.union(filter(None, map(module_name, on_demand))))
    core[f"{sources.HOME}/pruned.txt"] = "\n".join(pruned).encode()

    publish_python_licences(out)
    entries = {
        "pyscript": SITE / "python/python-worker.ts",
        "interpreter": SITE / "python/interpreter.ts",
    }
    return Runtime(
        scripts=esbuild(out, FOLDER, entries, define={"import.meta.url": "location.href"}),
        # By "-start", site/offline/unpacking.ts knows what to keep unpacked.
        start_up={
            "wasm": _publish(out, "pyodide-wasm-start.zst", compressed(wasm)),
            "glue": _publish(out, "pyodide-js-start.zst", compressed(glue)),
            "stdlib": _publish(out, "stdlib-start.zst", library.stdlib),
            "numpy": _publish(out, "numpy-start.zst", library.numpy),
            "linalg": _publish(out, "linalg-start.zst", library.linalg),
            "kit": _publish(out, "kit-start.zst", compressed(pack(as_bytecode(core)))),
        },
        full_library=(
            _publish(out, "library.zst", library.rest),
            _publish(out, "openbox.zst", compressed(pack(with_bytecode(on_demand, python.call)))),
        ),
        workbooks=_publish(out, "workbooks.zst", compressed(pack(sources.workbook_library()))),
    )


def publish_sim(out: Path, sim: Sim[Any], runtime: Runtime, top: str) -> dict[str, Any]:
    """Writes the sim's own packs, and returns the manifest for `sims/<slug>/main.html`.

    `top` is the way from there to the top of the site.
    """
    folder = find_sims()[sim.slug]
    if names := sources.left_out(sim.slug, folder):
        say(
            f"{folder}: not published, so the sim cannot read them: {', '.join(names)}. "
            f"Data files ({' '.join(sorted(DATA))}) go in its folder {ON_DEMAND_FOLDER}."
        )
    data = {
        inside: _publish(out, "file.zst", compressed(pack({inside: content})))
        for inside, content in sources.read(sources.data_sources(sim.slug, folder)).items()
    }
    # As source alone: with bytecode, the largest sim would cost over 100 kB as a second sim.
    files = start_up_files(sim.slug, folder)
    files |= {inside + AWAITED: b"" for inside in data}
    own = _publish(out, f"sim-{sim.slug}.zst", compressed(pack(files)))
    data |= {workbooks.LIBRARY: runtime.workbooks} if sim.rows else {}
    start_up = runtime.start_up | {"sim": own}
    return {
        "slug": sim.slug,
        **{name: top + path for name, path in runtime.scripts.items()},
        "startUp": {name: download.for_sim_page(top) for name, download in start_up.items()},
        "fullLibrary": [download.for_sim_page(top) for download in runtime.full_library],
        "files": {inside: download.for_sim_page(top) for inside, download in data.items()},
    }


def _publish(out: Path, name: str, source: Path) -> Download:
    """A name that follows from the content can be cached for ever, and never goes stale."""
    data = source.read_bytes()
    stem, _, suffix = name.rpartition(".")
    path = f"{FOLDER}/{stem}-{digest(data)[:10]}.{suffix}"
    (out / FOLDER).mkdir(parents=True, exist_ok=True)
    (out / path).write_bytes(data)
    return Download(path, len(data))
