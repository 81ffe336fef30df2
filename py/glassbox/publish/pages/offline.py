"""Publishes the service worker, which keeps visited sims for return visits and offline use."""

from pathlib import Path

from glassbox.publish.bundle import esbuild
from glassbox.publish.toolchain import SITE


def publish_offline(out: Path) -> None:
    """It must sit at the top of the site, under a name that never changes, to cover every page."""
    esbuild(out, ".", {"sw": SITE / "offline/worker.ts"}, format="iife", entryNames="[name]")
