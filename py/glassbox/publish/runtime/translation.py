"""A pack carries one language: each file of words is replaced by this process's version of it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from glassbox.publish.remembering import once_a_build
from glassbox.publish.toolchain import digest
from glassbox.words.catalogue import entries_in_language, prose_in_language
from glassbox.words.language import FILE, language, translated


@once_a_build
def in_language(path: Path) -> bytes:
    if path == FILE.resolve():
        return json.dumps(language()._asdict()).encode()
    if path.name == "text.toml" and translated(path) != path:
        return as_toml(entries_in_language(path)).encode()
    return prose_in_language(path).encode() if path.suffix == ".md" else path.read_bytes()


def language_key() -> str:
    """For the name of whatever is cached with numbers or lists in it."""
    return digest(json.dumps(language()))


def as_toml(entries: dict[str, Any]) -> str:
    """For a pack, so with no space or quotation mark to spare."""
    return "\n".join(_pairs(entries, ""))


def toml_value(entry: Any, space: str = " ") -> str:
    """TOML writes strings, numbers and truth values as JSON does."""
    if isinstance(entry, dict):
        return "{" + f",{space}".join(_pairs(entry, space)) + "}"
    if isinstance(entry, list):
        return "[" + f",{space}".join(toml_value(item, space) for item in entry) + "]"
    return json.dumps(entry, ensure_ascii=False)


def _pairs(entries: dict[str, Any], space: str) -> Iterator[str]:
    for key, entry in entries.items():
        name = key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_value(key)
        yield f"{name}{space}={space}{toml_value(entry, space)}"
