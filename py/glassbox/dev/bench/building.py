"""Times the build: with only the runtime cached, and after each edit. It works on a copy."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from glassbox.dev.bench.report import Samples, build_report
from glassbox.engine.discovery import find_sims
from glassbox.publish.project import no_such_sim
from glassbox.publish.runtime.shipped import site_library
from glassbox.publish.toolchain import ROOT, ToolError, node_modules, say
from glassbox.supplies.cache import MADE, cache_folder, digest

EDITS = {
    "code": ("sim.py", "\nEDITED = True\n"),
    "text": ("text.toml", '\n[edited]\nby = "the benchmark"\n'),
    "lesson": ("lesson.md", "\nEdited.\n"),
}
SOURCES = ("py", "site", "LICENSE", "package.json", "package-lock.json")
GLASSBOX = (sys.executable, "-P", "-c", "import sys, glassbox.cli; sys.exit(glassbox.cli.main())")


def cache_without(kinds: Collection[str], folder: Path) -> Path:
    """A new cache, which shares all other entries with the user's."""
    folder.mkdir()
    for entry in cache_folder().iterdir():
        if entry.name not in kinds:
            (folder / entry.name).symlink_to(entry)
    return folder


class _Copy:
    def __init__(self, folder: Path, slugs: Sequence[str]) -> None:
        self._folder, self._slugs = folder, slugs
        for name in SOURCES:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
        (folder / "node_modules").symlink_to(node_modules())
        self._cache = cache_without(MADE, folder / "cache")

    def seconds_to_build(self) -> float:
        command = [*GLASSBOX, "build", *(f"--only={slug}" for slug in self._slugs)]
        own = {"PYTHONPATH": str(self._folder / "py"), "GLASSBOX_CACHE": str(self._cache)}
        started = time.perf_counter()
        done = subprocess.run(command, cwd=self._folder, env=os.environ | own, capture_output=True)
        if done.returncode:
            raise ToolError(f"The build failed:\n{done.stderr.decode(errors='replace')}")
        return time.perf_counter() - started

    def seconds_after_editing(self, slug: str, part: str) -> float:
        name, addition = EDITS[part]
        path = self._folder / find_sims()[slug].relative_to(ROOT) / name
        path.write_text(path.read_text("utf-8") + addition, "utf-8")
        if part != "lesson":
            self._forget_figures(slug)
        return self.seconds_to_build()

    def _forget_figures(self, slug: str) -> None:
        """As if the edit had changed every picture of the sim."""
        pictures = (p for p in self._folder.glob(f"dist/**/sims/{slug}/**/*") if p.is_file())
        shown = {digest(path.read_bytes()) for path in pictures}
        for path in self._cache.glob("figures/*"):
            if digest(path.read_bytes()) in shown:
                path.unlink()


def bench_build(only: Sequence[str] | None) -> str:
    """With `only`, the site has just those sims."""
    for slug in set(only or ()) - set(find_sims()):
        raise ToolError(no_such_sim(slug))
    site_library()  # So that the runtime is cached.
    whole, sims = Samples(), {slug: Samples() for slug in only or find_sims()}
    with tempfile.TemporaryDirectory() as scratch:
        copy = _Copy(Path(scratch), list(sims))
        say("Building with only the runtime cached…")
        whole.add(cold=copy.seconds_to_build(), unchanged=copy.seconds_to_build())
        say("Editing each sim…")
        for slug, samples in sims.items():
            samples.add(code=copy.seconds_after_editing(slug, "code"))
        # An edit to the code undoes the most, so the others are timed only where that is slowest.
        slowest = max(sims, key=lambda slug: sims[slug]["code"])
        for part in ("text", "lesson"):
            sims[slowest].add(**{part: copy.seconds_after_editing(slowest, part)})
    return build_report(whole, sims, EDITS)
