"""Pieces of text that fill a panel, and wrap as the lines of a book do."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from glassbox.kit.marks import Color, Named, Numbers

MOST_TOKENS = 2000


@dataclass(frozen=True)
class Links:
    """Arcs between tokens, which are given by index. A token that links to itself gets a loop."""

    source: Numbers
    """Where each starts: one index for all, or one for each."""
    target: Numbers
    """Where each ends, with a dot."""
    weight: Numbers = 1
    """From 0 (not drawn) to 1 (thick and solid)."""
    _: KW_ONLY
    color: Color = "purple"
    """One for all, or a `Shade` with one for each."""


@dataclass(frozen=True)
class Tokens:
    """Letters, pieces or words, in any script. `Text.passage` makes a panel of them."""

    text: Sequence[str]
    """At most 2,000. Each is shown as it is, and never read as markup."""
    _: KW_ONLY
    color: Color = "blue"
    """Of the ground behind them: one for all, or a `Shade` with one for each."""
    strength: Numbers = 0
    """How much of that colour each gets, from 0 to 1. Even 1 is pale enough to read on."""
    underlined: Sequence[int] = ()
    """The indices of those that get a line, so that colour is not the only sign."""
    notes: Sequence[str] = ()
    """A few characters under each, such as "×3.2". A screen reader says them too."""
    columns: Mapping[str, Numbers] = field(default_factory=dict)
    """Numbers for the panel's data table, by heading, with one for each token."""
    legend: Mapping[str, Named] = field(default_factory=dict)
    """What the colours mean, such as `{words("copied"): "gold"}`."""
    links: Links | None = None
    """Arcs over them."""
    flowing: bool = False
    """Running text, where tokens bring their own spaces and notes are only spoken. Otherwise each
    is a card, on which a space shows as ␣."""
    pick: bool = False
    """Send Pick events, with the panel's id as the crowd."""
    hover: bool = False
    """Send Hover events too."""
    selected: int | None = None
    """It gets a frame, and is scrolled into view."""
    follow: bool = False
    """Keep the end in view, as text that is being written wants."""
