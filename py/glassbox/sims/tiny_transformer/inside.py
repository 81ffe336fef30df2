"""The typed text on its way through the model: a picture for each stage."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import transformer

from .model import Training, offered, reading_of
from .results import SIDE, lettered, symbol

HEAD_COLORS: tuple[kit.Named, ...] = ("purple", "orange", "green", "sky", "pink", "brown")
CARDS_Y, CARD_HALF, FAINTEST_ARC = 52, 7, 0.03
TURN = np.linspace(0, np.pi, 17)
Where = float | list[float] | kit.Array
Stage = Callable[[Training, kit.Text], kit.Layer]


def places_of(
    count: int, left: float = 0, right: float = 100, widest: float = 16
) -> tuple[kit.Array, float]:
    """The middles of a row of columns, and how far apart they are."""
    pitch = min((right - left) / count, widest)
    return (left + right) / 2 + pitch * (np.arange(count) - (count - 1) / 2), pitch


def next_name(state: Training, words: kit.Text, token: int) -> str:
    return symbol(state, token) if token else words("plot.end")


def shares_of(state: Training) -> kit.Array:
    """(heads, places, places), in the layer that is shown."""
    return np.asarray(reading_of(state).layers[state.layer].shares[0])


def stream_of(state: Training) -> list[kit.Array]:
    """The followed letter's row before the layer that is shown, and the two things added to it."""
    reading = reading_of(state)
    x = transformer.embed(state.network.weights, reading.tokens[None], state.design)
    for layer in reading.layers[: state.layer]:
        x = x + layer.gathered + layer.thought
    shown = reading.layers[state.layer]
    return [part[reading.at] for part in (x, 0 * x + shown.gathered, shown.thought)]


def _text(x: Where, y: Where, text: str | list[str], side: str = "") -> kit.Labels:
    """Small, and left out where there is no room."""
    if side:
        return kit.Labels(x, y, text, color="grey", size=12, side="right", gap=0, dodge=False)
    return kit.Labels(x, y, text, size=12, dodge=False, optional=True)


def _percentages(x: kit.Array, y: Where, shares: kit.Array) -> kit.Labels:
    order = np.argsort(-shares, kind="stable")
    heights = np.broadcast_to(y, x.shape)[order]
    return _text(x[order], heights, [kit.number(share, ".0%") for share in shares[order].tolist()])


def _shade(values: kit.Array, largest: float) -> kit.Shade:
    return kit.Shade("classes", 0.5 + 0.5 * values / (largest or 1))


def _cards(state: Training, words: kit.Text, x: kit.Array, pitch: float, y: float) -> kit.Layer:
    """The letters. Those after the followed one are pale, because it cannot see them."""
    reading, half = reading_of(state), 0.45 * pitch
    names, seen = [symbol(state, token) for token in reading.tokens[: len(x)]], reading.at + 1

    def boxes(at: kit.Array, color: kit.Named | None, outline: kit.Named | None) -> kit.Boxes:
        corners = at - half, y - CARD_HALF, at + half, y + CARD_HALF
        return kit.Boxes(*corners, color=color, opacity=0.16, outline=outline, radius=6)

    spoken = [words("plot.start"), *names[1:]]
    return (
        boxes(x[: seen - 1], "grey", None),
        boxes(x[seen - 1 : seen], "blue", "blue"),
        lettered(x[:seen], y, (pitch, CARD_HALF), names[:seen]),
        kit.part(
            "later",
            boxes(x[seen:], None, "faint"),
            kit.Labels(x[seen:], y, names[seen:], color="grey", size=15, dodge=False),
        ),
        kit.Crowd(
            "letters",
            words("plot.letters"),
            x,
            y,
            names=spoken,
            width=pitch,
            height=2 * CARD_HALF,
            selected=reading.at,
        ),
    )


