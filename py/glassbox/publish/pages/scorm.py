"""The files of a sim's SCORM 1.2 package.

The lesson page adds the sim's address and zips them, since a build may not know where it will live.
"""

from glassbox.publish.pages.about import About
from glassbox.publish.pages.controls import HEIGHT
from glassbox.publish.pages.templates import render


def package_files(about: About, script: str) -> dict[str, str]:
    return {
        "imsmanifest.xml": render("scorm/imsmanifest.xml", about=about),
        "index.html": render("scorm/index.html", about=about, height=HEIGHT),
        "wrapper.js": script,
    }
