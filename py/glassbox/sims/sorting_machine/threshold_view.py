"""The scene in which a threshold sorts all the cases at once."""

import math

import numpy as np

from glassbox.kit import (
    Area,
    Array,
    Axis,
    Boxes,
    Crowd,
    Dots,
    Equation,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Scene,
    Segments,
    Shade,
    Tab,
    cached,
    charts,
    denoised,
    number,
)
from glassbox.ml import confusion_matrix as matrix

from .cases import BINS, STORIES, TEXT, Cases, scale_of
from .layout import BIN_COLORS, CASE_MATRIX, DIAGRAM
from .model import Sorting

Measures = dict[str, float | None]
LOPSIDED = 0.8
"""With this share of the cases in one class, accuracy says little."""
BEYOND_LUCK = 2.58
"""Scores that say nothing put the AUC this many standard errors from 0.5 once in a hundred."""


@cached
def _score_axis(cases: Cases) -> Axis:
    low, high, _, _ = scale_of(cases.data)
    room = 0.02 * (high - low)
    return Axis(low - room, high + room, cases.data.features[0])


@cached
def _heaps(cases: Cases) -> list[Dots]:
    """Each case at its exact score. Negatives pile up from the middle, and positives down."""
    axis, rows = _score_axis(cases), len(cases.scores)
    slots = ((cases.scores - axis.low) / (axis.high - axis.low) * 36).astype(int)
    heap = 2 * slots + cases.actual
    order = np.argsort(heap, kind="stable")
    height = np.empty(rows)
    height[order] = np.arange(rows) - np.searchsorted(heap[order], heap[order])
    height = 0.12 + 0.76 * height / max(height.max(), 6)
    size = charts.dot_size(rows)
    return [
        Dots(
            cases.scores[cases.actual == side],
            height[cases.actual == side] * (-1 if side else 1),
            color=charts.CLASS_COLORS[side],
            shape=charts.CLASS_SHAPES[side],
            size=size,
            name=name,
        )
        for side, name in enumerate((cases.negative, cases.positive))
    ]


def scores_panel(state: Sorting, counts: dict[str, int]) -> Panel:
    cases, cut, x = state.cases, state.threshold, _score_axis(state.cases)
    left, right, bottom = [x.low, cut] * 2, [cut, x.high] * 2, [0, 0, -1, -1]
    names = [TEXT(f"readouts.{name}") for name in BINS]
    along = (cut - x.low) / (x.high - x.low)
    marks: tuple[Mark, ...] = (
        *(
            Boxes(left[i], bottom[i], right[i], bottom[i] + 1, color=color, opacity=0.1)
            for i, color in enumerate(BIN_COLORS)
        ),
        Segments(x.low, 0, x.high, 0),
        *_heaps(cases),
        Segments(cut, -1, cut, 1, color="purple", width=2.5),
        Labels(
            x.low, [0.84, -0.84], names[::2] if along > 0.1 else ["", ""], side="right", bold=True
        ),
        Labels(
            x.high, [0.84, -0.84], names[1::2] if along < 0.9 else ["", ""], side="left", bold=True
        ),
    )
    knob = Crowd(
        "threshold",
        TEXT("settings.threshold.label"),
        cut,
        -0.74,
        drag="x",
        grip="purple",
        names=[TEXT("plot.knob", threshold=cut)],
        height=3.5,
        step=scale_of(cases.data).step,
    )
    facts = {"rows": len(cases.scores), "feature": x.label, "threshold": cut, **counts}
    return Panel(
        id="scores",
        title=TEXT("plot.scores"),
        description=TEXT("plot.scores_description", **facts),
        x=x,
        y=Axis(-1, 1, ticks="none"),
        marks=marks,
        crowds=(knob,),
    )


@cached
def _seats(cases: Cases) -> tuple[Array, Array, Shade, list[Mark]]:
    """Every card's box in either bin of its row. Cards nearest the threshold come last in both."""
    most = max(cases.actual.sum(), (~cases.actual).sum())
    across = math.ceil(math.sqrt(3.2 * most))
    down = math.ceil(most / across)
    width, height = (CASE_MATRIX.width - 3) / across, (CASE_MATRIX.height - 16.5) / down
    left, top = CASE_MATRIX.corners
    seats = np.empty((2, 4, len(cases.scores)))
    for side in (0, 1):
        rows = np.flatnonzero(cases.actual == side)
        rising = rows[np.argsort(cases.scores[rows], kind="stable")]
        line, place = np.divmod(np.arange(len(rows)), across)
        for predicted, order in enumerate((rising, rising[::-1])):
            x = left[2 * side + predicted] + 1.5 + (place + 0.1) * width
            y = top[2 * side + predicted] - 14.5 - (line + 0.1) * height
            seats[predicted][:, order] = x, y - 0.8 * height, x + 0.8 * width, y
    bins = CASE_MATRIX.marks(cases.negative, cases.positive)
    return seats[0], seats[1], Shade("groups", cases.actual.astype(int)), bins


