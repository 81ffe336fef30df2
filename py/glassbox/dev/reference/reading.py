"""The kit's public names as its source has them. Python itself forgets a field's docstring."""

import ast
import importlib
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest
from types import ModuleType

from glassbox import kit

FOR_THE_KIT = {
    *("Choice.parse", "Number.parse", "Toggle.parse", "Words.parse", "_Spec.refuse"),
    *("Rows.around", "Rows.idle", "Rows.key", "Rows.load", "Rows.table", "Rows.with_own"),
    *("Run.before_last", "Run.open", "Run.past", "Run.scene_with"),
    *("Settings.context", "Settings.form", "Settings.query", "Sim.form"),
    *("Catalogue.entries", "Catalogue.sentences", "History.earlier", "Loop.calls", "Tab.shown"),
}
"""Members that only Glassbox itself uses, which the reference leaves out."""


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    """class, function, static, property, field or value."""
    module: str
    doc: str
    code: str = ""
    """A signature, a field's type, or what a value is."""
    default: str = ""
    members: tuple["Entry", ...] = ()


def entries() -> list[Entry]:
    """Each name of the kit, what is in its modules, and the aliases that their types mention."""
    found = []
    for name in kit.__all__:
        if isinstance(module := getattr(kit, name), ModuleType):
            own = (e for e in _defined(module.__name__).values() if not e.name.startswith("_"))
            found += [replace(entry, name=f"{name}.{entry.name}") for entry in own]
        elif entry := _resolved(name, kit.__name__):
            found.append(entry)
    for entry in found:  # It grows on the way.
        for part in (entry, *entry.members):
            for name in _names_in(part):
                alias = _resolved(name, part.module)
                is_alias = alias and alias.kind == "value" and name.istitle() and len(name) > 1
                if alias and is_alias and name not in {e.name.split(".")[-1] for e in found}:
                    found.append(alias)
    return sorted(found, key=lambda e: list(_defined(e.module)).index(e.name.split(".")[-1]))


def _names_in(entry: Entry) -> list[str]:
    code = f"def {entry.code}: ..." if entry.kind in ("function", "static") else entry.code
    nodes = () if entry.kind == "class" else ast.walk(ast.parse(code))
    return [node.id for node in nodes if isinstance(node, ast.Name)]


@cache
def _body(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(importlib.import_module(module))).body


@cache
def _defined(module: str) -> dict[str, Entry]:
    return {entry.name: entry for entry in _entries_in(_body(module), module, "value")}


def _resolved(name: str, module: str) -> Entry | None:
    """What a name means in a module, if it is Glassbox's own."""
    return _defined(home)[name] if (home := _home(name, module)) else None


def _home(name: str, module: str) -> str:
    for node in _body(module):
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            is_ours = (node.module or "").startswith("glassbox.")
            return _home(name, str(node.module)) if is_ours else ""
    return module if any(_name_of(node) == name for node in _body(module)) else ""


def _name_of(node: ast.stmt) -> str:
    match node:
        case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
            return name
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
            return name
    return ""


def _entries_in(body: list[ast.stmt], module: str, assigned: str) -> Iterator[Entry]:
    for node, following in zip_longest(body, body[1:]):
        if isinstance(node, ast.ClassDef):
            yield _class(node, module)
        elif isinstance(node, ast.FunctionDef):
            yield _function(node, module)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and (name := _name_of(node)):
            doc = ast.get_docstring(ast.Module([following], [])) if following else ""
            value = ast.unparse(node.value) if node.value else ""
            if assigned == "field" and isinstance(node, ast.AnnAssign):
                value = value.replace("field(default_factory=dict)", "{}")
                yield Entry(name, "field", module, doc or "", ast.unparse(node.annotation), value)
            else:
                yield Entry(name, "value", module, doc or "", value)


def _function(node: ast.FunctionDef, module: str) -> Entry:
    doc, returns = ast.get_docstring(node) or "", ast.unparse(node.returns or ast.Constant(None))
    decorators = " ".join(map(ast.unparse, node.decorator_list))
    if "property" in decorators:
        return Entry(node.name, "property", module, doc, returns)
    arguments = ast.unparse(node.args).removeprefix("self").removeprefix(", ")
    kind = "static" if "staticmethod" in decorators else "function"
    return Entry(node.name, kind, module, doc, f"{node.name}({arguments}) -> {returns}")


def _class(node: ast.ClassDef, module: str) -> Entry:
    """With the members that it inherits, and fields in the order of its signature."""
    own = [e for e in _entries_in(node.body, module, "field") if _is_for_authors(node.name, e.name)]
    real = getattr(importlib.import_module(module), node.name)
    bases = [base for base in real.__bases__ if base.__module__.startswith("glassbox.")]
    for base in bases:
        [definition] = (n for n in _body(base.__module__) if _name_of(n) == base.__name__)
        assert isinstance(definition, ast.ClassDef)
        inherited = _class(definition, base.__module__).members
        own += [e for e in inherited if e.name not in {member.name for member in own}]
    parameters = inspect.signature(real).parameters if "__init__" in vars(real) else {}
    in_order = [name for name, p in parameters.items() if p.kind is not p.KEYWORD_ONLY]
    by_name = ["*", "..."] if len(in_order) < len(parameters) else []
    own.sort(key=lambda member: member.name not in in_order)
    is_whole = not any(f"{node.name}.{name}" in FOR_THE_KIT for name in parameters)
    code = f"{node.name}({', '.join([*in_order, *by_name])})" if is_whole else ""
    return Entry(node.name, "class", module, ast.get_docstring(node) or "", code, "", tuple(own))


def _is_for_authors(owner: str, name: str) -> bool:
    is_special = name in ("__call__", "__getitem__")
    return (is_special or not name.startswith("_")) and f"{owner}.{name}" not in FOR_THE_KIT
