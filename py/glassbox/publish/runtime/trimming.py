"""Takes out of a built-in sim's pack what no browser reads. A teacher's files go as written."""

import ast
import io
import re
import tokenize
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import Any

from glassbox.engine.discovery import load_sim
from glassbox.publish.remembering import in_cache
from glassbox.publish.runtime import sources
from glassbox.publish.runtime.packs import Files
from glassbox.publish.runtime.translation import as_toml

READ_BY_THE_BUILD = re.compile(
    r"guide|terms|term_names|answers|about\.(?!title$|summary$)\w+"
    r"|levels\.\w+\.(title|goal|teaches)"
)
"""Entries of a text.toml that reach the learner only by way of a page."""


def start_up_files(slug: str, folder: Path) -> Files:
    found = sources.sim_sources(slug, folder)
    files = sources.read(found)
    if not sources.is_built_in(folder):
        return files
    algorithms = (module.__name__ for module in load_sim(slug).algorithms)
    shown = sources.with_imports({}, sources.WHEN_IMPORTED, *algorithms)
    # The Code view and exports wait for the full library, which brings its files again, whole.
    kept_whole = shown.keys() - sources.on_demand_sources().keys()
    for inside in files.keys() - kept_whole:
        if inside.endswith(".py"):
            files[inside] = _trimmed(files[inside])
        elif found[inside] == folder / "notebook.md":
            del files[inside]
        elif found[inside] == folder / "text.toml":
            files[inside] = as_toml(_for_python(tomllib.loads(files[inside].decode()))).encode()
    return files


@in_cache
def _trimmed(source: bytes) -> bytes:
    return without_spaces(without_remarks(source.decode())).encode()


def without_remarks(source: str) -> str:
    """Without comments, docstrings and functions' types. All else stays on its line."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    nodes = list(ast.walk(ast.parse(source)))
    for result in (node.returns for node in nodes if isinstance(node, ast.FunctionDef)):
        if result and result.lineno == result.end_lineno:
            line = lines[result.lineno - 1].encode()
            start, end = line[: result.col_offset], line[result.end_col_offset :]
            if start.endswith(b" -> "):
                lines[result.lineno - 1] = (start.removesuffix(b" -> ") + end).decode()
    parameters = [n for n in nodes if isinstance(n, ast.arg) and n.lineno == n.end_lineno]
    for each in sorted(parameters, key=lambda each: -each.col_offset):
        line = lines[each.lineno - 1].encode()  # These columns count bytes.
        start, end = line[: each.col_offset], line[each.end_col_offset :]
        lines[each.lineno - 1] = start.decode() + each.arg + end.decode()
    for node in nodes:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            remarks = [statement for statement in node.body if _is_remark(statement)]
            for remark in remarks if len(remarks) < len(node.body) else ():
                for row in range(remark.lineno, (remark.end_lineno or 0) + 1):
                    lines[row - 1] = ""
    return "\n".join(lines)


def without_spaces(source: str) -> str:
    """One space for a level of indentation, and none by a sign or where a statement goes on."""
    lines, depth, begins, reached = source.split("\n"), 0, True, 0
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    for left, right in reversed(list(pairwise(token for token in tokens if token.string.strip()))):
        (row, start), (next_row, end) = left.end, right.start
        if row == next_row and tokenize.OP in (left.type, right.type):
            lines[row - 1] = lines[row - 1][:start] + lines[row - 1][end:]
    for token in tokens:
        depth += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
        if token.type == tokenize.NEWLINE:
            begins = True
        elif token.string.strip() or token.end[0] > token.start[0]:
            row = token.start[0]
            if row > reached:  # Otherwise the line has been done, or began inside a string.
                lines[row - 1] = " " * depth * begins + lines[row - 1].lstrip()
            begins, reached = False, token.end[0]
    return "\n".join(lines)


def _is_remark(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return False


def _for_python(entries: dict[str, Any], above: str = "") -> dict[str, Any]:
    return {
        key: _for_python(entry, f"{above}{key}.") if isinstance(entry, dict) else entry
        for key, entry in entries.items()
        if not READ_BY_THE_BUILD.fullmatch(above + key)
    }
