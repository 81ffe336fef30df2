"""The source that the Code view shows, and the same with the exercise's body taken out."""

import ast
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

from glassbox.kit.exercise import Exercise
from glassbox.kit.sim import Sim
from glassbox.kit.text import KIT_TEXT


def original_source(module: ModuleType) -> str:
    return Path(str(module.__file__)).with_suffix(".py").read_text("utf-8-sig")


def functions_in(source: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def _unused(sim: Sim[Any], module: ModuleType) -> dict[str, str]:
    """The text of each function that the sim never calls, with the blank lines above it."""
    names = {f.__name__ for f in sim.unused if f.__module__ == module.__name__}
    source, texts = original_source(module), {}
    lines = source.splitlines(keepends=True)
    for above, node in pairwise(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in names:
            texts[node.name] = "".join(lines[above.end_lineno : node.end_lineno])
    return texts


def shown_source(sim: Sim[Any], module: ModuleType) -> str:
    source = original_source(module)
    for text in _unused(sim, module).values():
        source = source.replace(text, "")
    return source


def completed(sim: Sim[Any], module: ModuleType, source: str) -> str:
    """A learner's source with the functions that were not shown, which a notebook may call."""
    present = functions_in(source)
    return source + "".join(t for name, t in _unused(sim, module).items() if name not in present)


def exercise_module(sim: Sim[Any], exercise: Exercise) -> ModuleType:
    return next(m for m in sim.algorithms if m.__name__ == exercise.function.__module__)


def definition_of(source: str, exercise: Exercise) -> ast.FunctionDef:
    return functions_in(source)[exercise.function.__name__]


def blanked(source: str, exercise: Exercise) -> str:
    """The source with nothing under the function's docstring."""
    definition, lines = definition_of(source, exercise), source.splitlines(keepends=True)
    first = definition.body[0]
    kept = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    blank = f"    ...  # {KIT_TEXT('exercise.blank')}\n"
    return "".join([*lines[:kept], blank, *lines[definition.end_lineno :]])


def mistaken(source: str, exercise: Exercise, mistake: tuple[str, str]) -> str:
    """The source with one of the declared slips made in the function."""
    definition, lines = definition_of(source, exercise), source.splitlines(keepends=True)
    first, last = definition.lineno - 1, definition.end_lineno
    body = "".join(lines[first:last])
    if mistake[0] not in body:
        raise ValueError(f"{definition.name} does not contain {mistake[0]!r}")
    return "".join([*lines[:first], body.replace(*mistake), *lines[last:]])