def _heads(state: Training, words: kit.Text, chosen: int | None) -> Iterator[kit.Layer]:
    count = state.design.heads
    left = 32 * (state.design.layers > 1)
    x, pitch = places_of(count, left, widest=25)
    if left:
        name = words("buttons.layer")
        yield kit.Boxes(1, 88, 31, 99, color=None, outline="grey", radius=4, text=[name])
        yield kit.Crowd("layers", words("plot.layers"), 16, 93.5, names=[name], width=30, height=12)
    names = [words("plot.head", head=head + 1) for head in range(count)]
    for head, color in enumerate(HEAD_COLORS[:count]):
        is_on = chosen in (None, head)
        yield kit.Boxes(
            x[head] - 0.47 * pitch,
            88,
            x[head] + 0.47 * pitch,
            99,
            color=color,
            opacity=0.16 * is_on,
            outline=color if head == chosen else "faint",
            radius=11,
            text=[names[head] if pitch > 20 else kit.number(head + 1)],
            text_color=color if is_on else "grey",
            text_size=13,
            part="heads",
        )
    label = words("plot.heads")
    yield kit.Crowd("heads", label, x, 93.5, names=names, width=pitch, height=12, selected=chosen)


def _arcs(state: Training, x: kit.Array, pitch: float, heads: list[int]) -> Iterator[kit.Mark]:
    """From the followed letter to each that it looks at. Every head has a lane of its own."""
    at, floor = reading_of(state).at, CARDS_Y + CARD_HALF + 0.5
    for lane, head in enumerate(heads):
        shift, color = (lane + 0.5) / len(heads) - 0.5, HEAD_COLORS[head]
        for key, share in enumerate(shares_of(state)[head, at, : at + 1].tolist()):
            if not share > FAINTEST_ARC:
                continue
            left, right = x[key] - 0.6 * pitch * shift, x[at] + 0.3 * pitch * shift
            rise = (9 + 12 * ((at - key) / max(at, 1)) ** 0.7) * (1 + 0.45 * shift)
            if key == at:
                left, right = (
                    x[at] + pitch * (0.1 - 0.2 * shift),
                    x[at] + pitch * (0.5 + 0.2 * shift),
                )
            across = (left + right) / 2 + (right - left) / 2 * np.cos(TURN)
            width, opacity = 1 + 7 * min(share, 1), min(0.3 + share, 0.9)
            up = floor + rise * np.sin(TURN)
            yield kit.Line(across, up, color=color, width=width, opacity=opacity, part="arcs")


def _with_rest(chances: kit.Array, tokens: list[int]) -> kit.Array:
    """The chances of these tokens, and then that of all the others together."""
    return np.append(chances[tokens], np.delete(chances, tokens).sum())


def _bars(state: Training, words: kit.Text, top: float) -> Iterator[kit.Layer]:
    tokens = offered(state)
    chances = _with_rest(reading_of(state).chances, tokens)
    kept = chances[:0]
    if state.pinned:
        kept = _with_rest(reading_of(state, state.pinned).chances, tokens)
    (x, pitch), scale = places_of(len(chances), 14), (top - 10) / max(0.25, *chances, *kept)
    names, half = [next_name(state, words, token) for token in tokens], 0.36 * pitch
    left, right, tops = x - half, x + half, 10 + scale * chances
    ghosts = left[: len(kept)], 10, right[: len(kept)], 10 + scale * kept
    if not state.corpus.given:
        keys = x[:-1] - 0.47 * pitch, 0.5, x[:-1] + 0.47 * pitch, top + 8
        yield kit.Boxes(*keys, color="grey", opacity=0.08, radius=6)
    yield kit.Labels(x[:-1], 5, names, size=14, bold=True, dodge=False)
    yield kit.Labels(x[-1], 5, words("plot.rest"), color="grey", size=12, dodge=False)
    yield _text(0, [15, 5], [words("plot.chance"), words("plot.next")], "left")
    yield kit.part(
        "bars",
        kit.Boxes(left[:-1], 10, right[:-1], tops[:-1], color="blue", radius=2, glide=True),
        kit.Boxes(left[-1], 10, right[-1], tops[-1], color="grey", opacity=0.5, radius=2),
        kit.Boxes(*ghosts, color=None, outline="gold", width=2.5),
        _percentages(x, np.maximum(tops, ghosts[3] if len(kept) else 0) + 4, chances),
    )
    if not state.corpus.given:
        spoken = [
            words("plot.bar", letter=n, share=c) for n, c in zip(names, chances, strict=False)
        ]
        label = words("plot.add")
        yield kit.Crowd(
            "next", label, x[:-1], top / 2 + 3, names=spoken, width=pitch, height=top + 6
        )


