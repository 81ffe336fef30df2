"""The catalogues in site/, which scripts import: `import * as words from "./text.toml"`.

A sentence is a string, or a function of its facts if the English has placeholders. A bundle keeps
only those that it uses. Run this module to write the declarations by which tsc checks them.
"""

import json
from pathlib import Path
from string import Formatter
from typing import Any

from glassbox.publish.toolchain import SITE
from glassbox.words.catalogue import Catalogue, entries_as_written, is_plural

DECLARATIONS = "text.d.toml.ts"


def catalogues() -> list[Path]:
    return sorted(SITE.rglob("text.toml"))


def facts_of(english: str | dict[str, str]) -> list[str]:
    if isinstance(english, dict):
        inner = (fact for form in english.values() for fact in facts_of(form))
        return sorted({english.get("by", "count"), *inner})
    return sorted({name for _, name, _, _ in Formatter().parse(english) if name})


def _is_table(english: Any) -> bool:
    return isinstance(english, dict) and not is_plural(english)


def _value(english: Any, entry: Any) -> str:
    if _is_table(english):
        inner = (f"{json.dumps(key)}: {_value(english[key], entry[key])}" for key in english)
        return f"{{{', '.join(inner)}}}"
    written = json.dumps(entry)
    return f"/* @__PURE__ */ sentence({written})" if facts_of(english) else written


def module_of(path: Path) -> str:
    """The catalogue as JavaScript, in this process's language."""
    entries = Catalogue(str(path)).entries
    lines = [f"import {{ sentence }} from {json.dumps(str(SITE / 'shell/words.ts'))};"]
    for key, english in entries_as_written(path).items():
        lines.append(f"export const {key} = {_value(english, entries[key])};")
    return "\n".join(lines)


def _type(english: Any) -> str:
    if _is_table(english):
        inner = (f"{json.dumps(key)}: {_type(entry)}" for key, entry in english.items())
        return f"{{ {'; '.join(inner)} }}"
    facts = " | ".join(map(json.dumps, facts_of(english)))
    return f"Sentence<{facts}>" if facts else "string"


def declarations_of(path: Path) -> str:
    lines = ["// Made from text.toml by: python -m glassbox.publish.script_words"]
    for key, english in entries_as_written(path).items():
        lines.append(f"export const {key}: {_type(english)};")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for catalogue in catalogues():
        catalogue.with_name(DECLARATIONS).write_text(declarations_of(catalogue), "utf-8")
