"""The files of a sim's SCORM 1.2 package.

The lesson page adds the sim's address and zips them, since a build may not know where it will live.
"""

import tempfile
from pathlib import Path

from glassbox.publish.bundle import esbuild
from glassbox.publish.pages.about import About
from glassbox.publish.pages.controls import HEIGHT
from glassbox.publish.pages.templates import render
from glassbox.publish.toolchain import SITE


def wrapper_script() -> str:
    """A classic script, which runs whatever type an LMS serves it as."""
    with tempfile.TemporaryDirectory() as scratch:
        entry = {"wrapper": SITE / "scorm/wrapper.ts"}
        paths = esbuild(Path(scratch), "scorm", entry, format="iife", charset="ascii")
        return Path(scratch, paths["wrapper"]).read_text(encoding="utf-8")


def package_files(about: About, script: str) -> dict[str, str]:
    return {
        "imsmanifest.xml": render("scorm/imsmanifest.xml", about=about),
        "index.html": render("scorm/index.html", about=about, height=HEIGHT),
        "wrapper.js": script,
    }
