"""Reads a sentence as a learner with a calculator would, and finds what does not add up."""

import math
import operator
import re
from collections.abc import Iterator
from itertools import pairwise

from glassbox.words.markup import BODY, CLOSE, OPEN, plain

_DIGITS = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
_NUMERAL = re.compile(rf"({_DIGITS})(?:×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?(%)?")
_SUM = rf"(?:{_NUMERAL.pattern}|[-+−×·/() ²])+"
_LEFT, _RIGHT = (
    re.compile(rf"(?:^|[:.;,] )({_SUM})$"),
    re.compile(rf"({_SUM})(?:$|[.,;](?: |$)|(?<= )[^\W\d]{{3}})"),
)
_NO_CHANGE = re.compile(rf"(?<![\w.,−])(−?{_NUMERAL.pattern}) (?:to|→) \1(?![\w%×]|[.,]\d)")
_ROUNDING_ERROR = re.compile("×10⁻¹[³⁴⁵⁶⁷⁸]")
_SCRIPT = re.compile(f"{OPEN}su[bp]{BODY}[^{CLOSE}]*{CLOSE}")
_IN_PYTHON = str.maketrans({"−": "-", "×": "*", "·": "*", "²": "**2"})
_POWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}


def faults(rich: str) -> Iterator[str]:
    text = plain(_SCRIPT.sub("_", rich)).replace("\n=", " =")
    if found := _NO_CHANGE.search(text):
        yield f"“{found[0]}” shows no change. Write {{name:~}}, or say that it is the same"
    if _ROUNDING_ERROR.search(text):
        yield "A rounding error is shown as a number. Use kit.denoised"
    for line in text.splitlines():
        parts = re.split(r" ([=<>≤≥←]) ", line)
        for (before, after), sign in zip(pairwise(parts[::2]), parts[1::2], strict=True):
            left, right = _LEFT.search(before), _RIGHT.match(after)
            if left and right and not _holds(left[1], sign, right[1]):
                yield f"“{left[1]} {sign} {right[1].strip()}” is false"


def _holds(left: str, sign: str, right: str) -> bool:
    try:
        (a, a_off), (b, b_off) = _worked_out(left), _worked_out(right)
    except (SyntaxError, ArithmeticError, TypeError):
        return True  # A piece of a longer formula.
    if sign in _ORDERS:
        return bool(_ORDERS[sign](a, b))
    return sign != "=" or abs(a - b) <= 1.1 * (a_off + b_off) + 1e-12 * abs(a)


def _worked_out(formula: str) -> tuple[float, float]:
    """Its value, and how far the rounding of its numbers can have moved that."""
    numerals = [_read(*match.groups()) for match in _NUMERAL.finditer(formula)]
    template = _NUMERAL.sub("[{!r}][0]", formula).translate(_IN_PYTHON).replace(")(", ")*(")

    def value(nudged: int = -1) -> float:
        numbers = (x + off * (index == nudged) for index, (x, off) in enumerate(numerals))
        return float(eval(template.format(*numbers), {}))  # Only numbers and signs are left in it.

    return value(), math.fsum(abs(value(index) - value()) for index in range(len(numerals)))


def _read(digits: str, power: str | None, percent: str | None) -> tuple[float, float]:
    scale = 10.0 ** int((power or "0").translate(_POWER)) / (100 if percent else 1)
    value, decimals = float(digits.replace(",", "")), len(digits.partition(".")[2])
    is_count = not decimals and not percent and value < 1000
    return value * scale, 0 if is_count else 0.5 * 10.0**-decimals * scale
