"""The site in one language, which is a whole site but for the service worker.

A process speaks one language, so any other edition is built by running this module.
"""

import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import glassbox.sims
from glassbox.engine.discovery import add_sims_folder, load_sim
from glassbox.publish.bundle import bundle
from glassbox.publish.interrupts import heed_ctrl_c, ignoring_ctrl_c
from glassbox.publish.languages import environment_in, language_of
from glassbox.publish.mistakes import declared_sim, require_opening
from glassbox.publish.pages import documents
from glassbox.publish.pages.app import publish_app
from glassbox.publish.pages.sim_page import publish_shell, publish_sim_page
from glassbox.publish.project import CONFIG, Project
from glassbox.publish.remembering import one_build, result_named
from glassbox.publish.runtime.downloads import publish_runtime, publish_sim
from glassbox.publish.runtime.fingerprint import fingerprint
from glassbox.publish.runtime.shipped import ShippedError, ShippedPython
from glassbox.publish.tables.menus import add_to_menus
from glassbox.publish.toolchain import ToolError
from glassbox.words.language import language

TRY_OPENING = "glassbox.checks.opening:try_opening"


def try_sims(slugs: Sequence[str]) -> None:
    """A sim that has opened without a fault is not opened again until it changes."""
    for slug in slugs:
        sim = declared_sim(slug)
        result_named(fingerprint(sim, TRY_OPENING), partial(require_opening, sim, slug))


def publish_edition(draft: Path, slugs: Sequence[str], project: Project, base_url: str) -> None:
    """In this process's language. Its pages look for `runtime/` at the top of the site."""
    home = project.home(language().code)
    add_to_menus(project.tables)
    sims = [load_sim(slug) for slug in slugs]
    with ShippedPython() as python:
        try:
            runtime = publish_runtime(draft, python)
            shell = publish_shell(draft)
            for sim in sims:
                manifest = publish_sim(draft, sim, runtime, top=project.top_from(2))
                publish_sim_page(draft, sim, shell, manifest, python, project)
            documents.publish_pages(
                draft,
                sims,
                project=project,
                base_url=base_url and base_url + home,
                assets=bundle(draft, documents.ENTRIES),
                python=python,
            )
        except ShippedError as error:
            raise ToolError(f"A sim failed on the browser's Python:\n{error}") from None
    publish_app(draft, project.title, project.top_from(0))


@contextmanager
def publishing_in(
    code: str, draft: Path, slugs: Sequence[str], project: Project, base_url: str
) -> Iterator[None]:
    """Builds an edition in another process while the block runs, and then waits for it."""
    order, complaint = draft.with_suffix(".order"), draft.with_suffix(".complaint")
    order.write_bytes(pickle.dumps((list(glassbox.sims.__path__), draft, slugs, project, base_url)))
    environment = environment_in(language_of(code), project.translations(code))
    command = [sys.executable, "-P", "-m", __name__, str(order), str(complaint)]
    with ignoring_ctrl_c():
        process = subprocess.Popen(command, env=environment)
    with process:
        try:
            yield
            process.wait()
        finally:
            process.kill()
    if process.returncode:
        cause = complaint.read_text("utf-8") if complaint.exists() else "The error is above."
        raise ToolError(
            f"{cause}\nThat stopped the build in the language {code}. "
            f"The key languages in {CONFIG} chooses which are built."
        )


def _carry_out(order: Path, complaint: Path) -> int:
    folders, draft, slugs, project, base_url = pickle.loads(order.read_bytes())
    for folder in folders:
        add_sims_folder(Path(folder))
    try:
        with one_build():
            try_sims(slugs)
            publish_edition(draft, slugs, project, base_url)
    except ToolError as error:
        complaint.write_text(str(error), "utf-8")
        return 1
    return 0


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # The process that started this one has it too.
        heed_ctrl_c()
        sys.exit(_carry_out(*map(Path, sys.argv[1:])))
    sys.exit(1)
