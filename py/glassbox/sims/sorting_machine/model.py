"""The state of the machine: the cards being sorted, and the threshold over all the cases."""

from dataclasses import dataclass, replace

import numpy as np

from glassbox import kit

from . import loop
from .cases import Card, Cases, cases_of, dealt, in_story, scale_of
from .layout import CARD_MATRIX, PILES
from .loop import BINS

MOST_DEALS = 1000


@dataclass(frozen=True, kw_only=True, eq=False)
class Sorting(kit.State):
    cases: Cases
    scores: kit.Array
    sorting: kit.Loop[loop.Machine]
    cards: tuple[Card, ...]
    """None in the threshold view. Card i lies on pile i % PILES, with low numbers on top."""
    selected: int | None = 0
    last: tuple[int, int] | None = None
    """The card that was dropped last, and the bin that was tried."""
    held: tuple[float, float] | None = None
    """Where the selected card is being carried."""

    @property
    def now(self) -> loop.Machine:
        return self.sorting.now

    @property
    def threshold(self) -> float:
        return self.settings.number("threshold")

    @property
    def face_up(self) -> list[int]:
        piles = (range(pile, len(self.cards), PILES) for pile in range(PILES))
        left = ([card for card in pile if card not in self.now.placed] for pile in piles)
        return [pile[0] for pile in left if pile]

    @property
    def refused(self) -> tuple[int, int] | None:
        """The last drop, if it was into the wrong bin."""
        return self.last if self.last and self.last[0] not in self.now.placed else None


def start(settings: kit.Settings) -> Sorting:
    cases = cases_of(settings.data, in_story(settings.values), settings.flag("swap"))
    actual, scores, threshold = cases.actual, cases.scores, settings.number("threshold")
    cards: tuple[Card, ...] = ()
    if settings.word("view") == "cards":
        seed = [settings.integer("seed"), settings.integer("deal")]
        cards = dealt(settings.integer("cards"), settings.number("noise"), threshold, seed)
        actual, scores, _ = map(np.array, zip(*cards, strict=True))
    sorting = kit.Loop.of(loop.start, actual, scores, threshold=threshold)
    sorting = sorting.then(loop.deal) if cards else sorting
    return Sorting(settings=settings, cases=cases, scores=scores, sorting=sorting, cards=cards)


def update(state: Sorting, event: kit.Event) -> Sorting:
    settings, face_up = state.settings, state.face_up
    match event:
        case kit.Set("threshold"):
            return start(settings)
        case kit.Drag("threshold", _, x) if not state.cards:
            step = scale_of(settings.data).step
            return start(settings.changed(threshold=float(f"{round(x / step) * step:.15g}")))
        case kit.Press("deal") if state.cards:
            return start(settings.changed(deal=settings.integer("deal") % MOST_DEALS + 1))
        case kit.Pick("cards", index) if 0 <= index < len(face_up):
            return replace(state, selected=face_up[index], held=None)
        case kit.Drag("cards", index, x, y, done) if 0 <= index < len(face_up):
            state = replace(state, selected=face_up[index], held=None if done else (x, y))
            under = CARD_MATRIX.bin_at(x, y)
            return _dropped(state, under) if done and under is not None else state
        case kit.Pick("bins", index) if 0 <= index < len(BINS):
            return _dropped(state, index)
        case kit.Press(name) if name in BINS:
            return _dropped(state, BINS.index(name))
    return state


def _dropped(state: Sorting, into: int) -> Sorting:
    if not state.cards or (card := state.selected) is None:
        return state
    sorting = state.sorting.then(loop.drop, card=card, into=BINS[into])
    state = replace(state, sorting=sorting, last=(card, into), held=None)
    following = card if state.refused else min(state.face_up, default=None)
    return replace(state, selected=following, status="finished" if following is None else "running")
