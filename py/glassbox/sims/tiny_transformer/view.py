"""The scene, and what is true to say about it."""

from collections.abc import Iterator

from glassbox import kit

from .corpus import FEWEST_WORDS, LONGEST, MOST_LETTERS, MOST_WORDS, TEXT, quoted, solved
from .inside import inside_panel, next_name, shares_of, stage_of, stream_of
from .levels import SHORT, level_status
from .model import (
    BEGINNING,
    INVENTED,
    OWN_WORDS,
    QUESTION,
    SINGLE_STEPS,
    Training,
    invented,
    reading_of,
)
from .results import SIDE, loss_panel, map_panel, puzzles_panel, symbol, words_panel

CLEAR_LEAD, WIDE_GAP, RELAPSE, FEW_HELD_OUT, SOLVED = 0.02, 0.4, 0.2, 50, 0.95
NARROWEST, FEWEST_STEPS, MOST_QUOTED = 8, 50, 24
FUNCTIONS = {"embedding": "embed", "adding": "forward", "choosing": "chances"}


def _overfits(state: Training) -> bool:
    check = state.check
    return not state.corpus.given and (check.test_loss or 0) > check.train_loss + WIDE_GAP


def _cure(state: Training) -> str:
    """For overfitting, by a setting that can still be lowered."""
    if state.settings.integer("width") > NARROWEST:
        return "narrower"
    return "shorter" if state.settings.integer("steps") > FEWEST_STEPS else "more_words"


def _copies(state: Training) -> int:
    return sum(word in state.corpus.studied for word in invented(state))


def _trouble(state: Training) -> str:
    """The likeliest reason for a poor result, as the key of a hint."""
    rate = state.settings.number("learning_rate")
    if not state.design.attention:
        return "attention"
    if _overfits(state):
        return _cure(state)
    if state.corpus.given and not state.design.positions:
        return "positions"
    return "fast" if rate > 0.02 else "slow" if rate < 0.005 else "longer"


def _puzzle_verdict(state: Training) -> tuple[str, str]:
    if (state.check.test_accuracy or 0) >= SOLVED:
        return "solved", "solved" if state.design.positions else "leaked"
    if not state.design.attention:
        return "blind", "attention"
    if not state.design.positions and state.design.layers == 1 and state.task == "reverse":
        return "orderless", "positions"
    return ("unsolved", _trouble(state)) if state.status == "finished" else ("solving", "arcs")


def _word_verdict(state: Training) -> tuple[str, str]:
    corpus, test = state.corpus, state.check.test_loss or 0
    lead, is_over = (corpus.baseline or 0) - test, state.status == "finished"
    # Any short list leaves a gap between the losses. Memorizing also makes the test loss climb.
    has_climbed = test > min(check.test_loss or 0 for check in state.checks) + RELAPSE
    if state.step >= 30 and _overfits(state) and has_climbed:
        recites = _copies(state) > INVENTED / 2 and not state.settings.in_level
        return "reciting" if recites else "memorizing", _cure(state)
    if is_over and corpus.held_out < FEW_HELD_OUT and lead > -WIDE_GAP:
        return "few", "more_words"
    if is_over and not corpus.has_pattern:
        return "no_pattern", "more_words"
    if lead > CLEAR_LEAD:
        return ("beaten", "beaten") if is_over else ("ahead", "look")
    if is_over:
        return "behind" if lead < -CLEAR_LEAD else "unbeaten", _trouble(state)
    return "learning", "look"


def _of_training(state: Training) -> tuple[str, str]:
    """The keys of the status and of the hint."""
    if state.status == "diverged":
        return "diverged", "diverged"
    if not state.step:
        is_own = state.task == "own"
        key = "skipped" if state.corpus.left_out else state.task
        return f"idle_{key}", "own" if is_own else "idle"
    if not state.corpus.held_out:
        return "untested", "untested"
    return _puzzle_verdict(state) if state.corpus.given else _word_verdict(state)


def _moment(state: Training) -> tuple[str, str]:
    if not state.topic or state.status == "diverged":
        return _of_training(state)
    if state.topic != "stage":
        return state.topic, "stages" if state.topic in ("taken", "ended") else "temperature"
    if state.typed != state.text:
        if not state.corpus.given and len(state.text) == state.corpus.places - 1 < len(state.typed):
            return "unread_long", "stages"
        return "unread_digits" if state.corpus.given else "unread", "stages"
    stage = stage_of(state)
    if stage == "overview" and not state.design.attention:
        return "overview_blind", "attention"
    return stage, stage if state.step else "untrained"


def _name(state: Training, token: int) -> str:
    return symbol(state, token) if token else TEXT("plot.start")


def _left_out(state: Training) -> Iterator[str]:
    """A sentence for each reason, which names the first two entries."""
    limits = TEXT.given(longest=LONGEST, most=MOST_WORDS, letters=MOST_LETTERS)
    for reason, entries in state.corpus.left_out.items():
        cut = [e if len(e) <= MOST_QUOTED else f"{e[:MOST_QUOTED]}…" for e in entries[:2]]
        named = [TEXT("left_out.entry", entry=quoted(entry)) for entry in cut]
        more = [TEXT("left_out.more", count=len(entries) - 2)] if len(entries) > 2 else []
        yield limits(f"left_out.{reason}", entries=kit.listed([*named, *more]))


