"""Finding sims: every folder with a sim.py, under glassbox/sims or in a teacher's own folder."""

import importlib
from pathlib import Path
from typing import Any

import glassbox.sims
from glassbox.kit.sim import Sim


def add_sims_folder(folder: Path) -> None:
    """Let the sims in a teacher's folder be found and imported like the built-in ones."""
    if str(folder) not in glassbox.sims.__path__:
        glassbox.sims.__path__.append(str(folder))


def find_sims() -> dict[str, Path]:
    """Each sim's folder, by slug."""
    files = (file for root in glassbox.sims.__path__ for file in Path(root).glob("*/sim.py"))
    return {file.parent.name.replace("_", "-"): file.parent for file in sorted(files)}


def package_of(slug: str) -> str:
    return f"glassbox.sims.{slug.replace('-', '_')}"


def load_sim(slug: str) -> Sim[Any]:
    sim: Sim[Any] = importlib.import_module(f"{package_of(slug)}.sim").SIM
    return sim
