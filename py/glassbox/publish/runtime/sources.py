"""Which of Glassbox's own files go where in the worker's file system."""

import ast
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from glassbox.publish.runtime.packs import SITE_PACKAGES, Files
from glassbox.publish.runtime.translation import in_language
from glassbox.publish.toolchain import PACKAGE, ToolError
from glassbox.supplies.data_files import DATA_FILES

Sources = dict[str, Path]

HOME = f"{SITE_PACKAGES}/glassbox"
SUFFIXES = {".py", ".toml", ".md", ".csv", ".tsv", ".json", ".txt"}
CORE = (
    "__init__.py",
    "browser.py",
    "sims/__init__.py",
    "ml/",
    "words/",
    "data/",
    "kit/",
    "engine/",
)
START_UP_DATA = ("penguins.csv",)
ON_DEMAND = ("openbox/",)
TOOLS = ("checks/", "publish/__init__.py", "publish/rehearsal/")
BUILD_TIME_ONLY = {"lesson.md", "answers.py"}


def installed_folder(package: str) -> Path:
    """Where a dependency is installed, without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ToolError(f"The Python package {package} is missing. Install Glassbox again.")
    return Path(spec.origin).parent


def _walk(folder: Path) -> dict[str, Path]:
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in sorted(found.items())
        if path.suffix in SUFFIXES and "/." not in f"/{name}" and path.is_file()
    }


def core_sources() -> Sources:
    """What every sim starts with."""
    own = {f"{HOME}/{name}": path for name, path in _walk(PACKAGE).items() if name.startswith(CORE)}
    return own | {f"{HOME}/data/{name}": DATA_FILES[name].path() for name in START_UP_DATA}


def on_demand_sources() -> Sources:
    """What only editing code, reading a file and exporting need."""
    own = _walk(PACKAGE).items()
    detector = installed_folder("charset_normalizer").glob("*.py")
    return {f"{HOME}/{name}": path for name, path in own if name.startswith(ON_DEMAND)} | {
        f"{SITE_PACKAGES}/charset_normalizer/{path.name}": path for path in detector
    }


def tool_sources() -> Sources:
    """What the build and the tests run on the shipped Python, and no browser needs."""
    return {
        f"{HOME}/{name}": path for name, path in _walk(PACKAGE).items() if name.startswith(TOOLS)
    }


def sim_sources(slug: str, folder: Path, *, build_time: bool = False) -> Sources:
    return {
        f"{HOME}/sims/{slug.replace('-', '_')}/{name}": path
        for name, path in _walk(folder).items()
        if build_time or name not in BUILD_TIME_ONLY
    }


def start_up_sources(sims: Mapping[str, Path]) -> Sources:
    """All that some sim of the site starts with."""
    sources = core_sources()
    for slug, folder in sims.items():
        sources |= sim_sources(slug, folder)
    return sources


def read(sources: Sources) -> Files:
    return {name: in_language(path) for name, path in sources.items()}


def imported_names(files: Files) -> set[str]:
    """Dotted names that the code may import. Not all of them are modules."""
    names: set[str] = set()
    for path, source in files.items():
        if path.endswith(".py"):
            try:
                names.update(_imports(ast.parse(source)))
            except (SyntaxError, ValueError):
                continue  # Building that sim reports it; the others must still build.
    return names


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases)
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in aliases)
            case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=attribute):
                yield f"numpy.{attribute}"  # np.polynomial and its like load at first use.
