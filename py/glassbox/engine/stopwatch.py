"""Tells the page while a call of the learner's is under way, so that it can time that alone."""

from collections.abc import Callable
from functools import wraps
from time import perf_counter
from typing import Any

WINDOW_SECONDS = 0.25
REPORTS_A_WINDOW = 9
"""A report costs far more than a small call, so a burst of calls is reported as one a window."""


class Stopwatch:
    def __init__(self, report: Callable[[bool], None]) -> None:
        self._report = report
        """Hears True as a call begins, and False once none is under way."""
        self._inside = self._reported = False
        self._window_ends, self._reports_left = 0.0, 0

    def timed(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def timing(*args: Any, **kwargs: Any) -> Any:
            if self._inside:
                return function(*args, **kwargs)
            self._pass(inside=True)
            try:
                return function(*args, **kwargs)
            finally:
                self._pass(inside=False)

        return timing

    def rest(self) -> None:
        """At the end of a request, which may be in the middle of a burst."""
        if self._reported:
            self._report(False)
        self._reported, self._window_ends = False, 0.0

    def _pass(self, inside: bool) -> None:
        self._inside = inside
        if (now := perf_counter()) > self._window_ends:
            self._window_ends, self._reports_left = now + WINDOW_SECONDS, REPORTS_A_WINDOW
        # A window's last report is of a beginning, or an endless call could follow it unseen.
        if self._reports_left > (0 if inside else 1):
            self._reports_left -= 1
            self._reported = inside
            self._report(inside)
