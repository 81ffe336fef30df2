"""A sim's algorithm files, rewritten to run one after another with no Glassbox to import."""

import ast
import importlib
from collections.abc import Mapping, Sequence
from importlib.util import resolve_name
from types import ModuleType

from glassbox.openbox.exercise import original_source


class Algorithms:
    """`sources` has each module's text by its name, with every module after those it imports."""

    def __init__(self, modules: Sequence[ModuleType], edits: Mapping[str, str]) -> None:
        self.sources: dict[str, str] = {}
        self.futures: set[str] = set()
        """`from __future__` imports, which a script allows only at its very top."""
        self._edits = edits
        self._seen: set[str] = set()
        for module in modules:
            self._add(module)

    def _add(self, module: ModuleType) -> None:
        if module.__name__ in self._seen:
            return
        self._seen.add(module.__name__)
        source = self._edits.get(module.__name__) or original_source(module)
        lines = source.split("\n")
        imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
        replacements = [(node, self._in_place_of(node, module)) for node in imports]
        for node, replacement in reversed(replacements):
            if replacement is not None:
                lines[node.lineno - 1 : node.end_lineno] = replacement
        self.sources[module.__name__] = "\n".join(lines).strip()

    def _in_place_of(self, node: ast.ImportFrom, within: ModuleType) -> list[str] | None:
        """The lines that stand for an import of our own, or None to keep the import."""
        origin = resolve_name("." * node.level + (node.module or ""), within.__package__)
        if origin == "__future__":
            self.futures.add(ast.unparse(node))
            return []
        if origin.partition(".")[0] != "glassbox":
            return None
        parent, lines = importlib.import_module(origin), []
        for alias in node.names:
            imported = getattr(parent, alias.name, None)
            self._add(imported if isinstance(imported, ModuleType) else parent)
            if isinstance(imported, ModuleType):
                lines.append("from types import SimpleNamespace")
                lines.append(f"{alias.asname or alias.name} = SimpleNamespace(**globals())")
            elif alias.asname:
                lines.append(f"{alias.asname} = {alias.name}")
        return lines
