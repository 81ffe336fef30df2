"""Everything that can happen to a sim. Positions are in data coordinates."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias, get_args

from glassbox.kit.specs import Value


@dataclass(frozen=True)
class Step:
    """Advance by one unit. The kit fills in the sim's first unit when none is named."""

    unit: str = ""


@dataclass(frozen=True)
class Set:
    """A setting changed. `update` hears only live ones, with `state.settings` already new."""

    name: str
    value: Value


@dataclass(frozen=True)
class Drag:
    """An item of a crowd is at (x, y), within the axes. `done` is false while it is still held."""

    crowd: str
    index: int
    x: float
    y: float
    done: bool = True


@dataclass(frozen=True)
class Pick:
    """An item was clicked, tapped, or chosen with Enter."""

    crowd: str
    index: int


@dataclass(frozen=True)
class Hover:
    """The pointer or the focus is on an item, or has left (None). It changes only the picture."""

    crowd: str
    index: int | None


@dataclass(frozen=True)
class Remove:
    """An item of a crowd with `removable` was deleted. The index may be out of date."""

    crowd: str
    index: int


@dataclass(frozen=True)
class Tap:
    """An empty spot of a panel was clicked. The sim also offers a button that does the job."""

    panel: str
    x: float
    y: float


@dataclass(frozen=True)
class Press:
    """The `Button` with this id was pressed."""

    button: str


@dataclass(frozen=True)
class Enter:
    """A field was given a value."""

    field: str
    value: float


@dataclass(frozen=True)
class Stroke:
    """A line drawn on a panel that has a `Pen`, with every point so far. A tap has one point.

    As it grows, `update` gets it again with the state from before it began. So just add it to a
    `Drawing`: it counts once, and one Back undoes it.
    """

    panel: str
    """The panel's id."""
    x: Sequence[float]
    """Of each point in order, within the axis."""
    y: Sequence[float]
    """Likewise."""
    done: bool = True
    """False while the pen is still down."""

    def __post_init__(self) -> None:
        for name in ("x", "y"):
            object.__setattr__(self, name, tuple(map(float, getattr(self, name))))
        if not 0 < len(self.x) == len(self.y):
            raise ValueError("A Stroke needs at least one point, and as many x as y.")


@dataclass(frozen=True)
class Type:
    """A text box was changed. `update` hears only live ones, with `state.settings` already new."""

    box: str
    """The name of the `TextBox`."""
    text: str
    """All that it now holds."""
    _: KW_ONLY
    head: int = 0
    """For the log, which holds only edits: how many old characters come before `text`."""
    tail: int = 0
    """And how many come after it. `update` always gets 0 for both."""


Event: TypeAlias = Step | Set | Drag | Pick | Hover | Remove | Tap | Press | Enter | Stroke | Type
"""What `update` may be given."""


@dataclass(frozen=True)
class Back:
    """Undo the last step or edit, or a restart that would lose work."""


@dataclass(frozen=True)
class Reset:
    """Start again from the same seed, keeping the level, the settings and any edited points."""


@dataclass(frozen=True)
class RestoreData:
    """Drop the edits to the rows and start again."""


@dataclass(frozen=True)
class Play:
    """In a script or a solution: play until the run stops or the level is won."""


Command: TypeAlias = Event | Back | Reset | RestoreData | Play
"""What a run takes. The last four are the kit's own and never reach `update`."""

_KINDS: dict[str, type[Command]] = {kind.__name__: kind for kind in get_args(Command)}


def command_from(message: Mapping[str, Any]) -> Command:
    """A command from its JSON form, `{"kind": "Step", "unit": "epoch"}`."""
    return _KINDS[message["kind"]](**{k: v for k, v in message.items() if k != "kind"})
