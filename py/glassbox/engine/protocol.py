"""What the shell and the host say to each other. The shell's types are made from these."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, get_args

from glassbox.engine.touring import Direction
from glassbox.kit.events import Command, command_from
from glassbox.kit.specs import shortened


@dataclass
class OpenRequest:
    do: Literal["open"]
    query: Mapping[str, str]


@dataclass
class ResumeRequest:
    do: Literal["resume"]
    journal: Any
    """A frame's, in its JSON form."""
    seconds: float = math.inf


@dataclass
class LinkRequest:
    do: Literal["link"]
    run: Any
    """As the link has it, unchecked."""
    seconds: float = math.inf


@dataclass
class ReplayRequest:
    do: Literal["replay"]
    seconds: float
    stop: bool


@dataclass
class SleepRequest:
    """Asks for `frozen`, since the worker is about to be ended."""

    do: Literal["sleep"]


@dataclass
class WakeRequest:
    """Has another worker's `frozen` attached. The answer is whether it could be read."""

    do: Literal["wake"]


@dataclass
class LevelRequest:
    do: Literal["level"]
    level: int


@dataclass
class TourRequest:
    do: Literal["tour"]
    move: Direction
    choice: str = ""


@dataclass
class TabRequest:
    do: Literal["tab"]
    tab: str


@dataclass
class SendRequest:
    do: Literal["send"]
    commands: Sequence[Command]


@dataclass
class PlayRequest:
    do: Literal["play"]
    unit: str
    count: int
    seconds: float


@dataclass
class AskRequest:
    do: Literal["ask"]
    service: str
    name: str
    args: Any


Request: TypeAlias = (
    OpenRequest
    | ResumeRequest
    | LinkRequest
    | ReplayRequest
    | SleepRequest
    | WakeRequest
    | LevelRequest
    | TourRequest
    | TabRequest
    | SendRequest
    | PlayRequest
    | AskRequest
)
_KINDS = {get_args(kind.__annotations__["do"])[0]: kind for kind in get_args(Request)}


class Problem(TypedDict):
    message: str
    module: NotRequired[str]
    """With `line`, where in the learner's code it arose."""
    line: NotRequired[int]


class Reply(TypedDict):
    """It has `patch` and `answer`, or else `refusal` or `problem`."""

    notes: list[str]
    """Of input that was mended."""
    printed: str
    patch: NotRequired[Any]
    """To the last frame."""
    answer: NotRequired[Any]
    refusal: NotRequired[str]
    """Of bad input."""
    problem: NotRequired[Problem]
    touched: NotRequired[bool]
    """Code of the learner's has run in this worker."""
    checkpoint: NotRequired[bytes]
    """To be attached to a later "resume"."""
    frozen: NotRequired[bytes]
    """To be attached to a "wake". Absent if the work cannot be handed on whole."""
    swollen: NotRequired[bool]
    """The learner's code has taken much memory, which only ending this worker gives back."""
    spent: NotRequired[bool]
    """And that code has run out of memory or no longer runs, so now is the time."""


def request_from(message: Mapping[str, Any]) -> Request:
    if message.get("do") not in _KINDS:
        raise ValueError(f"Unknown request: {shortened(message)}")
    if "commands" in message:
        message = {**message, "commands": [*map(command_from, message["commands"])]}
    request: Request = _KINDS[message["do"]](**message)
    return request
