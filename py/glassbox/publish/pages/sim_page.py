"""main.html: the sim alone, with its opening picture inside the page."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from glassbox.engine.outline import outline_of
from glassbox.kit.sim import Sim
from glassbox.publish.bundle import esbuild
from glassbox.publish.pages.about import about_of
from glassbox.publish.pages.opening import as_json
from glassbox.publish.pages.results import result_of
from glassbox.publish.pages.templates import render
from glassbox.publish.project import Project
from glassbox.publish.remembering import result_named
from glassbox.publish.runtime.fingerprint import fingerprint
from glassbox.publish.runtime.shipped import ShippedPython
from glassbox.publish.toolchain import SITE, digest, say
from glassbox.publish.translating import notices
from glassbox.publish.translating.explanations import explanations_of

RECORD = "glassbox.publish.rehearsal.recording:record"
RECORD_TOUR = "glassbox.publish.rehearsal.tour_recording:record_tour"
RARE_NAMES = re.compile(r"\b(Pen|TextBox|Tokens)\b")
RARE_FILES = (
    "plot/pen.tsx",
    "plot/passage.tsx",
    "ui/text-box.tsx",
    "styles/text.css",
)
"""The first picture need not wait for these, in a sim whose source has none of those names."""


def publish_shell(out: Path) -> dict[str, Any]:
    """Bundles the shell, and returns what each main.html needs of it."""
    entry = {"views": SITE / "shell/openbox/views.ts"}
    views = esbuild(out, "assets", entry, splitting=True, borrowsShell=True)
    return {
        **_inline_shell(out),
        "lean": _inline_shell(out, *RARE_FILES),
        "palette": json.loads((SITE / "palette.json").read_bytes()),
        "views": {"script": f"../../{views['views']}", "style": f"../../{views['views.css']}"},
    }


def _inline_shell(out: Path, *left_out: str) -> dict[str, str]:
    paths = [str((SITE / "shell" / name).resolve()) for name in left_out]
    files = esbuild(out, "assets", {"shell": SITE / "shell/main.tsx"}, leftOut=paths)
    parts = {}
    for part, name in (("script", "shell"), ("style", "shell.css")):
        parts[part] = (out / files[name]).read_text("utf-8")
        (out / files[name]).unlink()
    return parts


def _shell_for(sim: Sim[Any], shell: Mapping[str, Any]) -> Mapping[str, Any]:
    sources = (path.read_text("utf-8") for path in sim.text.folder.rglob("*.py"))
    return shell if any(map(RARE_NAMES.search, sources)) else {**shell, **shell["lean"]}


def _translation(project: Project) -> dict[str, str] | None:
    note, link = notices.who_translated(project), notices.TEXT("made.link")
    return {"note": note, "link": link, "url": "../../credits.html#translation"} if note else None


def publish_sim_page(
    out: Path,
    sim: Sim[Any],
    shell: Mapping[str, Any],
    manifest: Mapping[str, Any],
    python: ShippedPython,
    project: Project,
) -> None:
    def record() -> Any:
        say(f"Recording the opening of {sim.slug}…")
        return python.call(RECORD, sim.slug)

    first_reply, moves = result_named(fingerprint(sim, RECORD), record)
    folder = out / "sims" / sim.slug
    folder.mkdir(parents=True, exist_ok=True)

    def published(name: str, content: bytes, suffix: str = "bin") -> str:
        # Not ".gz": some servers would then unzip it on the way, and others would not.
        file = folder / f"{name}-{digest(content)}.{suffix}"
        file.write_bytes(content)
        return file.name

    recording = published("recording", moves)
    arrays: list[list[float]] = []
    opening, tour = as_json(first_reply, arrays), None
    if sim.tour:
        first, rest = result_of(sim, python, RECORD_TOUR, sim.slug)
        tour = {"opening": as_json(first, arrays), "recording": published("tour", rest)}
    editions = project.editions_of(f"sims/{sim.slug}/main.html")
    outline, foreign = outline_of(sim), about_of(sim).foreign
    if foreign:
        outline["title"] = notices.untranslated("title", foreign, title=outline["title"])
    explanations = ""
    if explained := explanations_of(sim):
        explanations = published("explanations", json.dumps(explained).encode(), "json")
    page = {
        "outline": outline,
        "manifest": manifest,
        "opening": opening,
        "arrays": arrays,
        "recording": recording,
        "tour": tour,
        "views": shell["views"],
        "explanations": explanations,
        "translation": _translation(project),
        "languages": [edition for edition in editions if edition["url"]],
    }
    title, summary = sim.text("about.title"), sim.text("about.summary")
    shell = _shell_for(sim, shell)
    html = render(
        "main.html",
        slug=sim.slug,
        title=title,
        summary=summary,
        page=page,
        top=project.top_from(2),
        editions=editions,
        foreign=foreign,
        **shell,
    )
    (folder / "main.html").write_text(html, encoding="utf-8")
