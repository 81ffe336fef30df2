"""Questions and nodes, put into words."""

import itertools
import math
import re

import numpy as np

from glassbox.kit import Dataset, number
from glassbox.ml import decision_tree as trees

from .model import TEXT, Group, Grown, answers_along, sign

LONGEST_SHORT_NAME = 8
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _fewest_decimals(grown: Grown, feature: int) -> int:
    """Enough for about a hundredth of the map's width."""
    low, high = grown.groups[""].bounds(feature)
    decimals = 2 - math.floor(math.log10(high - low))
    return decimals if high - low >= 1e7 else max(decimals, 0)


def _written(rounded: float, decimals: int) -> str:
    """With every digit that it has, where `number` would round it once more."""
    if rounded == 0 or 1e-4 <= abs(rounded) < 1e7:
        return number(rounded, f"z,.{max(decimals, 0)}f")
    digits, power = np.format_float_scientific(rounded, trim="-").split("e")
    return f"{digits.replace('-', '−')}×10{str(int(power)).translate(SUPERSCRIPT)}"


def _threshold(grown: Grown, group: Group, question: trees.Question) -> tuple[float, int]:
    """The shortest rounding, and its decimals, that changes the answer of no row that is asked."""
    feature, exact = question.feature, float(question.threshold)
    values = np.concatenate([group.X[:, feature], group.X_test[:, feature]])
    answers = answers_along(question, values)
    for decimals in itertools.count(_fewest_decimals(grown, feature)):
        nearest = round(exact, decimals)
        if nearest == exact or not math.isfinite(exact):
            break
        other_way = round(nearest + math.copysign(10.0**-decimals, exact - nearest), decimals)
        for rounded in nearest, other_way:
            if np.array_equal(answers_along(trees.Question(feature, rounded), values), answers):
                return rounded, decimals
    return exact, decimals


def value_asked(grown: Grown, path: str, question: trees.Question, value: float) -> str:
    """A row's value, finely enough to lie on its own side of the threshold as that is written."""
    at, decimals = _threshold(grown, grown.groups[path], question)
    while round(value, decimals) == at != value:
        decimals += 1
    return _written(round(value, decimals), decimals)


def short_name(name: str, other: str) -> str:
    """For a box in the diagram: the first word that tells one feature's name from the other's."""
    if len(name) <= LONGEST_SHORT_NAME:
        return name
    own, others = (re.findall(r"[^\W_]+", entry) for entry in (name, other))
    return next((word for word in own if word not in others), name)


def asking(
    grown: Grown, data: Dataset, path: str, question: trees.Question, short: bool = False
) -> str:
    """A question as put to the rows that reach this node."""
    name = data.features[question.feature]
    if short:
        name = short_name(name, data.features[1 - question.feature])
    return TEXT(
        "node.short" if short else "node.question",
        feature=name,
        sign=sign(question),
        threshold=_written(*_threshold(grown, grown.groups[path], question)),
    )


def node_name(grown: Grown, data: Dataset, path: str) -> str:
    (counts, question), group = grown.tree[path], grown.groups[path]
    route = ", ".join(TEXT(f"node.{answer}") for answer in path) or TEXT("node.root")
    facts = {"route": route, "rows": len(group.X)}
    if question:
        return TEXT("node.branch", question=asking(grown, data, path, question), **facts)
    label = group.label
    return TEXT("node.leaf", most=int(counts[label]), label=data.classes[label], **facts)
