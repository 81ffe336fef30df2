"""Write it yourself, as a sim declares it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Exercise:
    """The function whose body the learner writes. Its task is [exercise] in text.toml."""

    function: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    """Arguments small enough to work by hand. The real function gives what is expected."""
    mistakes: Sequence[tuple[str, str]]
    """Typical slips, as (right text, wrong text) within the function. The cases must catch them."""
    random_case: Callable[[np.random.Generator, int], tuple[Any, ...]] | None = None
    """Makes valid arguments of about the size given, which runs from 1 to 8."""
    equivalents: Sequence[tuple[str, str]] = ()
    """Changes, written like mistakes, that leave the function right for all valid arguments."""