def _shares(state: Training, words: kit.Text, head: int, x: kit.Array, y: float) -> kit.Labels:
    """Under the letters that have an arc. One that is alone has room to say what it is."""
    shares = shares_of(state)[head, reading_of(state).at]
    keys = np.flatnonzero(shares > FAINTEST_ARC)
    if len(keys) != 1:
        return replace(_percentages(x[keys], y, shares[keys]), color=HEAD_COLORS[head])
    text = words("plot.attention", share=float(shares[keys[0]]))
    return kit.Labels(x[keys], y, text, color=HEAD_COLORS[head], bold=True, dodge=False)


def overview(state: Training, words: kit.Text) -> Iterator[kit.Layer]:
    x, pitch = places_of(len(reading_of(state).tokens))
    yield _cards(state, words, x, pitch, CARDS_Y)
    yield _bars(state, words, 27)
    heads = [*range(state.design.heads)] if state.head is None else [state.head]
    below = CARDS_Y - CARD_HALF - 4.5
    if len(heads) > 1 or not state.design.attention:
        yield kit.Labels(x[0], below, words("plot.start"), color="grey", size=12, dodge=False)
        if state.corpus.given:
            middle = float(x[state.corpus.given + 1 :].mean())
            yield kit.Labels(
                middle, below, words("plot.filled"), color="grey", size=12, dodge=False
            )
    if not state.design.attention:
        yield kit.Labels(50, 78, words("plot.blind"), color="grey", size=14, part="arcs")
        return
    yield _heads(state, words, state.head)
    if len(heads) == 1:
        yield kit.part("shares", _shares(state, words, heads[0], x, below))
    yield _arcs(state, x, pitch, heads)


def _strips(state: Training, words: kit.Text, rows: dict[str, kit.Array]) -> Iterator[kit.Layer]:
    """Rows of numbers as colours, with their sum below."""
    rows = rows | {"sum": np.sum([*rows.values()], axis=0)}
    yield _cards(state, words, *places_of(len(reading_of(state).tokens)), 92)
    largest, high = float(np.abs([*rows.values()]).max()), 82 / len(rows)
    for index, (name, row) in enumerate(rows.items()):
        top = 82 - high * index
        yield _text(0, top - 5, words(f"plot.rows.{name}", one=row[0], two=row[1]), "left")
        area = 0, 100, top - high + 1, top - 9.5
        yield kit.Heat(_shade(row[None], largest), area, smooth=False)


def embedding(state: Training, words: kit.Text) -> kit.Layer:
    reading, w = reading_of(state), state.network.weights
    rows = {"letter": w["letters"][reading.tokens[reading.at]], "place": w["places"][reading.at]}
    return _strips(state, words, rows if state.design.positions else {"letter": rows["letter"]})


def adding(state: Training, words: kit.Text) -> kit.Layer:
    rows = zip(("before", "gathered", "thought"), stream_of(state), strict=True)
    return _strips(state, words, dict(rows))


