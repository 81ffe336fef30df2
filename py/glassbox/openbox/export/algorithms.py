"""A sim's Python files, rewritten to run one after another with no Glassbox to import.

Each becomes the body of a function, so that two files can both have a `predict`.
"""

import ast
import importlib
import io
import tokenize
from collections.abc import Iterable, Mapping
from importlib.util import resolve_name
from types import ModuleType

from glassbox.openbox.exercise import original_source


def short_name(module: str) -> str:
    """The variable that stands for a module in an export."""
    return module.rpartition(".")[2]


def wrapped(module: str, body: str) -> str:
    """Code that leaves the body's names as the attributes of one variable."""
    tokens = tokenize.generate_tokens(io.StringIO(body).readline)
    within_text = {n for token in tokens for n in range(token.start[0] + 1, token.end[0] + 1)}
    within_text -= {n for node in _docstrings(body) for n in _lines_of(node)}
    lines = [
        line if number in within_text or not line else f"    {line}"
        for number, line in enumerate(body.split("\n"), start=1)
    ]
    name, ending = short_name(module), "    return SimpleNamespace(**locals())"
    return "\n".join([f"def {name}():", *lines, "", ending, "", "", f"{name} = {name}()"])


def _docstrings(body: str) -> list[ast.Expr]:
    statements = (node for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Expr))
    return [node for node in statements if isinstance(node.value, ast.Constant)]


def _lines_of(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def defined_names(source: str) -> set[str]:
    """The functions, classes, constants and imports of a file."""
    body = ast.parse(source).body
    named = {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    imports = (node for node in body if isinstance(node, ast.Import | ast.ImportFrom))
    named |= {(a.asname or a.name).partition(".")[0] for node in imports for a in node.names}
    assignments = (node for node in body if isinstance(node, ast.Assign | ast.AnnAssign))
    return named | {name for node in assignments for name in names_in(node, ast.Store)}


def names_in(tree: ast.AST, use: type[ast.expr_context] = ast.Load) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


class Algorithms:
    """`bodies` has each module's text by its name, with every module after those it imports."""

    def __init__(self, modules: Iterable[ModuleType], edits: Mapping[str, str]) -> None:
        self.bodies: dict[str, str] = {}
        self.hoisted: set[str] = set()
        """Imports that Python allows only at the top of a script."""
        self._edits = edits
        self._seen: set[str] = set()
        for module in modules:
            self._add(module)

    def _add(self, module: ModuleType) -> None:
        if module.__name__ in self._seen:
            return
        self._seen.add(module.__name__)
        source = self._edits.get(module.__name__) or original_source(module)
        lines, tree = source.split("\n"), ast.parse(source)
        own = defined_names(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Global) and own.issuperset(node.names):
                lines[node.lineno - 1] = lines[node.lineno - 1].replace("global", "nonlocal", 1)
        imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
        replacements = [(node, self._in_place_of(node, module)) for node in imports]
        for node, replacement in reversed(replacements):
            if replacement is not None:
                lines[node.lineno - 1 : node.end_lineno] = replacement
        self.bodies[module.__name__] = "\n".join(lines).strip()

    def _in_place_of(self, node: ast.ImportFrom, within: ModuleType) -> list[str] | None:
        """The lines that stand for an import, or None to keep it."""
        origin = resolve_name("." * node.level + (node.module or ""), within.__package__)
        if origin.partition(".")[0] != "glassbox":
            if origin != "__future__" and node.names[0].name != "*":
                return None
            self.hoisted.add(ast.unparse(node))
            return []
        parent, lines = importlib.import_module(origin), []
        for alias in node.names:
            imported, name = getattr(parent, alias.name, None), alias.asname or alias.name
            if isinstance(imported, ModuleType):
                self._add(imported)
                lines += [f"{name} = {alias.name}"] if name != alias.name else []
                continue
            self._add(parent)
            every = sorted(defined_names(self.bodies.get(origin, "")))
            pairs = zip(every, every, strict=True) if name == "*" else [(name, alias.name)]
            lines += [f"{here} = {short_name(origin)}.{there}" for here, there in pairs]
        return lines
