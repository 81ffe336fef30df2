"""The scene in which the learner sorts the cards."""

import numpy as np

from glassbox.kit import (
    Axis,
    Boxes,
    Button,
    Crowd,
    Equation,
    Labels,
    Mark,
    Named,
    Panel,
    Scene,
    Segments,
    Tab,
    Table,
    cached,
    charts,
)
from glassbox.ml import confusion_matrix as matrix

from .cases import BINS, TEXT
from .layout import CARD_HEIGHT, CARD_MATRIX, CARD_WIDTH, DIAGRAM, PILES, pile_centre
from .model import Sorting

GRADES: tuple[tuple[float, str, Named], ...] = (
    (0.8, "good", "green"),
    (0.5, "fair", "gold"),
    (0.0, "poor", "orange"),
)
Box = tuple[float, float, float, float]


def _grade(state: Sorting) -> tuple[str, Named]:
    """A level has a pass mark of its own, which a grade could contradict."""
    if state.settings.in_level:
        return "ungraded", "purple"
    share = state.sorting_accuracy or 0
    return next((name, color) for least, name, color in GRADES if share >= least)


def _facts(state: Sorting, index: int) -> dict[str, object]:
    """What can be said about one card."""
    card, home, cases = state.cards[index], state.homes[index], state.cases
    story = TEXT.find(f"stories.{state.settings.word('dataset')}")
    subjects = story["positives" if card.actual else "negatives"]
    names = cases.negative, cases.positive
    return {
        "subject": subjects[card.subject % len(subjects)].format(number=index + 1),
        "actual": names[card.actual],
        "predicted": names[home % 2],
        "score": card.score,
        "threshold": state.threshold,
        "caption": story[BINS[home]],
    }


def _spoken(state: Sorting, index: int) -> str:
    shows = "score" if state.settings.flag("scores") else "label"
    return TEXT(f"card.spoken_{shows}", **_facts(state, index))


def _around(x: float, y: float) -> Box:
    across, up = CARD_WIDTH / 2, CARD_HEIGHT / 2
    return x - across, y - up, x + across, y + up


def _place(state: Sorting, card: int) -> Box:
    """A card lies in the stack of its bin, under the pointer, or on its pile."""
    if card in state.placed:
        home = state.homes[card]
        stack = [other for other in state.placed if state.homes[other] == home]
        left, top = (float(corner[home]) for corner in CARD_MATRIX.corners)
        x = left + 2 + stack.index(card) * min(6.5, (CARD_MATRIX.width - 3.5) / len(stack))
        y = top - CARD_MATRIX.height + 1.8
        return x, y, x + min(5.5, (CARD_MATRIX.width - 3.5) / len(stack) - 0.4), y + 7
    if card == state.selected and state.held:
        return _around(*state.held)
    depth = sum(above not in state.placed for above in range(card % PILES, card, PILES))
    x, y = pile_centre(card)
    return _around(x + 0.2 * depth, y - 0.55 * depth)


def _face(state: Sorting, card: int) -> list[Mark]:
    """The front of a card: its subject, above the truth and the model's word on it."""
    x0, y0, x1, y1 = _place(state, card)
    facts, scored = _facts(state, card), state.settings.flag("scores")
    middle, fold, chosen = (x0 + x1) / 2, y1 - 8.5, card == state.selected
    halves: tuple[tuple[float, float, Named, str], ...] = (
        (x0 + 1.2, middle - 0.4, charts.CLASS_COLORS[state.cards[card].actual], "actual"),
        (middle + 0.4, x1 - 1.2, "grey", "score")
        if scored
        else (middle + 0.4, x1 - 1.2, charts.CLASS_COLORS[state.homes[card] % 2], "predicted"),
    )
    outline: Named = "purple" if chosen else "grey"
    return [
        Boxes(x0, y0, x1, y1, color="paper", outline=outline, width=3 if chosen else 1, radius=6),
        Boxes(x0, fold, x1, y1, color=None, text=[str(facts["subject"])], text_size=16),
        *(
            Boxes(
                left,
                y0 + 1.4,
                right,
                fold,
                color=color,
                opacity=0.2,
                radius=4,
                text=[TEXT(f"card.{half}", **facts)],
                text_size=15,
            )
            for left, right, color, half in halves
        ),
    ]


