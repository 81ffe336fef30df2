"""main.html: the sim alone, with its opening picture inside the page."""

import base64
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from glassbox.engine.outline import outline_of
from glassbox.kit.sim import Sim
from glassbox.publish.bundle import esbuild
from glassbox.publish.pages.templates import render
from glassbox.publish.runtime.fingerprint import fingerprint
from glassbox.publish.runtime.shipped import ShippedPython
from glassbox.publish.toolchain import SITE, cached, digest, say

RECORD = "glassbox.publish.rehearsal.recording:record"


def publish_shell(out: Path) -> dict[str, Any]:
    """Bundles the shell, and returns what each main.html needs of it."""
    files = esbuild(out, "assets", {"shell": SITE / "shell/main.tsx"})
    entry = {"views": SITE / "shell/openbox/views.ts"}
    views = esbuild(out, "assets", entry, splitting=True, borrowsShell=True)
    script, style = (out / files[name] for name in ("shell", "shell.css"))
    shell = {
        "script": script.read_text("utf-8"),
        "style": style.read_text("utf-8"),
        "palette": json.loads((SITE / "palette.json").read_bytes()),
        "views": {"script": f"../../{views['views']}", "style": f"../../{views['views.css']}"},
    }
    script.unlink()
    style.unlink()
    return shell


def as_text(packet: bytes) -> dict[str, str]:
    """Only the arrays go into base64, which gzip does badly on."""
    end = 4 + int.from_bytes(packet[:4], "little")
    return {"json": packet[4:end].decode(), "arrays": base64.b64encode(packet[end:]).decode()}


def publish_sim_page(
    out: Path,
    sim: Sim[Any],
    shell: Mapping[str, Any],
    manifest: Mapping[str, Any],
    python: ShippedPython,
) -> None:
    def record(entry: Path) -> None:
        say(f"Recording the opening of {sim.slug}…")
        entry.mkdir()
        opening, steps = python.call(RECORD, sim.slug)
        (entry / "opening").write_bytes(opening)
        (entry / "steps").write_bytes(steps)

    recorded = cached(f"recordings/{sim.slug}-{fingerprint(sim, RECORD)}", record)
    folder = out / "sims" / sim.slug
    folder.mkdir(parents=True, exist_ok=True)
    recording = ""
    if sim.units:
        steps = (recorded / "steps").read_bytes()
        # Not ".gz": some servers would then unzip it on the way, and others would not.
        recording = f"recording-{digest(steps)}.bin"
        (folder / recording).write_bytes(steps)
    page = {
        "outline": outline_of(sim),
        "manifest": manifest,
        "opening": as_text((recorded / "opening").read_bytes()),
        "recording": recording,
        "views": shell["views"],
    }
    title, summary = sim.text("about.title"), sim.text("about.summary")
    html = render("main.html", slug=sim.slug, title=title, summary=summary, page=page, **shell)
    (folder / "main.html").write_text(html, encoding="utf-8")
