"""Versions of a function with one small change each, made by rule."""

import ast
import copy
from collections.abc import Iterator
from itertools import combinations
from typing import Any

OPERATORS = (
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow, ast.MatMult, ast.BitXor),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.And, ast.Or),
)
METHODS = (("sum", "mean", "max", "min", "prod"), ("argmin", "argmax", "min"), ("any", "all"))
COMMUTATIVE = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr)
CASTS = ("float", "int", "bool")


def mutants(function: ast.FunctionDef) -> list[ast.FunctionDef]:
    """No two are written alike, and none is written like the function."""
    names = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    names |= {
        node.id
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    annotations = (node.annotation for node in ast.walk(function) if hasattr(node, "annotation"))
    inert = {part for node in annotations if node for part in ast.walk(node)}
    found = {}
    for node in (node for line in function.body for node in ast.walk(line) if node not in inert):
        for other in _others(node, sorted(names)):
            # Told that `other` is its copy of the node, deepcopy puts that in the node's place.
            mutant = ast.fix_missing_locations(copy.deepcopy(function, {id(node): other}))
            found[ast.unparse(mutant)] = mutant
    found.pop(ast.unparse(function), None)
    return list(found.values())


def _others(node: ast.AST, names: list[str]) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            yield from (ast.BinOp(left, other, right) for other in _akin(op))
            if not isinstance(op, COMMUTATIVE):
                yield ast.BinOp(right, op, left)
        case ast.AugAssign(target, op, value):
            yield from (ast.AugAssign(target, other, value) for other in _akin(op))
        case ast.Compare(left, [op], rights):
            yield from (ast.Compare(left, [other], rights) for other in _akin(op))
        case ast.BoolOp(op, values):
            yield from (*values, *(ast.BoolOp(other, values) for other in _akin(op)))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in names)
        case ast.Attribute(value, name, ast.Load()):
            others = (other for family in METHODS if name in family for other in family)
            yield from (ast.Attribute(value, other, ast.Load()) for other in others)
        case ast.Call(called, arguments, keywords) if ast.unparse(called) not in CASTS:
            yield from arguments[:1]
            yield from (ast.Call(called, swapped, keywords) for swapped in _swaps(arguments))
            yield ast.Call(called, arguments, [])
        case ast.Tuple(parts, ast.Load()):
            yield from (ast.Tuple(swapped, ast.Load()) for swapped in _swaps(parts))
        case ast.Assign() | ast.Expr(ast.Call()):
            yield ast.Pass()


def _akin(op: ast.AST) -> list[Any]:
    return [kind() for family in OPERATORS if type(op) in family for kind in family]


def _swaps(parts: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for i, j in combinations(range(len(parts)), 2):
        swapped = parts.copy()
        swapped[i], swapped[j] = parts[j], parts[i]
        yield swapped
