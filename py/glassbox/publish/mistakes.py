"""Turns a mistake in a sim into a message that starts with its file and line."""

import re
import tomllib
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from glassbox.checks.inspection import MistakeError, inspected
from glassbox.checks.opening import try_opening
from glassbox.checks.requiring import ContractError
from glassbox.data.files import ON_DEMAND_FOLDER
from glassbox.engine.discovery import find_sims, load_sim
from glassbox.engine.outline import outline_of
from glassbox.kit.sim import Sim
from glassbox.publish.toolchain import ToolError
from glassbox.words.catalogue import MissingTextError
from glassbox.words.language import translated

REQUIRED = ("text.toml", "lesson.md")
IN_PLAIN_WORDS = MistakeError | MissingTextError | ContractError


def _search(files: Iterable[Path], *clues: str, within: range | None = None) -> str:
    """The first line with the first of the clues that occurs at all."""
    lines = []
    for file in files:
        text = file.read_text("utf-8-sig").split("\n")
        lines += [(f"{file}:{n}", text[n - 1]) for n in within or range(1, len(text) + 1)]
    return next((place for clue in clues for place, line in lines if clue in line), "")


def _place_in_text(error: MissingTextError, file: Path) -> str:
    """The sentence or term that it names, or else the table where the sentence should be."""
    named = re.search(r"(\[\[[^]]+)|'([\w.]+)'", str(error))
    clues = [named[1]] if named and named[1] else []
    keys = named[2].split(".") if named and named[2] else []
    clues += (f"[{'.'.join(keys[:depth])}]" for depth in range(len(keys), 0, -1))
    return _search([file], *clues) or f"{file}:1"


def _place(error: Exception, folder: Path) -> str:
    sources = sorted(folder.glob("*.py"))
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}"
    if isinstance(error, tomllib.TOMLDecodeError):
        line = re.search(r"line (\d+)", str(error))
        return f"{folder / 'text.toml'}:{line[1] if line else 1}"
    if isinstance(error, MistakeError) and (call := error.call):
        return _search([call.file], *error.clues, "", within=call.lines)
    if isinstance(error, MistakeError) and (place := _search(sources, *error.clues)):
        return place
    frames = traceback.extract_tb(error.__traceback__)
    if own := [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]:
        return f"{own[-1].filename}:{own[-1].lineno}"
    if isinstance(error, MissingTextError):
        return _place_in_text(error, folder / "text.toml")
    # The kit found the fault in what the sim declared or returned.
    return _search([folder / "sim.py"], "SIM =", "SIM:") or f"{folder / 'sim.py'}:1"


@contextmanager
def located(slug: str, sparing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, (ToolError, *sparing)):
            raise
        kind = "" if isinstance(error, IN_PLAIN_WORDS) else f"{type(error).__name__}: "
        folder = find_sims()[slug]
        message = str(error).replace(str(folder / "text.toml"), "text.toml")
        raise ToolError(f"{_place(error, folder)}: {kind}{message}") from error


def _check_files(folder: Path) -> None:
    for name in REQUIRED:
        if not (folder / name).is_file():
            raise ToolError(f"{folder / name}: every sim needs this file.")
    for file in (file for kind in ("*.py", "*.toml", "*.md") for file in folder.glob(kind)):
        try:
            file.read_text("utf-8")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise ToolError(f"{file}:{line}: save this file with the encoding UTF-8.") from None
    code = sorted(folder.glob("*.py")) if (folder / ON_DEMAND_FOLDER).is_dir() else []
    if (place := _search(code, ON_DEMAND_FOLDER)) and not _search(code, "data_file", "csv_table"):
        cure = 'Get its path from kit.data_file(__file__, "NAME").'
        raise ToolError(f"{place}: a browser has no file of that folder until it asks. {cure}")


def declared_sim(slug: str) -> Sim[Any]:
    """The sim, if its files and its declaration have no fault."""
    # Imported here, since `run` needs nothing of the pages and should start quickly.
    from glassbox.publish.pages.about import about_of
    from glassbox.publish.pages.sections import check_sections

    folder = find_sims()[slug]
    _check_files(folder)
    check_sections(translated(folder / "lesson.md"))
    with located(slug):
        sim = load_sim(slug)
        inspected(sim)
        outline_of(sim)
        about_of(sim)
    return sim


def require_opening(sim: Sim[Any], slug: str) -> None:
    with located(slug):
        try_opening(sim)


def tried_sim(slug: str) -> Sim[Any]:
    """The sim, once it has opened, stepped and entered each level without a fault."""
    require_opening(sim := declared_sim(slug), slug)
    return sim
