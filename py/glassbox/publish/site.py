"""Builds the whole site."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from glassbox.engine.discovery import find_sims
from glassbox.publish.edition import publish_edition, publishing_in, try_sims
from glassbox.publish.pages.offline import publish_offline
from glassbox.publish.project import Project
from glassbox.publish.remembering import one_build
from glassbox.publish.runtime.downloads import FOLDER as RUNTIME
from glassbox.publish.tables.planning import plan_of
from glassbox.publish.toolchain import ToolError, say
from glassbox.supplies.cache import prune
from glassbox.words.language import language

RECEIPT = ".glassbox-files"
"""Lists what a build wrote, so that the next one replaces that and nothing else."""


@one_build()
def build_site(
    out: Path, slugs: Sequence[str] = (), *, project: Project | None = None, base_url: str = ""
) -> None:
    """A build that fails leaves `out` as it was. Without `slugs`, the site has every sim.

    Without a `project`, it is in this process's language alone.
    """
    project = project or Project(languages=(language().code,))
    slugs = list(slugs or find_sims())
    if project.data:
        try_sims(slugs)  # Planning tables runs them. Otherwise no language need wait for this.
    whole = set(slugs).issuperset(project.sims)
    project = replace(project, tables=plan_of(project.data, slugs, say, whole=whole))
    with tempfile.TemporaryDirectory() as scratch:
        editions = {code: Path(scratch, code) for code in project.languages}
        here = None if project.translations(language().code) else editions.get(language().code)
        with ExitStack() as others:
            for code, folder in editions.items():
                if folder != here:
                    others.enter_context(publishing_in(code, folder, slugs, project, base_url))
            try_sims(slugs)
            if here:
                publish_edition(here, slugs, project, base_url)
        draft = _joined(editions, project)
        (draft / ".nojekyll").touch()
        publish_offline(draft)
        deliver(draft, out)
    prune()
    say(f"Built {len(slugs)} sim{'s' * (len(slugs) != 1)} in {out}")


def _joined(editions: dict[str, Path], project: Project) -> Path:
    """The first edition, with the others inside it. They share its copy of Python and numpy."""
    top = editions[project.languages[0]]
    for code in project.languages[1:]:
        for file in (editions[code] / RUNTIME).iterdir():
            file.replace(top / RUNTIME / file.name)
        (editions[code] / RUNTIME).rmdir()
        editions[code].rename(top / project.home(code))
    return top


def deliver(draft: Path, out: Path) -> None:
    receipt = out / RECEIPT
    ours = set(receipt.read_text("utf-8").splitlines()) if receipt.exists() else set()
    files = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
    folders = {(out / name).parent for name in files}
    for folder in sorted(folders.union(*(folder.parents for folder in folders))):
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
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        shutil.copyfile(draft / name, out / name)
    stale = ours - files
    for path in sorted(out.rglob("*"), reverse=True):
        name = path.relative_to(out).as_posix()
        if name in stale:
            path.unlink()
        elif any(old.startswith(f"{name}/") for old in stale) and not any(path.iterdir()):
            path.rmdir()
    receipt.write_text("\n".join(sorted(files)), encoding="utf-8")
    if gone := re.findall(r"(?m)^sims/([^/\n]+)/main\.html$", "\n".join(sorted(stale))):
        say(f"Removed from {out}, since this build leaves them out: {', '.join(gone)}.")