def _cards(state: Sorting) -> list[Mark]:
    """All the cards are one mark, so that each glides to its stack. Faces go on top."""
    bottom_first = range(len(state.cards))[::-1]
    x0, y0, x1, y1 = np.array([_place(state, card) for card in bottom_first]).T
    ticks = {card: "redone" if card in state.missed else "first_time" for card in state.placed}
    texts = [TEXT(f"card.{ticks[card]}") if card in ticks else "" for card in bottom_first]
    blanks = Boxes(
        x0,
        y0,
        x1,
        y1,
        color="paper",
        outline="grey",
        width=1,
        radius=5,
        text=texts,
        glide=state.held is None,
    )
    selected_last = sorted(state.face_up, key=lambda card: card == state.selected)
    return [blanks, *(mark for card in selected_last for mark in _face(state, card))]


@cached
def _empty_bins(story: str) -> list[Mark]:
    words = TEXT.find(f"stories.{story}")
    x, y = CARD_MATRIX.corners
    captions = [f"{words[name]}\n{TEXT(f'bins.{name}.kind')}" for name in BINS]
    return [
        *CARD_MATRIX.marks(words["negative"], words["positive"]),
        Boxes(
            x,
            y - 21.5,
            x + CARD_MATRIX.width,
            y - 7.5,
            color=None,
            text=captions,
            text_color="grey",
        ),
    ]


def _lit_bin(state: Sorting) -> Boxes:
    """The bin that a carried card is over, or else the one that has just refused a card."""
    lit = CARD_MATRIX.bin_at(*state.held) if state.held else None
    if not state.held and state.last and state.last.card not in state.placed:
        lit = state.last.bin
    x, y = (corner[[] if lit is None else [lit]] for corner in CARD_MATRIX.corners)
    return Boxes(
        x,
        y - CARD_MATRIX.height,
        x + CARD_MATRIX.width,
        y,
        color=None,
        outline="purple" if state.held else "orange",
        dash="solid" if state.held else "dashed",
        width=3,
        radius=8,
    )


def _counts(state: Sorting) -> dict[str, int]:
    homes = [state.homes[card] for card in state.placed]
    return {name: homes.count(index) for index, name in enumerate(BINS)}


def machine_panel(state: Sorting) -> Panel:
    counts, face_up, story = _counts(state), state.face_up, state.settings.word("dataset")
    titles = [TEXT("plot.bin", name=TEXT(f"bins.{b}.name"), count=counts[b]) for b in BINS]
    (x, y), (left, top) = CARD_MATRIX.centres, CARD_MATRIX.corners
    result = [] if face_up else [TEXT("plot.done", correct=state.correct, total=len(state.cards))]
    marks = (
        *_empty_bins(story),
        Boxes(
            left, top - 8.5, left + CARD_MATRIX.width, top, color=None, text=titles, text_size=15
        ),
        _lit_bin(state),
        Boxes(2, 75, 98, 98.5, opacity=0 if face_up else 0.6, radius=8, text=result, text_size=18),
        *_cards(state),
    )
    piles = np.array([pile_centre(card) for card in face_up]).reshape(-1, 2)
    cards = Crowd(
        "cards",
        TEXT("plot.cards"),
        piles[:, 0],
        piles[:, 1],
        drag="drop",
        names=[_spoken(state, card) for card in face_up],
        width=CARD_WIDTH,
        height=CARD_HEIGHT,
        selected=None if state.selected is None else face_up.index(state.selected),
    )
    bins = Crowd(
        "bins",
        TEXT("plot.bins"),
        x,
        y,
        names=[f"{t}. {TEXT(f'stories.{story}.{b}')}" for t, b in zip(titles, BINS, strict=True)],
        width=CARD_MATRIX.width,
        height=CARD_MATRIX.height,
        once=True,
    )
    title = "plot.rule" if state.settings.flag("scores") else f"stories.{story}.title"
    chosen = "" if state.selected is None else cards.names[face_up.index(state.selected)]
    return Panel(
        id="machine",
        title=TEXT(title, threshold=state.threshold, positive=state.cases.positive),
        description=TEXT(
            "plot.machine_description" if chosen else "plot.counts", card=chosen, **counts
        ),
        x=DIAGRAM,
        y=DIAGRAM,
        marks=marks,
        crowds=(cards, bins),
    )


