"""The tour: a spam filter errs in two ways, and one that does nothing looks the best."""

from dataclasses import replace

from glassbox import kit

from . import loop
from .cards import facts_of, written
from .cards_view import cards_scene
from .cases import TEXT
from .layout import CARD_MATRIX, CASE_MATRIX
from .loop import BINS
from .model import Sorting
from .threshold_view import threshold_scene

USUAL, RARE = 0.5, 0.05
DEAL: dict[str, str | float] = {"view": "cards", "cards": 4, "deal": 2}


def _accuracy(state: Sorting, threshold: float) -> float:
    return loop.start(state.now.actual, state.scores, threshold).measures["accuracy"] or 0


def _view(state: Sorting) -> kit.Scene:
    """The sim's pictures with plain words for TN, FP, FN and TP, and two bars to compare."""
    if state.cards:
        return cards_scene(state, graded=False)  # The tour itself places the first card.
    scene, cut, words = threshold_scene(state), state.threshold, TEXT.given(state.now.counts)
    scores, bins = scene.main
    signs = (
        kit.Labels(cut, 0.95, words("plot.inbox") if cut > 0.18 else "", side="left"),
        kit.Labels(cut, 0.95, words("plot.blocked") if cut < 0.8 else "", side="right"),
        kit.Labels(1, 1.1, words("plot.alarms"), side="left", bold=True, part="mistakes"),
        kit.Labels(0, -1.1, words("plot.misses"), side="right", bold=True, part="mistakes"),
    )
    tallies = [words(f"plot.tallies.{name}") for name in BINS]
    titles = kit.Labels(CASE_MATRIX.centres[0], CASE_MATRIX.y - 7.5, tallies, bold=True)
    usual, lazy = _accuracy(state, USUAL), _accuracy(state, 1) * (cut == 1)
    words = words.given(usual=usual, line=USUAL)
    bars = words.panel(
        "bars",
        kit.Axis(-0.03, 1.03, ticks="percent"),
        kit.Axis(0, 2, ticks="none"),
        kit.Boxes(0, [1.3, 0.4], 1, [1.45, 0.55], radius=4),
        kit.Boxes(0, [1.3, 0.4], [usual, lazy], [1.45, 0.55], color="green", radius=4, glide=True),
        kit.Labels(0, [1.6, 0.8], [words("plot.usual"), words("plot.lazy")], side="right"),
    )
    scores = replace(scores, y=kit.Axis(-1.2, 1.2, ticks="none"), marks=[*scores.marks, *signs])
    return replace(scene, main=(scores, replace(bins, marks=[*bins.marks, titles])), chart=bars)


def _meanings(_: Sorting) -> dict[str, kit.Layer]:
    meanings = [TEXT(f"stories.spam.{name}") for name in BINS]
    strips = CARD_MATRIX.boxes(8, 22, inset=0.4)
    return {"machine": written(*strips, text=meanings, text_color="grey", text_size=14)}


def _wrong(state: Sorting) -> int:
    return state.now.counts["fp"] + state.now.counts["fn"]


def _kinds(_: Sorting, now: Sorting) -> str:
    return "fn" if not now.now.counts["fp"] else "both" if now.now.counts["fn"] else "fp"


def _change(before: Sorting, now: Sorting) -> str:
    more = _wrong(now) - _wrong(before)
    return "more" if more > 0 else "fewer" if more else "same"


def _facts(before: Sorting, now: Sorting) -> dict[str, object]:
    if now.cards:
        return {
            **facts_of(now, now.now.placed[-1] if now.selected is None else now.selected),
            "refused": int(bool(now.refused)),
        }
    counts = {"rows": len(now.scores), "spam": int(now.now.actual.sum())}
    return {**counts, "was": _wrong(before), "wrong": _wrong(now), "usual": _accuracy(now, USUAL)}


TOUR: kit.Tour[Sorting] = kit.Tour(
    (
        kit.Beat("filter", guess=kit.Choose(_kinds), reveals=("mark:mistakes",)),
        kit.Beat(
            "stricter",
            guess=kit.Choose(_change),
            solution=[kit.Set("threshold", cut) for cut in (0.45, 0.4, 0.35)],
        ),
        kit.Beat(
            "offer",
            controls=("crowd:threshold",),
            done=lambda _, now: not now.now.counts["fp"],
            solution=(kit.Drag("threshold", 0, 0.78, 0),),
        ),
        kit.Beat(
            "lazy",
            settings={"balance": RARE},
            brings=("panel:bars",),
            guess=kit.Place(
                "bars",
                start=lambda _: (0.5, 0.475),
                answer=lambda _, now: (_accuracy(now, now.threshold), 0.475),
                within=0.04,
                drag="x",
            ),
            solution=(kit.Set("threshold", 1),),
        ),
        kit.Beat("bins", brings=("panel:matrix",), drops=("panel:bars", "panel:scores")),
        kit.Beat(
            "names",
            settings=DEAL,
            brings=("panel:machine",),
            drops=("panel:matrix",),
            reveals=("mark:titles",),
            guess=kit.Choose(lambda _, now: BINS[now.now.homes[0]]),
            marks=_meanings,
        ),
        kit.Beat(
            "sort",
            prepare=(kit.Press("fp"),),
            brings=("mark:other_card",),
            controls=("crowd:bins",),
            done=lambda _, now: now.status == "finished",
            solution=[kit.Pick("bins", index) for index in (3, 2, 0)],
            marks=_meanings,
        ),
        kit.Beat("life", marks=_meanings),
    ),
    shows=("panel:scores",),
    settings={"view": "threshold", "seed": 2},
    facts=_facts,
    view=_view,
)
