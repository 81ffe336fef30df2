"""A panel of tokens, as the shell's passage.tsx shows it. Lines that do not fit are left out."""

import re
import unicodedata

import numpy as np
from matplotlib.patches import FancyBboxPatch

from glassbox.data.dataset import Array
from glassbox.kit.marks import spread
from glassbox.kit.tokens import Links, Tokens
from glassbox.publish.figures.marks import stroke
from glassbox.publish.figures.surface import Box, Surface, shortened, text_width
from glassbox.words.markup import plain

SIZE, NOTE_SIZE = 15, 12
DEEPEST = 0.36
ARC_ROOM = 46


def paint_tokens(surface: Surface, tokens: Tokens) -> None:
    count, ink = len(tokens.text), surface.palette.text["ink"]
    paper, shares = surface.colors("paper", count), DEEPEST * np.clip(tokens.strength, 0, 1)
    # Solid, so that an arc passes behind a token and not through its letters.
    fills = paper + np.reshape(shares, (-1, 1)) * (surface.colors(tokens.color, count) - paper)
    fills = fills.clip(0, 1)
    boxes = _in_view(tokens, _laid_out(tokens, surface.box), surface.box)
    if tokens.links:
        _paint_links(surface, tokens.links, boxes)
    for index, box in boxes.items():
        rim = "purple" if index == tokens.selected else "" if tokens.flowing else "faint"
        card = FancyBboxPatch(
            (box.left, box.bottom),
            box.width,
            box.height,
            f"round,pad=0,rounding_size={min(4, box.width / 2)}",
            facecolor=fills[index],
            edgecolor=surface.palette.marks[rim] if rim else "none",
            linewidth=2 if index == tokens.selected else 1,
            clip_on=False,
        )
        surface.axes.add_patch(card)
        x, y = (box.left + box.right) / 2, box.top - (11 if tokens.flowing else 15)
        words = shortened(_shown(tokens, index).strip(), box.width, SIZE)
        surface.write(x, y, words, SIZE, ink)
        surface.write(x, y - 17, _note(tokens, index), NOTE_SIZE, ink)
        if index in tokens.underlined:
            half = text_width(words, SIZE) / 2
            stroke(surface, [[(x - half, y - 9), (x + half, y - 9)]], ink, 1.5)


def _shown(tokens: Tokens, index: int) -> str:
    marks = {} if tokens.flowing else {"\n": "↵", "\t": "⇥"}
    space = " " if tokens.flowing else "␣"
    spaced = re.sub(r"\s", lambda match: marks.get(match[0], space), tokens.text[index])
    return re.sub(r"[\x00-\x1f]", "\ufffd", spaced)  # An SVG cannot hold these.


def _note(tokens: Tokens, index: int) -> str:
    return plain(tokens.notes[index]) if len(tokens.notes) and not tokens.flowing else ""


def _laid_out(tokens: Tokens, area: Box) -> list[Box]:
    height = 22 if tokens.flowing else 46 if len(tokens.notes) else 30
    between = 40 if tokens.links else 4
    boxes: list[Box] = []
    x, top = area.left, area.top - (between if tokens.links else 2)
    for index, token in enumerate(tokens.text):
        # Bars keep the spaces at its ends in the measure.
        width = text_width(f"|{_shown(tokens, index)}|", SIZE) - text_width("||", SIZE)
        if not tokens.flowing:
            width = 12 + max(width, text_width(_note(tokens, index), NOTE_SIZE), 16)
        width = min(width, area.width)
        if x + width > area.right + 0.01:
            x, top = area.left, top - height - between
        boxes.append(Box(x, top - height, x + width, top))
        ends_line = tokens.flowing and "\n" in token
        x = np.inf if ends_line else x + width + 4 * (not tokens.flowing)
    ways = (unicodedata.bidirectional(letter) for token in tokens.text for letter in token)
    if next((way for way in ways if way in ("L", "R", "AL")), "L") == "L":
        return boxes
    mirror = area.left + area.right
    return [box._replace(left=mirror - box.right, right=mirror - box.left) for box in boxes]


def _in_view(tokens: Tokens, boxes: list[Box], area: Box) -> dict[int, Box]:
    """Scrolled as far as the selected token, or the end that is followed."""
    wanted = tokens.selected if tokens.selected is not None else -1 if tokens.follow else 0
    lift = max(0, area.bottom - boxes[wanted].bottom) if boxes else 0
    moved = (box._replace(bottom=box.bottom + lift, top=box.top + lift) for box in boxes)
    return {
        i: box
        for i, box in enumerate(moved)
        if area.bottom - 1 < box.bottom and box.top <= area.top
    }


def _paint_links(surface: Surface, links: Links, boxes: dict[int, Box]) -> None:
    sources, targets, shares = spread(links.source, links.target, np.clip(links.weight, 0, 1))
    colors = surface.colors(links.color, len(shares), 0.25 + 0.75 * shares)
    for source, target, share, color in zip(sources, targets, shares, colors, strict=True):
        if share > 0 and source in boxes and target in boxes:
            path = _arc(boxes[source], boxes[target])
            stroke(surface, [path], color, 0.75 + 4 * share)
            surface.axes.scatter(
                path[-1, 0], path[-1, 1], s=(4 + 6 * share) ** 2, color=color, linewidths=0
            )


def _arc(start: Box, end: Box) -> Array:
    x0, x1 = (start.left + start.right) / 2, (end.left + end.right) / 2
    down = np.sign(start.top - end.top)
    y0, y1 = start.bottom if down > 0 else start.top, end.bottom if down < 0 else end.top
    loop = 14 if start == end else 0
    rise = 24 if down else min(ARC_ROOM, 16 + loop / 2 + abs(x1 - x0) / 5)
    bends = (x0 - loop, y0 - rise * (down or -1)), (x1 + loop, y1 + rise * (down or 1))
    t = np.linspace(0, 1, 25)
    weights = np.column_stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return np.asarray(weights @ np.array([(x0, y0), *bends, (x1, y1)]))
