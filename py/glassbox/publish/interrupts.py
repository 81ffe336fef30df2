"""Ctrl+C reaches every process of a command, and a Python that is starting prints a traceback."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """Except on Windows, a Python started in the block ignores it too, until it heeds it."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def heed_ctrl_c() -> None:
    """For such a Python to call once it can stop quietly."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
