"""Which of Glassbox's own files go where in the worker's file system. A folder says when."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import glassbox.sims
from glassbox.data.files import ARRIVALS, DATA, ON_DEMAND_FOLDER, TEXT
from glassbox.engine.discovery import MENU, find_sims, menus, slug_of
from glassbox.publish.remembering import once_a_build
from glassbox.publish.runtime.imports import Mentions, mentions
from glassbox.publish.runtime.packs import SITE_PACKAGES, Files
from glassbox.publish.runtime.translation import in_language
from glassbox.publish.toolchain import CALAMINE, PACKAGE, ToolError
from glassbox.supplies.data_files import DATA_FILES

Sources = dict[str, Path]

HOME = f"{SITE_PACKAGES}/glassbox"
START_UP = ("words", "data", "kit", "engine")
WHEN_IMPORTED = ("ml", "sims")
FULL_LIBRARY = ("ml", "openbox")
TOOLS = ("checks", "publish/rehearsal")

BUILD_TIME_ONLY = ("lesson.md", "answers.py")


def installed_folder(package: str) -> Path:
    """Where a dependency is installed, without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ToolError(f"The Python package {package} is missing. Install Glassbox again.")
    return Path(spec.origin).parent


@once_a_build
def _files_in(folder: Path) -> Sources:
    found = sorted((path.relative_to(folder).as_posix(), path) for path in folder.rglob("*"))
    return {name: path for name, path in found if "/." not in f"/{name}" and path.is_file()}


def _walk(folder: Path, suffixes: set[str]) -> Sources:
    return {name: path for name, path in _files_in(folder).items() if path.suffix in suffixes}


def _folders(names: Iterable[str]) -> Sources:
    return {
        f"{HOME}/{folder}/{name}": path
        for folder in names
        for name, path in _walk(PACKAGE / folder, TEXT).items()
    }


def _modules(names: Iterable[str]) -> Sources:
    """The files that importing those names of ours runs: their own, and their packages'."""
    ours = (name.split(".")[1:] for name in names if name.partition(".")[0] == "glassbox")
    lineages = {tuple(name[:depth]) for name in ours for depth in range(len(name) + 1)}
    return dict(filter(None, map(_module, lineages)))


_sims = once_a_build(find_sims)


@once_a_build
def _module(parts: tuple[str, ...]) -> tuple[str, Path] | None:
    places = [PACKAGE.joinpath(*parts)]
    if len(parts) > 1 and parts[0] == "sims":
        sim = _sims().get(slug_of(parts[1]))
        roots = [sim.parent] if sim else map(Path, glassbox.sims.__path__)
        places = [root.joinpath(*parts[1:]) for root in roots]
    for place, ending in product(places, ("/__init__.py", ".py")):
        if (file := Path(f"{place}{ending}")).is_file():
            return "/".join((HOME, *parts)) + ending, file
    return None


def _mentions(sources: Sources) -> Iterator[Mentions]:
    for inside, path in sources.items():
        if inside.endswith(".py"):
            package = inside.removeprefix(f"{SITE_PACKAGES}/").split("/")[:-1]
            yield mentions(in_language(path), ".".join(package))


def imported_names(sources: Sources) -> set[str]:
    """Dotted names that the code may import. Not all of them are modules."""
    return {name for each in _mentions(sources) for name in each.imports}


def with_imports(sources: Sources, folders: Iterable[str], *modules: str) -> Sources:
    """With all in those folders that they and `modules` lead to, and the words beside it."""
    homes = tuple(f"{HOME}/{folder}/" for folder in folders)
    found, names = dict(sources), imported_names(sources).union(modules)
    while new := {
        inside: path
        for inside, path in _modules(names).items()
        if inside not in found and inside.startswith(homes)
    }:
        found |= new
        names = imported_names(new)
    folders_used = {inside.rpartition("/")[0]: path.parent for inside, path in found.items()}
    words = {f"{home}/text.toml": folder / "text.toml" for home, folder in folders_used.items()}
    return {inside: path for inside, path in words.items() if path.is_file()} | found


