"""Finds the line at which memory ran out, when too little was left even for a traceback."""

import sys
from types import CodeType

TOOL = 4
"""Of `sys.monitoring`, which gives no meaning to this one."""


def watch_for_exhaustion(reserve: list[object]) -> None:
    """Gives up the reserve as a MemoryError is raised, and notes on it where that was."""

    def raised(code: CodeType, offset: int, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            reserve.clear()
            line = next(line for _, end, line in code.co_lines() if offset < end)
            vars(error).setdefault("origin", (code, line))

    if sys.platform == "emscripten" and not sys.monitoring.get_tool(TOOL):
        sys.monitoring.use_tool_id(TOOL, "glassbox")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.RAISE, raised)
        sys.monitoring.set_events(TOOL, sys.monitoring.events.RAISE)


def origin_of(error: BaseException) -> list[tuple[CodeType, int]]:
    """The innermost place, if it was noted."""
    return [vars(error)["origin"]] if "origin" in vars(error) else []
