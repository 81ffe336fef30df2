"""Whether a part of a scene holds what its annotations ask for, as far as the page can tell.

The page is less strict than a type checker: a list does for a tuple, and numpy's 1 for True.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np

from glassbox.kit import Boxes, Crowd, Mark, Named, Shade

_LISTS = (tuple, list, range)
_IN_WORDS = {
    float: "a number",
    int: "a whole number",
    str: "text",
    bool: "True or False",
    NoneType: "None",
    np.ndarray: "an array",
    Mapping: "a dict",
}
_ONLY_WRITTEN_OUT = {"id", "Axis.label", "Crowd.label", "Crowd.names", "Field.label", "Tab.label"}
"""Fields of text in which the page takes a number too."""


class Misfit(NamedTuple):
    part: object
    field: str
    complaint: str


def parts_in(value: object) -> Iterator[object]:
    """Every dataclass in a value, the outer ones first."""
    if is_dataclass(value):
        yield value
        value = list(vars(value).values())
    if isinstance(value, tuple | list):
        for item in value:
            if not isinstance(item, str | float | int):
                yield from parts_in(item)


def misfits(part: Any, *, menus_only: bool = False) -> Iterator[Misfit]:
    """Its fields of the wrong type. A menu is a field that takes one of a few words."""
    kind: type = type(part)
    for field, annotation in _annotated(kind):
        value = getattr(part, field.name)
        if menus_only and get_origin(annotation) is not Literal:
            continue
        wrong = _wrong(value, annotation, gaps=isinstance(part, Mark | Crowd))
        if wrong and not _works_anyway(part, field, wrong[0]):
            place = f"{field.name} in {kind.__name__}"
            verb = "is" if wrong[0] is value else "holds"
            complaint = f"{place} {verb} {described(wrong[0])}, but needs {_wanted(wrong[1])}."
            yield Misfit(part, field.name, complaint)


@cache
def _annotated(kind: Any) -> list[tuple[Field[Any], Any]]:
    hints = get_type_hints(kind)
    return [(field, hints[field.name]) for field in fields(kind)]


@cache
def _options(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _wrong(value: Any, annotation: Any, gaps: bool) -> tuple[object, Any] | None:
    """The innermost value that does not fit, with what it should be. `gaps` allows None items."""
    wrong = value, annotation
    for option in _options(annotation):
        items = _items(value, option)
        if items is None:
            continue
        inner = (_wrong(item, kind, gaps) for item, kind in items if not (gaps and item is None))
        if not (found := next(filter(None, inner), None)):
            return None
        wrong = found
    return wrong


def _items(value: Any, option: Any) -> list[tuple[object, Any]] | None:
    """What is left to check inside a value of the right kind, or None for one of a wrong kind."""
    kind, arguments = get_origin(option) or option, get_args(option)
    if kind is Sequence and isinstance(value, _LISTS):
        return [(item, arguments[0]) for item in value]
    if kind is Mapping and isinstance(value, Mapping):
        return [(item, arguments[1]) for item in value.values()]
    if kind is tuple and isinstance(value, (*_LISTS, np.ndarray)) and len(value) >= len(arguments):
        return list(zip(value, arguments, strict=False))
    return [] if _is_of(value, option) else None


def _is_of(value: Any, option: Any) -> bool:
    kind = get_origin(option) or option
    if kind is Literal:
        is_shade = option == Named and isinstance(value, Shade)
        return is_shade or (isinstance(value, str) and value in get_args(option))
    if kind is Sequence:  # An array arrives as one flat run of numbers.
        is_array = isinstance(value, np.ndarray)
        takes_numbers = bool({int, float} & {*_options(get_args(option)[0])})
        return is_array and (takes_numbers or not value.size)
    if kind is bool:
        return np.isscalar(value) or value is None or getattr(value, "ndim", None) == 0
    if kind in (int, float):
        return isinstance(value, int | float) or _reads_as_one_number(value)
    return kind is Any or (kind is not tuple and isinstance(value, kind))


def _reads_as_one_number(value: object) -> bool:
    try:
        return np.asarray(value, dtype=float).size == 1
    except (TypeError, ValueError):
        return False


def _works_anyway(part: Any, field: Field[Any], value: Any) -> bool:
    if value is None or value is False:  # As from `shown and panel`, where nothing is the default.
        return field.default in (None, "")
    if isinstance(part, Boxes) and field.name == "text" and isinstance(value, str):
        return len(value) <= np.broadcast(part.x0, part.y0, part.x1, part.y1).size  # A letter each.
    written_out = {field.name, f"{type(part).__name__}.{field.name}"} & _ONLY_WRITTEN_OUT
    return bool(written_out) and isinstance(value, int | float | np.number)


def described(value: object) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    return repr(value) if isinstance(value, str | int | float | None) else _named(type(value))


def _named(kind: Any) -> str:
    name = kind.__name__
    return _IN_WORDS.get(kind) or f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"


def _wanted(annotation: Any) -> str:
    def one(option: Any) -> str:
        kind, arguments = get_origin(option) or option, get_args(option)
        if kind is Literal:
            return f"one of {', '.join(arguments)}"
        if kind is tuple:
            return f"{len(arguments)} numbers"
        return "a list" if kind is Sequence else _named(kind)

    return " or ".join(map(one, _options(annotation)))
