"""The picture of the cards: on their piles, in the learner's hand, and in their bins."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from glassbox import kit

from .cases import TEXT
from .layout import CARD_MATRIX, DIAGRAM, PILES
from .loop import BINS
from .model import Sorting

WIDTH, HEIGHT = 46, 24
PILE_X, PILE_Y = np.array([25.0, 75.0]), 87.0
written = partial(kit.Boxes, color=None)
"""Words in a box with no fill. Unlike labels, they wrap, and a card can cover them."""


def story_of(state: Sorting) -> str:
    return f"stories.{state.settings.word('dataset')}"


def facts_of(state: Sorting, index: int) -> dict[str, str]:
    """What is written on one card."""
    card, names = state.cards[index], (state.cases.negative, state.cases.positive)
    subjects = TEXT.find(f"{story_of(state)}.{'positives' if card.actual else 'negatives'}")
    return {
        "subject": subjects[card.subject % len(subjects)].format(number=index + 1),
        "actual": names[card.actual],
        "predicted": names[state.now.homes[index] % 2],
        "score": kit.number(card.score, ".2f"),
    }


def _place(state: Sorting, card: int) -> tuple[float, float, float, float]:
    """A card lies in the stack of its bin, under the pointer, or on its pile."""
    homes, placed = state.now.homes, state.now.placed
    if card in placed:
        stack = [other for other in placed if homes[other] == homes[card]]
        room = (CARD_MATRIX.width - 3.5) / len(stack)
        x = CARD_MATRIX.x[homes[card]] + 2 + stack.index(card) * min(6.5, room)
        y = CARD_MATRIX.y[homes[card]] - CARD_MATRIX.height + 1.8
        return x, y, x + min(5.5, room - 0.4), y + 7
    depth = sum(above not in placed for above in range(card % PILES, card, PILES))
    on_pile = PILE_X.item(card % PILES) + 0.2 * depth, PILE_Y - 0.55 * depth
    x, y = state.held if state.held and card == state.selected else on_pile
    return x - WIDTH / 2, y - HEIGHT / 2, x + WIDTH / 2, y + HEIGHT / 2


def _face(state: Sorting, card: int, facts: dict[str, str]) -> Iterator[kit.Mark]:
    """The front of a card: its subject, above the truth and the model's word on it."""
    x0, y0, x1, y1 = box = _place(state, card)
    middle, fold, chosen = (x0 + x1) / 2, y1 - 8.5, card == state.selected
    outline: kit.Named = "purple" if chosen else "grey"
    yield kit.Boxes(*box, color="paper", outline=outline, width=3 if chosen else 1, radius=6)
    yield written(x0, fold, x1, y1, text=[facts["subject"]], text_size=16)
    half = partial(kit.Boxes, y0=y0 + 1.4, y1=fold, opacity=0.2, radius=4, text_size=15)
    colors, scored = kit.charts.CLASS_COLORS, state.settings.flag("scores")
    color, text = colors[state.cards[card].actual], TEXT("card.actual", **facts)
    yield half(x0=x0 + 1.2, x1=middle - 0.4, color=color, text=[text])
    color = "grey" if scored else colors[state.now.homes[card] % 2]
    text = TEXT("card.score" if scored else "card.predicted", **facts)
    yield half(x0=middle + 0.4, x1=x1 - 1.2, color=color, text=[text])


def _backs(state: Sorting, graded: bool) -> kit.Boxes:
    """All the cards are one mark, so that each glides to its stack."""
    now, bottom_first = state.now, range(len(state.cards))[::-1]
    ticks = {c: TEXT("card.redone" if c in now.missed else "card.first_time") for c in now.placed}
    boxes = np.array([_place(state, card) for card in bottom_first]).T
    texts, glide = (
        [ticks.get(card, "") if graded else "" for card in bottom_first],
        state.held is None,
    )
    return kit.Boxes(
        *boxes, color="paper", outline="grey", width=1, radius=5, text=texts, glide=glide
    )


def _lit_bin(state: Sorting) -> kit.Boxes:
    """The bin that a carried card is over, or else the one that has just refused a card."""
    lit = CARD_MATRIX.bin_at(*state.held) if state.held else state.refused and state.refused[1]
    frame = partial(
        written, *CARD_MATRIX.boxes()[:, [] if lit is None else [lit]], width=3, radius=8
    )
    return frame(outline="purple") if state.held else frame(outline="orange", dash="dashed")


@kit.cached
def _captions(story: str, in_level: bool) -> kit.Boxes:
    """A level names each bin's button, where free play names its type of error."""
    captions = [
        TEXT(
            "plot.initials" if in_level else f"bins.{name}.caption",
            initials=TEXT(f"readouts.{name}"),
            meaning=TEXT(f"{story}.{name}"),
        )
        for name in BINS
    ]
    strips = CARD_MATRIX.boxes(8, 22, inset=0.4)
    return written(*strips, text=captions, text_color="grey", text_size=14, part="types")


def machine_panel(state: Sorting, readouts: Mapping[str, float | None], graded: bool) -> kit.Panel:
    face_up, story, scored = state.face_up, story_of(state), state.settings.flag("scores")
    facts = {card: facts_of(state, card) for card in face_up}
    spoken = [TEXT(f"card.spoken_{'score' if scored else 'label'}", **facts[c]) for c in face_up]
    chosen = None if state.selected is None else face_up.index(state.selected)
    card = "" if chosen is None else spoken[chosen]
    words = TEXT.given(
        readouts, card=card, threshold=state.threshold, positive=state.cases.positive
    )
    titles = [TEXT(f"bins.{name}.title", count=readouts[name]) for name in BINS]
    result = [] if face_up else [words("plot.done" if graded else "plot.all_sorted")]
    faces = {c: list(_face(state, c, facts[c])) for c in face_up}
    marks = (
        *CARD_MATRIX.marks(state.cases),
        _captions(story, state.settings.in_level),
        written(*CARD_MATRIX.boxes(1, 9), text=titles, text_size=14, part="titles"),
        _lit_bin(state),
        kit.Boxes(
            2, 75, 98, 98.5, opacity=0 if face_up else 0.6, radius=8, text=result, text_size=18
        ),
        _backs(state, graded),
        kit.part("other_card", *(faces[c] for c in face_up if c != state.selected)),
        *(faces[c] for c in face_up if c == state.selected),
    )
    piles = PILE_X[[card % PILES for card in face_up]], np.full(len(face_up), PILE_Y)
    cards = partial(kit.Crowd, width=WIDTH, height=HEIGHT, drag="drop", selected=chosen)
    bins = partial(kit.Crowd, width=CARD_MATRIX.width, height=CARD_MATRIX.height, once=True)
    names = [
        TEXT(f"bins.{b}.spoken", count=readouts[b], meaning=TEXT(f"{story}.{b}")) for b in BINS
    ]
    return words.given(title=words("plot.rule" if scored else f"{story}.title")).panel(
        "machine",
        *DIAGRAM,
        marks,
        cards("cards", TEXT("plot.cards"), *piles, names=spoken),
        bins("bins", TEXT("plot.bins"), *CARD_MATRIX.centres, names=names),
        key="machine" if face_up else "sorted",
    )
