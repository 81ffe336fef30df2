"""The tree diagram. A few nodes around the focus are large enough to read; the rest are dots."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Boxes,
    Crowd,
    Dataset,
    Dots,
    Labels,
    Mark,
    Named,
    Panel,
    Segments,
    Shade,
    cached,
    charts,
)
from glassbox.ml import decision_tree as trees

from . import words
from .model import TEXT, Game, Grown, label_of, leaf_of, sides, travellers

# Seven columns and five rows of boxes are what 12 px text allows on a phone.
COLUMNS, QUESTION_ROWS = 7, 4
FOLDED_COLUMNS, FOLDED_ROW = 1.5, 0.3
"""The room for all the leaves beside the unfolded part, and the height of a row of dots."""
GLYPHS = "●▲■◆"


class Layout(NamedTuple):
    """Arrays in the order of `Grown.paths`, within a unit square. Dots have no width."""

    place: dict[str, int]
    x: Array
    y: Array
    width: Array
    height: Array


def unfolded(grown: Grown, focus: str) -> tuple[str, set[str]]:
    """The questions that get boxes, and the topmost of them."""
    tree = grown.tree
    lowest = focus if tree[focus].question else focus[:-1]
    top = lowest[: max(0, len(lowest) + 1 - QUESTION_ROWS)]
    route = [lowest[:depth] for depth in range(len(top), len(lowest) + 1)]
    near = [p for p in grown.paths if p.startswith(top) and len(p) < len(top) + QUESTION_ROWS]
    questions = [p for p in dict.fromkeys([*route, *sorted(near, key=len)]) if tree[p].question]
    if len(questions) == grown.score.leaves - 1 < COLUMNS:
        return top, set(questions)
    return top, set(questions[: COLUMNS - (3 if top else 2)])


@cached
def layout(grown: Grown, focus: str) -> Layout:
    tree, paths = grown.tree, grown.paths
    top, questions = unfolded(grown, focus)
    columns = {path + answer for path in questions for answer in "yn"} - questions or {""}
    large = questions | {path for path in columns if tree[path].question is None}

    # Each column's room is shared by the leaves under it; so is the room beside the columns.
    under: dict[str | None, list[str]] = {}
    for leaf in grown.leaves:
        under.setdefault(next((c for c in columns if leaf.startswith(c)), None), []).append(leaf)
    beside = min(FOLDED_COLUMNS, 0.3 * len(under.get(None, ())))
    room = {
        leaf: (beside if column is None else 1) / len(leaves)
        for column, leaves in under.items()
        for leaf in leaves
    }
    folded = [leaf for leaf in grown.leaves if leaf not in large]
    for leaf in folded:
        room[leaf] += min((COLUMNS - len(columns) - beside) / len(folded), 0.1)
    span, used = {}, 0.0
    for leaf in grown.leaves:
        span[leaf] = (used, used := used + room[leaf])
    for path in reversed(paths):
        if path not in span:
            span[path] = (span[path + "y"][0], span[path + "n"][1])
    left, right = np.array([span[path] for path in paths]).T
    across = max(used, 3.5)

    tall = range(len(top), max(map(len, large)) + 1)
    rows = np.array([1 if d in tall else FOLDED_ROW for d in range(grown.score.depth + 1)])
    down = max(float(rows.sum()), 3.5)
    is_large = np.array([path in large for path in paths])
    return Layout(
        {path: index for index, path in enumerate(paths)},
        0.5 + (left + right - used) / 2 / across,
        1 - (rows.cumsum() - rows / 2)[[len(path) for path in paths]] / down,
        is_large * np.minimum(right - left - 0.1, 2.3) / across,
        is_large * 0.6 / down,
    )


def _corners(at: Layout, nodes: list[int]) -> tuple[Array, Array, Array, Array]:
    x, y, width, height = at.x[nodes], at.y[nodes], at.width[nodes] / 2, at.height[nodes] / 2
    return x - width, y - height, x + width, y + height


def _edges(at: Layout, paths: list[str]) -> tuple[Array, Array, Array, Array]:
    """From each node's parent down to it."""
    up, down = [at.place[path[:-1]] for path in paths], [at.place[path] for path in paths]
    return at.x[up], at.y[up] - at.height[up] / 2, at.x[down], at.y[down] + at.height[down] / 2