def _bars(state: Sorting, model_accuracy: float) -> Panel:
    """Two accuracies that are easily confused, side by side."""
    yours = state.sorting_accuracy
    grade, color = _grade(state)
    you = TEXT("plot.you.waiting" if yours is None else f"plot.you.{grade}", share=yours)
    model = TEXT("plot.model", share=model_accuracy)
    cuts = [] if state.settings.in_level else [least for least, _, _ in GRADES[:2]]
    marks = (
        Boxes(0, [1.1, 0.1], 1, [1.5, 0.5], radius=4),
        Boxes(0, 1.1, yours or 0, 1.5, color=color, radius=4, glide=True),
        Boxes(0, 0.1, model_accuracy, 0.5, color="grey", radius=4),
        Segments(cuts, 1.05, cuts, 1.55, color="ink", dash="dotted"),
        Labels(0, [1.75, 0.75], [you, model], side="right", gap=2, dodge=False),
    )
    return Panel(
        id="accuracies",
        title=TEXT("plot.accuracies"),
        description=f"{you}. {model}.",
        x=Axis(-0.03, 1.03, ticks="percent"),
        y=Axis(0, 2, ticks="none"),
        marks=marks,
    )


def _sentences(state: Sorting, model_accuracy: float) -> tuple[str, str]:
    """The status and the hint."""
    scored = "_scored" if state.settings.flag("scores") else ""
    if state.last is None:
        status = TEXT(f"status.idle{scored}", **state.cases._asdict(), threshold=state.threshold)
        return status, TEXT("hint.idle")
    if state.status == "finished":
        grade, _ = _grade(state)
        status = TEXT(
            f"status.finished.{grade}", share=state.sorting_accuracy, model=model_accuracy
        )
        return status, TEXT("hint.retry" if state.missed else "hint.finished")
    card, into = state.last
    facts, home = _facts(state, card), state.homes[card]
    if into != home:
        return TEXT(f"status.wrong{scored}.{BINS[home]}", **facts), correction(state)
    moment = "redone" if card in state.missed else "right"
    return TEXT(f"status.{moment}.{BINS[home]}", **facts), TEXT(f"hint.right{scored}")


def correction(state: Sorting) -> str:
    """Which word of the bin was wrong, if the last drop was refused."""
    if state.last is None or state.last.card in state.placed:
        return ""
    if state.last.bin % 2 == state.homes[state.last.card] % 2:
        return TEXT("hint.first_word")
    return TEXT("hint.second_word_scored" if state.settings.flag("scores") else "hint.second_word")


def sorted_cards(state: Sorting) -> Table:
    rows = []
    for card in state.placed:
        facts = _facts(state, card)
        cells = [str(facts[name]) for name in ("subject", "actual", "predicted")]
        first_time = TEXT("words.no" if card in state.missed else "words.yes")
        rows.append((*cells, BINS[state.homes[card]].upper(), first_time))
    return Table(TEXT("tabs.sorted_title"), TEXT.find("tabs.sorted_columns"), rows)


def cards_scene(state: Sorting) -> Scene:
    actual, scores, _ = map(np.array, zip(*state.cards, strict=True))
    counts = matrix.confusion(actual, matrix.predict(scores, state.threshold))
    accuracy = matrix.measures(*counts)["accuracy"]
    shown = float(np.nan_to_num(accuracy or 0.0).clip(0, 1))
    status, hint = _sentences(state, shown)
    names = {"positive": state.cases.positive, "negative": state.cases.negative}
    rules = [
        Equation(TEXT(f"rules.{rule}.title"), TEXT(f"rules.{rule}.text", **names))
        for rule in ("second", "first")
    ]
    return Scene(
        main=(machine_panel(state),),
        chart=_bars(state, shown),
        readouts={
            "placed": len(state.placed),
            "total": len(state.cards),
            "correct": state.correct,
            "sorting_accuracy": state.sorting_accuracy,
            **_counts(state),
            "accuracy": accuracy,
        },
        status=status,
        hint=hint,
        actions=(
            *(
                Button(b, TEXT(f"readouts.{b}"), enabled=bool(state.face_up), once=True)
                for b in BINS
            ),
            Button("deal", TEXT("buttons.deal"), changes="deal"),
        ),
        tabs=(
            Tab("rules", TEXT("tabs.rules"), rules),
            Tab("sorted", TEXT("tabs.sorted"), (sorted_cards(state),)),
        ),
        function="confusion",
    )
