"""The folder that a command is run in: its own sims, and its glassbox.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from glassbox.engine.discovery import add_sims_folder, find_sims, sims_in, slug_of
from glassbox.publish.toolchain import PACKAGE, ToolError, say

CONFIG = "glassbox.toml"
SIMS = "sims"


@dataclass(frozen=True)
class Project:
    title: str = "Glassbox"
    sims: tuple[str, ...] = ()


def open_project(folder: Path) -> Project:
    """Makes the folder's sims discoverable, and reads its configuration."""
    for own in (file.parent for file in (folder / SIMS).glob("*/sim.py")):
        if not (own.name.isidentifier() and own.name.isascii() and own.name == own.name.lower()):
            raise ToolError(f"{own}: name the folder with a-z, digits and underscores.")
        say_if_it_replaces(own)
    if (folder / SIMS).is_dir():
        add_sims_folder(folder / SIMS)
    path = folder / CONFIG
    if not path.exists():
        return Project()
    try:
        config = tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise ToolError(f"{path}: {error}") from None
    title, sims = config.pop("title", Project.title), config.pop("sims", list(find_sims()))
    if config:
        raise ToolError(f"{path}: '{next(iter(config))}' is not a key. It takes title and sims.")
    if not isinstance(title, str) or not title.strip():
        raise ToolError(f"{path}: title must be some words in quotes.")
    if not isinstance(sims, list) or not sims:
        raise ToolError(f'{path}: sims must be a list of names, such as ["stretchy-rope"].')
    for slug in sims:
        if not isinstance(slug, str) or slug not in find_sims():
            raise ToolError(f"{path}: {no_such_sim(slug)}")
    return Project(title, tuple(dict.fromkeys(sims)))


def say_if_it_replaces(own: Path) -> None:
    slug = slug_of(own.name)
    if sims_in(PACKAGE / SIMS).get(slug, own) != own:
        say(f"{Path(SIMS, own.name)} takes the place of the built-in sim {slug}.")


def no_such_sim(slug: object) -> str:
    return f"There is no sim called '{slug}'. There are: {', '.join(find_sims())}."