def facts_of(state: Training) -> dict[str, object]:
    reading, corpus, settings = reading_of(state), state.corpus, state.settings
    at, best, w = reading.at, reading.likeliest()[0], state.network.weights
    rows = dict(zip(("before", "gathered", "thought"), stream_of(state), strict=True))
    facts: dict[str, object] = {
        **settings.values,
        **state.check._asdict(),
        **{name: float(row[0]) for name, row in rows.items()},
        "after": sum(float(row[0]) for row in rows.values()),
        "step": state.step,
        "checked": state.check.step,
        "baseline_loss": corpus.baseline,
        "studied": len(corpus.studied),
        "held_out": corpus.held_out,
        "left_out": next(_left_out(state), ""),
        "short": SHORT,
        "most": corpus.places - 1,
        "weights": sum(table.size for table in w.values()),
        "text": quoted(state.text),
        "seen": quoted("".join(symbol(state, token) for token in reading.tokens[: at + 1])),
        "letter": _name(state, reading.tokens[at]),
        "place": at,
        "own_row": float(w["letters"][reading.tokens[at], 0]),
        "place_row": float(w["places"][at, 0]) * state.design.positions,
        "best": next_name(state, TEXT, best),
        "chance": float(reading.chances[best]),
        "best_score": float(reading.scores[best]),
        "end_chance": float(reading.chances[0]),
        "warmth": state.temperature,
        "layer": state.layer + 1,
    }
    if corpus.given:
        facts["example"] = solved(state.task, state.text).replace("→", "\u00a0→\u00a0")
    else:
        facts |= {"copies": _copies(state), "invented": INVENTED}
    if state.design.attention:
        shares, layer = shares_of(state)[:, at, : at + 1], reading.layers[state.layer]
        is_any = state.head is None and stage_of(state) == "overview"
        head = int(shares.max(axis=1).argmax()) if is_any else state.head or 0
        key = int(shares[head].argmax())
        scores = layer.scores[0, head, at, : at + 1].astype(float)
        facts |= {
            "head": head + 1,
            "key": _name(state, reading.tokens[key]),
            "share": float(shares[head, key]),
            "score": scores[key],
            "size": layer.keys.shape[-1],
            "dot": float(layer.queries[0, head, at] @ layer.keys[0, head, key]),
            "scores": kit.listed([kit.number(score, ".1f") for score in scores.tolist()]),
        }
    return facts


def _equations(state: Training, words: kit.Text) -> Iterator[kit.Block]:
    stage = stage_of(state)
    if state.design.layers > 1:
        yield kit.Controls([words.button("layer")])
    for name in ("embedding", "query", "grid", "adding", "choosing"):
        if state.design.attention or name not in ("query", "grid"):
            yield words.equation(name, active=name == stage)


def _words_tab(state: Training, words: kit.Text) -> kit.Tab:
    key = "elements" if state.task == "own" and state.settings.in_level else state.task
    box = [kit.Controls([OWN_WORDS])] if key == "own" else []
    return words.tab("data", [*box, *map(kit.Note, [*_left_out(state), words(f"data.{key}")])])


def _without_words(state: Training) -> kit.Scene:
    words = TEXT.given(fewest=FEWEST_WORDS, longest=LONGEST, count=len(state.corpus.words))
    blank = kit.Labels(50, 50, words("plot.empty"), color="grey", size=16)
    return kit.Scene(
        main=[words.panel("results", SIDE, SIDE, blank, key="empty")],
        tabs=[_words_tab(state, words)],
        readouts={"step": 0, "train_loss": None, "test_loss": None, "baseline_loss": None},
        **words.moment("empty", "own"),
    )


def view(state: Training) -> kit.Scene:
    if state.status == "empty":
        return _without_words(state)
    words, is_puzzle = TEXT.given(facts_of(state)), bool(state.corpus.given)
    readouts = state.check._asdict() | {"step": state.step, "baseline_loss": state.corpus.baseline}
    if not is_puzzle:
        del readouts["test_accuracy"]
    tabs = [
        words.tab("stages", lambda: [*_equations(state, words)]),
        words.tab("map", lambda: [map_panel(state, words)]),
    ]
    tabs.insert(0 if state.task == "own" else 2, _words_tab(state, words))
    status, hint = _moment(state)
    stride = "step" if state.step < SINGLE_STEPS else "ten"
    return kit.Scene(
        main=[
            (puzzles_panel if is_puzzle else words_panel)(state, words),
            inside_panel(state, words),
        ],
        chart=loss_panel(state, words),
        actions=[QUESTION if is_puzzle else BEGINNING],
        tabs=tabs,
        readouts=readouts,
        labels={"units.burst.plural": words(f"plot.strides.{stride}")},
        function=FUNCTIONS.get(stage_of(state), "attention") if state.topic else "step",
        **words.moment(level_status(state) or status, hint),
    )