def query(state: Training, words: kit.Text) -> Iterator[kit.Layer]:
    reading, head = reading_of(state), state.head or 0
    layer, at = reading.layers[state.layer], reading.at
    x, pitch = places_of(len(reading.tokens), 13)
    asked, keys = layer.queries[0, head, at], layer.keys[0, head, : at + 1]
    scores, shares = layer.scores[0, head, at, : at + 1], layer.shares[0, head, at, : at + 1]
    yield _heads(state, words, head), _cards(state, words, x, pitch, 78)
    largest, x, half = float(np.abs([asked, *keys]).max()), x[: at + 1], 0.32 * pitch
    yield kit.Heat(_shade(asked[:, None], largest), (1, 9, 36, 68), smooth=False)
    yield kit.Boxes(1, 36, 9, 68, color=None, outline="blue", width=2)
    yield [
        kit.Heat(_shade(key[:, None], largest), (left, left + 2 * half, 36, 68), smooth=False)
        for left, key in zip(x - half, keys, strict=True)
    ]
    yield _text(0, [73, 29, 5], [words(f"plot.{n}") for n in ("query", "score", "share")], "left")
    # In two rows, where one would have no room for them all.
    heights = 29 + 3.5 * (-1) ** np.arange(at + 1) * (pitch < 10)
    written = [kit.number(score, ".1f") for score in scores.tolist()]
    yield kit.Labels(x, heights, written, size=12, dodge=False)
    yield kit.Boxes(x - half, 1, x + half, 1 + 13 * shares, color=HEAD_COLORS[head], radius=2)
    yield _percentages(x, 5 + 13 * shares, shares)


def grid(state: Training, words: kit.Text) -> Iterator[kit.Layer]:
    reading, head = reading_of(state), state.head or 0
    names = [symbol(state, token) for token in reading.tokens]
    (x, pitch), high = places_of(len(names), 8, 96), 77 / len(names)
    y, (row, column) = 78 - high * (np.arange(len(names)) + 0.5), np.tril_indices(len(names))
    shares, left, right = shares_of(state)[head, row, column], x[0] - pitch / 2, x[-1] + pitch / 2
    cells = x[column] - pitch / 2, y[row] - high / 2, x[column] + pitch / 2, y[row] + high / 2
    yield _heads(state, words, head)
    fill = 0.75 * shares.clip(0, 1)
    yield kit.Boxes(*cells, color=HEAD_COLORS[head], opacity=fill, outline="faint", width=1)
    edges = left, y[reading.at] - high / 2, right, y[reading.at] + high / 2
    yield kit.Boxes(*edges, color=None, outline="blue", width=2, radius=3)
    yield kit.Labels(x, 82.5, names, size=13, bold=True, dodge=False)
    yield kit.Labels(left - 3, y, names, size=12, bold=True, dodge=False)
    written = (row == reading.at) | (len(names) <= 7)
    yield _percentages(x[column][written], y[row][written], shares[written])
    label, middle = words("plot.letters"), (left + right) / 2
    box = {"width": right - left, "height": high}
    yield kit.Crowd("letters", label, middle, y, names=names, selected=reading.at, **box)


def choosing(state: Training, words: kit.Text) -> kit.Layer:
    reading, tokens = reading_of(state), offered(state)
    scores = [kit.number(score, ".1f") for score in reading.scores[tokens].tolist()]
    return (
        _cards(state, words, *places_of(len(reading.tokens)), 92),
        _text(0, 76, words("plot.score"), "left"),
        _text(places_of(len(tokens) + 1, 14)[0][:-1], 76, scores),
        _bars(state, words, 62),
    )


STAGES: dict[str, Stage] = {
    "overview": overview,
    "embedding": embedding,
    "query": query,
    "grid": grid,
    "adding": adding,
    "choosing": choosing,
}


def stage_of(state: Training) -> str:
    stage = state.settings.word("stage")
    return "overview" if stage in ("query", "grid") and not state.design.attention else stage


def inside_panel(state: Training, words: kit.Text) -> kit.Panel:
    layers = STAGES[stage_of(state)](state, words)
    return words.panel("inside", SIDE, SIDE, layers, controls=["stage"])
