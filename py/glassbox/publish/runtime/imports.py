"""What source code imports and names, found without running it."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from glassbox.publish.remembering import in_cache

OPENS_NPZ = ("zipfile", "encodings.cp437")


class Mentions(NamedTuple):
    imports: frozenset[str]
    """Dotted names that the code may import. Not all of them are modules."""
    strings: frozenset[str]


@cache
@in_cache
def mentions(source: bytes, package: str) -> Mentions:
    """Of a file in that package."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        nodes = []  # Building that sim reports it; the others must still build.
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    strings = frozenset(value for value in constants if isinstance(value, str))
    return Mentions(frozenset(_imports(nodes, package)), strings)


def _imports(nodes: list[ast.AST], package: str) -> Iterator[str]:
    """Of numpy.random it names the parts that are used, and the whole only if that is imported."""
    for node in nodes:
        match node:
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                base = package.rsplit(".", level - 1)[0] if level else ""
                origin = ".".join(filter(None, (base, module)))
                yield from () if origin == "numpy.random" else (origin,)
                yield from (f"{origin}.{alias.name}" for alias in aliases)
            case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=attribute):
                # np.polynomial and its like load at first use.
                yield from () if attribute == "random" else (f"numpy.{attribute}",)
                yield from OPENS_NPZ if attribute == "load" else ()
            case ast.Attribute(value=ast.Attribute(ast.Name("np" | "numpy"), "random")):
                yield f"numpy.random.{node.attr}"