def bins_panel(state: Sorting, predicted: Array, counts: dict[str, int]) -> Panel:
    if_negative, if_positive, colors, bins = _seats(state.cases)
    x0, y0, x1, y1 = np.where(predicted, if_positive, if_negative)
    titles = [TEXT("plot.bin", name=TEXT(f"readouts.{b}"), count=counts[b]) for b in BINS]
    marks = (
        *bins,
        Labels(
            CASE_MATRIX.centres[0], CASE_MATRIX.corners[1] - 7.5, titles, bold=True, dodge=False
        ),
        Boxes(x0, y0, x1, y1, color=colors, radius=2 if len(x0) <= 300 else 0, glide=True),
    )
    return Panel(
        id="matrix",
        title=TEXT("plot.matrix"),
        description=TEXT("plot.counts", **counts),
        x=DIAGRAM,
        y=DIAGRAM,
        marks=marks,
    )


@cached
def _curve(cases: Cases) -> list[Mark]:
    x, y = np.nan_to_num(cases.roc)
    return [
        Area(np.append(x, 1), np.append(y, 0), color="grey", opacity=0.12),
        Line([0, 1], [0, 1], color="grey", dash="dashed", width=1),
        Labels(0.55, 0.45, TEXT("plot.guessing"), color="grey", side="right"),
        Line(x, y, name=TEXT("plot.curve")),
    ]


def _written(auc: float) -> str:
    """Two decimals, or as many as it takes not to look perfect."""
    gap = denoised(min(auc, 1 - auc), 1)
    return number(auc, f".{max(2, math.ceil(-math.log10(gap))) if gap > 0 else 2}f")


def roc_panel(cases: Cases, measures: Measures) -> Panel:
    x, y = np.nan_to_num([1 - (measures["specificity"] or 0), measures["recall"] or 0]).tolist()
    return Panel(
        id="roc",
        title=TEXT("plot.roc", auc=_written(cases.auc)),
        description=TEXT("plot.roc_description", auc=_written(cases.auc), x=x, y=y),
        x=Axis(-0.02, 1.02, TEXT("plot.false_alarms"), ticks="percent"),
        y=Axis(-0.04, 1.06, TEXT("readouts.recall"), ticks="percent"),
        marks=(*_curve(cases), Dots(x, y, color="purple", size=6)),
    )


def _could_be_luck(cases: Cases) -> bool:
    """The Mann-Whitney test of the AUC."""
    rows, positives = len(cases.actual), int(cases.actual.sum())
    error = math.sqrt((rows + 1) / (12 * positives * (rows - positives)))
    return abs(cases.auc - 0.5) < BEYOND_LUCK * error


def _formulas(
    counts: dict[str, int], measures: Measures, facts: dict[str, object]
) -> list[Equation]:
    """The working is shown only if it gives what the code gave."""
    tn, fp, fn, tp = counts.values()
    fractions = {
        "accuracy": (tp + tn, tp + tn + fp + fn),
        "precision": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "f1": (2 * tp, 2 * tp + fp + fn),
    }
    formulas = []
    for name, (part, whole) in fractions.items():
        value = measures[name]
        agrees = not whole if value is None else whole and math.isclose(value * whole, part)
        key = f"formulas.{name}.text" if agrees else "formulas.edited"
        text = TEXT(key, value=facts[name], total=tn + fp + fn + tp, **facts)
        formulas.append(Equation(TEXT(f"formulas.{name}.title"), text))
    return formulas


def _moment(state: Sorting, counts: dict[str, int], baseline: float) -> str:
    """What is most worth saying, as the name of its sentence."""
    if counts["tp"] + counts["fp"] == 0:
        return "none_flagged"
    if counts["tn"] + counts["fn"] == 0:
        return "all_flagged"
    luck = _could_be_luck(state.cases)
    if state.cases.auc < 0.5 and not luck:
        return "backwards"
    if counts["fp"] + counts["fn"] == 0:
        return "perfect"
    if baseline >= LOPSIDED:
        return "lopsided"
    if luck:
        return "no_pattern"
    return "trade_misses" if counts["fn"] > counts["fp"] else "trade_alarms"


def threshold_scene(state: Sorting) -> Scene:
    cases = state.cases
    predicted = matrix.predict(cases.scores, state.threshold)
    counts = dict(zip(BINS, matrix.confusion(cases.actual, predicted), strict=True))
    measures = matrix.measures(**counts)
    share = float(cases.actual.mean())
    facts: dict[str, object] = {
        **counts,
        **{
            k: TEXT("words.undefined") if v is None else number(v, "%") for k, v in measures.items()
        },
        "auc": _written(cases.auc),
        "rows": len(cases.scores),
        "threshold": state.threshold,
        "positive": cases.positive,
        "negative": cases.negative,
        "commoner": cases.positive if share > 0.5 else cases.negative,
        "baseline": max(share, 1 - share),
    }
    moment = _moment(state, counts, max(share, 1 - share))
    simulated = state.settings.word("dataset") in STORIES
    hint = "chance" if moment == "backwards" and simulated else moment
    formulas = _formulas(counts, measures, facts)
    return Scene(
        main=(scores_panel(state, counts), bins_panel(state, predicted, counts)),
        chart=roc_panel(cases, measures),
        readouts={**counts, **measures},
        status=TEXT(f"status.{moment}", **facts),
        hint=TEXT(f"hint.{hint}"),
        tabs=(
            Tab("formulas", TEXT("tabs.formulas"), (*formulas, Note(TEXT("tabs.note", **facts)))),
        ),
        function="measures",
    )
