"""The shell's TypeScript types, made from the Python classes that cross the wire.

It reads the source, because at run time an alias such as `Numbers` has lost its name.
"""

import ast
import inspect
from collections.abc import Iterator

from glassbox.engine import frame, outline, protocol, touring
from glassbox.kit import events, marks, scene, specs, tokens, typed
from glassbox.publish.toolchain import SITE

TARGET = SITE / "shell/generated.ts"
_MODULES = (marks, tokens, typed, scene, events, specs, touring, frame, outline, protocol)
_ROOTS = ("Frame", "Outline", "Move", "Request", "Reply")
_PLAIN = {
    "str": "string",
    "int": "number",
    "float": "number",
    "bool": "boolean",
    "Any": "unknown",
    "bytes": "Uint8Array",
}
_HEAD = """\
// biome-ignore-all format: generated
/** Made by `python build.py types` from the Python classes, which explain each field. */

/** A numpy array. */
export type Grid = (Uint8Array | Float32Array | Float64Array) & { shape: number[] };
"""


def _definitions() -> Iterator[tuple[str, ast.ClassDef | ast.expr]]:
    for module in _MODULES:
        for node in ast.parse(inspect.getsource(module)).body:
            match node:
                case ast.ClassDef(name=name):
                    yield name, node
                case ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias"), ast.expr() as value):
                    yield name, value


class _Writer:
    def __init__(self) -> None:
        self.definitions = dict(_definitions())
        self.wanted = list(_ROOTS)

    def type_of(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(None):
                return "null"
            case ast.Constant(str(word)):
                return f'"{word}"'
            case ast.Name("Array"):
                return "Grid"
            case ast.Name(name) if name in _PLAIN:
                return _PLAIN[name]
            case ast.Name(name) if name in self.definitions:
                self.wanted += [] if name in self.wanted else [name]
                return name
            case ast.BinOp(left, ast.BitOr(), right):
                return " | ".join(filter(None, map(self.type_of, (left, right))))
            case ast.Subscript(ast.Name(name), inner):
                return self._generic(name, inner.elts if isinstance(inner, ast.Tuple) else [inner])
        raise TypeError(f"The shell has no type for {ast.unparse(node)}.")

    def _generic(self, name: str, parts: list[ast.expr]) -> str:
        match name, parts:
            case "Callable", _:
                return ""  # It has been called before anything is sent.
            case "Literal" | "NotRequired", _:
                return " | ".join(map(self.type_of, parts))
            case ("Sequence" | "list", [item]) | ("tuple", [item, ast.Constant()]):
                written = self.type_of(item)
                return f"({written})[]" if "|" in written else f"{written}[]"
            case "tuple", _:
                return f"[{', '.join(map(self.type_of, parts))}]"
            case "Mapping" | "dict", _:
                return f"Record<{', '.join(map(self.type_of, parts))}>"
        raise TypeError(f"The shell has no type for {name}.")

    def declaration(self, name: str) -> str:
        node = self.definitions[name]
        if not isinstance(node, ast.ClassDef):
            return f"export type {name} = {self.type_of(node)};\n"
        bases = [base for base in node.bases if ast.unparse(base) != "TypedDict"]
        extends = "".join(f" extends {self.type_of(base)}" for base in bases)
        tagged = node.decorator_list and not name.startswith("_") and name not in vars(protocol)
        lines = [f'kind: "{name}";'] if tagged else []
        for field in node.body:
            match field:
                case ast.AnnAssign(ast.Name(key), annotation, default) if key != "_":
                    # The shell may leave out of a command what is empty by default.
                    empty = isinstance(default, ast.Constant) and not default.value
                    sent = name in vars(events) or name in vars(protocol)
                    unneeded = ast.unparse(annotation).startswith("NotRequired")
                    optional = "?" if unneeded or (empty and sent) else ""
                    lines.append(f"{key}{optional}: {self.type_of(annotation)};")
        body = "".join(f"  {line}\n" for line in lines)
        return f"export interface {name}{extends} {{\n{body}}}\n"


def shell_types() -> str:
    writer = _Writer()
    # The list grows as each declaration names others.
    written = {name: writer.declaration(name) for name in writer.wanted}
    return "\n".join([_HEAD, *(written[name] for name in writer.definitions if name in written)])
