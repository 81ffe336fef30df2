"""Builds the whole site."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from glassbox.engine.discovery import find_sims
from glassbox.publish.bundle import bundle
from glassbox.publish.mistakes import tried_sim
from glassbox.publish.pages import documents
from glassbox.publish.pages.offline import publish_offline
from glassbox.publish.pages.sim_page import publish_shell, publish_sim_page
from glassbox.publish.project import Project
from glassbox.publish.runtime.downloads import publish_runtime, publish_sim
from glassbox.publish.runtime.shipped import ShippedError, ShippedPython
from glassbox.publish.toolchain import ToolError, say

RECEIPT = ".glassbox-files"
"""Lists what a build wrote, so that the next one replaces that and nothing else."""


def build_site(
    out: Path, slugs: Sequence[str] = (), *, title: str = Project.title, base_url: str = ""
) -> None:
    """A build that fails leaves `out` as it was. Without `slugs`, the site has every sim."""
    sims = [tried_sim(slug) for slug in slugs or find_sims()]
    with tempfile.TemporaryDirectory() as scratch, ShippedPython() as python:
        draft = Path(scratch)
        try:
            runtime = publish_runtime(draft, python)
            shell = publish_shell(draft)
            for sim in sims:
                publish_sim_page(draft, sim, shell, publish_sim(draft, sim, runtime), python)
            assets = bundle(draft, documents.ENTRIES)
            documents.publish_pages(
                draft, sims, title=title, base_url=base_url, assets=assets, python=python
            )
        except ShippedError as error:
            raise ToolError(f"A sim failed on the browser's Python:\n{error}") from None
        (draft / ".nojekyll").touch()
        publish_offline(draft)
        deliver(draft, out)
    say(f"Built {len(sims)} sim{'s' * (len(sims) != 1)} in {out}")


def deliver(draft: Path, out: Path) -> None:
    receipt = out / RECEIPT
    ours = set(receipt.read_text("utf-8").splitlines()) if receipt.exists() else set()
    files = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
    for folder in sorted({folder for name in files for folder in (out / name).parents}):
        if folder.is_file():
            raise ToolError(f"{folder} is a file. Move it, or choose another folder with --out.")
    for name in sorted(files - ours - {".nojekyll"}):
        if (out / name).exists():
            raise ToolError(
                f"{out / name} was not written by Glassbox, and the build would replace it. "
                "Move it, or choose another folder with --out."
            )
    out.mkdir(parents=True, exist_ok=True)
    # Written first as well, so that an interrupted copy leaves no file unaccounted for.
    receipt.write_text("\n".join(sorted(files | ours)), encoding="utf-8")
    for name in files:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, out / name)
    for path in sorted(out.rglob("*"), reverse=True):
        name = path.relative_to(out).as_posix()
        if name in ours - files:
            path.unlink()
        elif any(old.startswith(f"{name}/") for old in ours) and not any(path.iterdir()):
            path.rmdir()
    receipt.write_text("\n".join(sorted(files)), encoding="utf-8")
    if gone := re.findall(r"(?m)^sims/([^/\n]+)/main\.html$", "\n".join(sorted(ours - files))):
        say(f"Removed from {out}, since this build leaves them out: {', '.join(gone)}.")