def packaged_sources(code: Sources) -> Sources:
    """The data sets whose names that code spells out, each where Python will look for it."""
    strings = {string for each in _mentions(code) for string in each.strings}
    return {_place_of(name): DATA_FILES[name].path() for name in DATA_FILES if name in strings}


def _place_of(name: str) -> str:
    return f"{'' if DATA_FILES[name].at_start else ARRIVALS}{HOME}/data/{name}"


def core_sources() -> Sources:
    """What every sim starts with."""
    code = with_imports(_folders(START_UP) | _modules(["glassbox.browser"]), WHEN_IMPORTED)
    return code | {_place_of(name): f.path() for name, f in DATA_FILES.items() if f.at_start}


def on_demand_sources() -> Sources:
    """What only editing code, reading a file and exporting need."""
    detector = installed_folder("charset_normalizer").glob("*.py")
    theirs = {f"{SITE_PACKAGES}/charset_normalizer/{path.name}": path for path in detector}
    notebooks = {
        f"{_home_of(slug)}/notebook.md": folder / "notebook.md"
        for slug, folder in find_sims().items()
        if is_built_in(folder) and (folder / "notebook.md").is_file()
    }
    return _folders(FULL_LIBRARY) | notebooks | theirs


def workbook_library() -> Files:
    """Fetched when a workbook is first opened."""
    files = CALAMINE.files(lambda name: name.endswith((".py", ".so")))
    return {f"{SITE_PACKAGES}/{name}": content for name, content in files.items()}


def is_built_in(folder: Path) -> bool:
    return folder.parent == PACKAGE / "sims"


def tool_sources() -> Sources:
    """What the build and the tests run on the shipped Python, and no browser needs."""
    return _folders(TOOLS) | _modules(["glassbox.publish"])


def _home_of(slug: str) -> str:
    return f"{HOME}/sims/{slug.replace('-', '_')}"


def sim_sources(slug: str, folder: Path, *, build_time: bool = False) -> Sources:
    """A sim's code and text, with the algorithms that it imports."""
    own = {
        f"{_home_of(slug)}/{name}": path
        for name, path in _walk(folder, TEXT).items()
        if not name.startswith(f"{ON_DEMAND_FOLDER}/")
        and (build_time or name not in BUILD_TIME_ONLY)
    }
    if slug in menus:
        own[f"{_home_of(slug)}/{MENU}"] = menus[slug]
    return with_imports(own, WHEN_IMPORTED)


def data_sources(slug: str, folder: Path, *, build_time: bool = False) -> Sources:
    """The files that are fetched when the sim first reads them."""
    own = {
        f"{ARRIVALS}{_home_of(slug)}/{ON_DEMAND_FOLDER}/{name}": path
        for name, path in _walk(folder / ON_DEMAND_FOLDER, DATA).items()
    }
    for table in sorted(menus[slug].parent.glob("*.json")) if slug in menus else ():
        own[f"{ARRIVALS}{HOME}/data/{table.name}"] = table
    code = sim_sources(slug, folder, build_time=build_time)
    named = packaged_sources(with_imports(code, ["data"]))
    return own | {inside: path for inside, path in named.items() if inside.startswith(ARRIVALS)}


def left_out(slug: str, folder: Path) -> list[str]:
    """The files of a sim's folder that nothing takes. A hidden folder counts as one."""
    taken = sim_sources(slug, folder, build_time=True) | data_sources(slug, folder)
    others = {path for path in folder.rglob("*") if path.is_file()} - set(taken.values())
    names = set()
    for parts in (path.relative_to(folder).parts for path in others):
        hidden = (depth for depth, part in enumerate(parts, start=1) if part.startswith("."))
        if "__pycache__" not in parts:
            names.add("/".join(parts[: next(hidden, None)]))
    return sorted(names)


def start_up_sources(sims: Mapping[str, Path]) -> Sources:
    """All that some sim of the site starts with."""
    sources = core_sources()
    for slug, folder in sims.items():
        sources |= sim_sources(slug, folder)
    return sources


def read(sources: Sources) -> Files:
    return {name: in_language(path) for name, path in sources.items()}
