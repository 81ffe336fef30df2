"""The scene in which the learner sorts the cards."""

from glassbox import kit

from . import loop
from .cards import facts_of, machine_panel, story_of
from .cases import TEXT
from .loop import BINS
from .model import Sorting

GRADES: tuple[tuple[float, str, kit.Named], ...] = (
    (0.8, "good", "green"),
    (0.5, "fair", "gold"),
    (0.0, "poor", "orange"),
)


def _grade(state: Sorting) -> tuple[str, kit.Named]:
    """Only for a whole deal. A level has a pass mark of its own, which a grade could contradict."""
    if state.settings.in_level or state.status != "finished":
        return "ungraded", "purple"
    share = state.now.sorting_accuracy or 0
    return next((name, color) for least, name, color in GRADES if share >= least)


def _bars(state: Sorting, words: kit.Text, model_accuracy: float) -> kit.Panel:
    """Two accuracies that are easily confused, side by side."""
    yours, (grade, color) = state.now.sorting_accuracy, _grade(state)
    labels = [words(f"plot.you.{'waiting' if yours is None else grade}"), words("plot.model")]
    return words.given(labels=labels).panel(
        "accuracies",
        kit.Axis(-0.03, 1.03, ticks="percent"),
        kit.Axis(0, 2, ticks="none"),
        kit.Boxes(0, [1.1, 0.1], 1, [1.5, 0.5], radius=4),
        kit.Boxes(0, 1.1, yours or 0, 1.5, color=color, radius=4, glide=True),
        kit.Boxes(0, 0.1, min(max(model_accuracy, 0), 1), 0.5, color="grey", radius=4),
        kit.Labels(0, [1.75, 0.75], labels, side="right", gap=2, dodge=False),
    )


def correction(state: Sorting) -> str:
    """The name of the hint that says which word of the bin was wrong, if a card was refused."""
    if not state.refused:
        return ""
    card, into = state.refused
    if into % 2 == state.now.homes[card] % 2:
        return "first_word"
    return "second_word_scored" if state.settings.flag("scores") else "second_word"


def _misfit(state: Sorting) -> str:
    """The sentence that says which half of the refused bin's name does not fit the card."""
    if not state.refused:
        return ""
    card, into = state.refused
    tried, home = BINS[into], BINS[state.now.homes[card]]
    letters = "".join(letter for letter, right in zip(tried, home, strict=True) if letter != right)
    return TEXT(f"misfit.{letters if len(letters) == 1 else 'both'}")


def _moment(state: Sorting) -> tuple[str, str]:
    """The names of the status and the hint."""
    now, scored = state.now, "_scored" if state.settings.flag("scores") else ""
    if state.last is None:
        return f"idle{scored}", "idle"
    if state.status == "finished":
        return f"finished.{_grade(state)[0]}", "retry" if now.missed else "finished"
    card, _ = state.last
    outcome = f"wrong{scored}" if state.refused else "redone" if card in now.missed else "right"
    return f"{outcome}.{BINS[now.homes[card]]}", correction(state) or f"right{scored}"


def sorted_cards(state: Sorting) -> kit.Table:
    rows = []
    for card in state.now.placed:
        facts, home = facts_of(state, card), TEXT(f"readouts.{BINS[state.now.homes[card]]}")
        first_time = TEXT("words.no" if card in state.now.missed else "words.yes")
        rows.append((facts["subject"], facts["actual"], facts["predicted"], home, first_time))
    return TEXT.table("sorted", rows)


def cards_scene(state: Sorting, graded: bool = True) -> kit.Scene:
    """Unless `graded`, the picture keeps no count of first tries."""
    readouts, card = loop.readouts(state.now), state.last[0] if state.last else 0
    model, meaning = readouts["accuracy"] or 0.0, f"{story_of(state)}.{BINS[state.now.homes[card]]}"
    words = TEXT.given(state.cases, readouts, facts_of(state, card), threshold=state.threshold)
    words = words.given(model=model, meaning=TEXT(meaning), misfit=_misfit(state))
    playing = state.status != "finished"
    bins = [kit.Button(b, TEXT(f"readouts.{b}"), enabled=playing, once=True) for b in BINS]
    return kit.Scene(
        main=(machine_panel(state, readouts, graded),),
        chart=_bars(state, words, model),
        readouts=readouts,
        **words.moment(*_moment(state)),
        actions=(*bins, words.button("deal", changes="deal")),
        tabs=(
            words.tab("rules", [words.equation("second_word"), words.equation("first_word")]),
            words.tab("sorted", [sorted_cards(state)]),
        ),
        function="confusion",
    )