@cached
def _drawing(grown: Grown, data: Dataset, focus: str) -> tuple[tuple[Mark, ...], Crowd]:
    at, paths = layout(grown, focus), grown.paths
    nodes = [grown.tree[path] for path in paths]
    label = np.array([grown.groups[path].label for path in paths])
    rows = np.array([len(grown.groups[path].X) for path in paths])
    is_leaf, large = np.array([node.question is None for node in nodes]), at.width > 0
    questions = np.flatnonzero(large & ~is_leaf).tolist()
    leaves = np.flatnonzero(large & is_leaf).tolist()
    colors = Shade("groups", label[leaves])
    tallies = [_tally(nodes[i].counts, label[i]) for i in leaves]
    asked = [
        words.asking(grown, data, paths[i], q, short=True)
        for i in questions
        if (q := nodes[i].question)
    ]
    small = ~large & is_leaf
    marks: tuple[Mark, ...] = (
        Segments(*_edges(at, paths[1:]), width=1 + 5 * rows[1:] / rows[0], curve="y", opacity=0.6),
        Boxes(*_corners(at, questions), outline="grey", width=1, radius=6, text=asked),
        Boxes(
            *_corners(at, leaves), color=colors, opacity=0.2, outline=colors, radius=6, text=tallies
        ),
        Dots(at.x[~large & ~is_leaf], at.y[~large & ~is_leaf], color="grey", size=2.5),
        *charts.class_dots(
            np.column_stack([at.x, at.y])[small], label[small], [""] * len(data.classes), size=3.5
        ),
        *(_answers(at, paths[top]) for top in questions[:1]),
    )
    crowd = Crowd(
        "nodes",
        TEXT("plot.nodes"),
        at.x,
        at.y,
        names=[words.node_name(grown, data, path) for path in paths],
        width=at.width,
        height=at.height,
        hover=True,
        once=True,
    )
    return marks, crowd


def _answers(at: Layout, top: str) -> Labels:
    x0, y0, x1, y1 = _edges(at, [top + "y", top + "n"])
    answers = [TEXT("node.y"), TEXT("node.n")]
    return Labels(x1 + 0.05 * np.sign(x1 - x0), (y0 + y1) / 2, answers, color="grey", size=12)


def _tally(counts: Array, label: int) -> str:
    most, rows = int(counts[label]), int(counts.sum())
    # A long one must be able to wrap, or a phone's narrow box is left blank.
    form = "node.tally" if rows < 100 else "node.long_tally"
    return TEXT(form, glyph=GLYPHS[label], most=most, rows=rows)


def _draft(grown: Grown, data: Dataset, cut: trees.Question) -> tuple[Mark, ...]:
    """The leaves that the very first question would make, live while its cut is dragged."""
    at, counts = layout(grown, ""), sides(grown.groups[""], cut)
    filled = counts.any(axis=1)
    x, counts, height = np.array([0.28, 0.72])[filled], counts[filled], at.height[0]
    labels = [label_of(side, data.X) for side in counts]
    colors, top = Shade("groups", np.array(labels)), 0.52
    answers = [TEXT(f"node.{'yn'[side]}") for side in np.flatnonzero(filled)]
    question = TEXT("plot.draft", question=words.asking(grown, data, "", cut, short=True))
    return (
        Segments(0.5, at.y - height / 2, x, top, color="purple", dash="dashed", curve="y"),
        Boxes(
            *(x - 0.14, top - height, x + 0.14, top),
            color=colors,
            opacity=0.1,
            outline=colors,
            dash="dashed",
            radius=6,
            text=list(map(_tally, counts, labels)),
        ),
        Labels(x + 0.07 * np.sign(x - 0.5), top, answers, color="grey", side="above"),
        Labels(0.5, top - height, question, color="purple", size=14, side="below", gap=14),
    )


def _ring(at: Layout, path: str | None, color: Named, width: float) -> tuple[Boxes, Dots]:
    nodes = [] if path is None else [at.place[path]]
    boxes, dots = [i for i in nodes if at.width[i]], [i for i in nodes if not at.width[i]]
    return (
        Boxes(*_corners(at, boxes), color=None, outline=color, width=width, radius=6),
        Dots(at.x[dots], at.y[dots], color=color, size=7, hollow=True),
    )


def tree_panel(state: Game) -> Panel:
    grown, data = state.grown, state.settings.data
    panel = _panel(grown, data, state.focus, state.selected, state.hovered, state.followed)
    if state.cut and grown.score.leaves == 1:
        return replace(panel, marks=(*panel.marks, *_draft(grown, data, state.cut)))
    return panel


@cached
def _panel(
    grown: Grown, data: Dataset, focus: str, selected: str, hovered: str | None, row: int | None
) -> Panel:
    at = layout(grown, focus)
    (edges, *nodes), crowd = _drawing(grown, data, focus)
    leaf = "" if row is None else leaf_of(grown.tree, travellers(data)[0][row])
    route = _edges(at, [leaf[: depth + 1] for depth in range(len(leaf))])
    return Panel(
        id="tree",
        title=TEXT("plot.tree"),
        description=TEXT(
            "plot.tree_description",
            selected=crowd.names[at.place[selected]],
            **grown.score._asdict(),
        ),
        x=Axis(-0.02, 1.02, ticks="none"),
        y=Axis(-0.02, 1, ticks="none"),
        marks=(
            edges,
            Segments(*route, color="gold", width=5, curve="y"),
            *nodes,
            *_ring(at, hovered, "ink", 2.5),
            *_ring(at, selected, "purple", 3),
        ),
        crowds=(replace(crowd, selected=at.place[selected]),),
    )
