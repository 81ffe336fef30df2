"""Cases sorted by a threshold, and then by hand. The sim and its notebook both run this file."""

from typing import NamedTuple

import numpy as np

from glassbox.ml import confusion_matrix as matrix
from glassbox.ml.confusion_matrix import Flags, Numbers

BINS = ("tn", "fp", "fn", "tp")
"""In reading order. A bin's number is 2 × actual + predicted."""


class Machine(NamedTuple):
    actual: Flags
    predicted: Flags
    counts: dict[str, int]
    measures: dict[str, float | None]
    homes: tuple[int, ...] = ()
    """Once the cases are dealt as cards: the bin that each belongs in."""
    placed: tuple[int, ...] = ()
    """The cards that are in their bins, in the order they got there."""
    missed: frozenset[int] = frozenset()
    """The cards whose first attempt was wrong."""

    @property
    def correct(self) -> int:
        return len(set(self.placed) - self.missed)

    @property
    def sorting_accuracy(self) -> float | None:
        tried = self.correct + len(self.missed)
        return self.correct / tried if tried else None


def start(actual: Flags, scores: Numbers, threshold: float) -> Machine:
    predicted = matrix.predict(scores, threshold)
    counts = matrix.confusion(actual, predicted)
    by_bin = dict(zip(BINS, counts, strict=True))
    return Machine(actual, predicted, by_bin, matrix.measures(*counts))


def deal(machine: Machine) -> Machine:
    """A card belongs in the bin where it is counted when it is the only case."""
    cards = range(len(machine.actual))
    counts = [matrix.confusion(machine.actual[[card]], machine.predicted[[card]]) for card in cards]
    return machine._replace(homes=tuple(int(np.argmax(alone)) for alone in counts))


def drop(machine: Machine, card: int, into: str) -> Machine:
    if into == BINS[machine.homes[card]]:
        return machine._replace(placed=(*machine.placed, card))
    return machine._replace(missed=machine.missed | {card})


def readouts(machine: Machine) -> dict[str, float | None]:
    if not machine.homes:
        return {**machine.counts, **machine.measures}
    filled = [BINS[machine.homes[card]] for card in machine.placed]
    return {
        "placed": len(machine.placed),
        "total": len(machine.homes),
        "correct": machine.correct,
        "sorting_accuracy": machine.sorting_accuracy,
        **{name: filled.count(name) for name in BINS},
        "accuracy": machine.measures["accuracy"],
    }
