"""Write it yourself, as a sim declares it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Exercise:
    """The function whose body the learner writes. Its task is [exercise] in text.toml."""

    function: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    """Arguments small enough to work by hand. The real function gives what is expected."""
    mistakes: Sequence[tuple[str, str]]
    """Typical slips, as (right text, wrong text) within the function. The cases must catch them."""
