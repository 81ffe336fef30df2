"""Publishes a sim's figures and cards. Each is painted once, and then comes from the cache."""

import pickle
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from glassbox.kit.scene import Panel, Scene
from glassbox.publish.palette import PALETTE_FILE, THEMES, Theme
from glassbox.publish.runtime import sources
from glassbox.publish.runtime.fingerprint import digest_of
from glassbox.publish.toolchain import cached, digest

WIDE, NARROW = (620, 360), (340, 300)
CARD, EMBLEM = (960, 600), (192, 192)
PNG_WIDTH = 1200


@dataclass(frozen=True)
class Picture:
    files: dict[Theme, str]
    """Relative to the sim's folder."""
    width: int
    height: int


@dataclass(frozen=True)
class Previews:
    card: Picture
    emblem: Picture
    """For its stop on the map of the course."""


@cache
def _painter() -> str:
    """With the language, whose marks the numbers along an axis have."""
    code = sources.with_imports({}, ("publish", *sources.START_UP), "glassbox.publish.figures")
    libraries = map(version, ("matplotlib", "numpy", "pillow"))
    return digest(*libraries, PALETTE_FILE.read_bytes(), digest_of(code))


def _painted(painter: str, *args: object) -> Path:
    def paint(path: Path) -> None:
        from glassbox.publish import figures  # matplotlib is slow to import, and seldom needed.

        path.write_bytes(getattr(figures, painter)(*args))

    return cached(f"figures/{digest(_painter(), painter, pickle.dumps(args))}", paint)


def _publish(folder: Path, suffix: str, paint: Callable[[Theme], Path]) -> dict[Theme, str]:
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    files = {}
    for theme in THEMES:
        painted = paint(theme)
        files[theme] = f"figures/{theme}-{digest(painted.read_bytes())}.{suffix}"
        shutil.copyfile(painted, folder / files[theme])
    return files


def publish_figure(folder: Path, panel: Panel, size: tuple[int, int]) -> Picture:
    return Picture(_publish(folder, "svg", partial(_painted, "panel_svg", panel, *size)), *size)


def publish_previews(folder: Path, slug: str, scene: Scene) -> Previews:
    """Writes the PNG that catalogues expect, and lighter pictures for our own pages."""

    def publish(painter: str, width: int, height: int) -> Picture:
        files = _publish(folder, "webp", lambda t: _painted(painter, scene, width, t, "webp"))
        return Picture(files, width, height)

    previews = Previews(publish("card_image", *CARD), publish("emblem_image", *EMBLEM))
    png = _painted("card_image", scene, PNG_WIDTH, "light", "png")
    shutil.copyfile(png, folder / f"{slug}.png")
    return previews
