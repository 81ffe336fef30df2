"""What a run has been through, in bounded room."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from glassbox.data.dataset import Array

R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class History(Generic[R]):
    """A record for each step, such as a named tuple of the readouts. Begin with `History.of`.

    Past `most` records it drops every other one, so those that it keeps stay evenly spaced.
    """

    now: R
    """The latest record."""
    before: R
    """The record that `now` followed. At the opening it is `now`."""
    step: int
    """Of `now`. The opening is step 0."""
    earlier: tuple[R, ...]
    """The records of steps 0, `stride`, 2 × `stride` and so on, short of `now`."""
    stride: int
    """How many steps apart the kept records are."""
    most: int

    @staticmethod
    def of(first: R, most: int = 256) -> "History[R]":
        """Begins with the record of step 0."""
        return History(first, first, 0, (), 1, most)

    def then(self, record: R) -> "History[R]":
        """One step later."""
        earlier, stride = self.earlier, self.stride
        if self.step % stride == 0:
            earlier = (*earlier, self.now)
        if len(earlier) > self.most:
            earlier, stride = earlier[::2], 2 * stride
        return History(record, self.now, self.step + 1, earlier, stride, self.most)

    def amended(self, record: R) -> "History[R]":
        """The same step with another record, as after an edit by hand."""
        return replace(self, now=record, before=self.now)

    @property
    def first(self) -> R:
        """The record of step 0."""
        return self.records[0]

    @cached_property
    def records(self) -> tuple[R, ...]:
        """All that are kept, with `now` last."""
        return (*self.earlier, self.now)

    @property
    def steps(self) -> Array:
        """The step of each of the `records`."""
        return np.append(self.stride * np.arange(len(self.earlier)), self.step)

    def column(self, name: str) -> Array:
        """One field of all the `records`. Empty if the field is None, as with no test rows."""
        records = () if getattr(self.now, name) is None else self.records
        return np.array([getattr(record, name) for record in records], dtype=float)
