"""The details: the sums behind one dot, and rows of small pictures."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import diffusion

from . import sky
from .model import ROUNDS, TOP, Round, Studio
from .shapes import TEXT

FILM = (0, 12, 22, TOP)
WORKED_LEVEL = 30
"""With no noise there is nothing to work out, so the sums are then those of this level."""
HALF = 1.6
"""Half the side of a small picture, in the units of the dots."""


def tabs_of(state: Studio, words: kit.Text) -> list[kit.Tab]:
    def tab(name: str, make: Callable[[Studio, kit.Text], list[kit.Block]]) -> kit.Tab:
        if state.status in ("blank", "diverged"):
            return words.tab(name, [kit.Note(words("notes.nothing"))])
        return words.tab(name, lambda: make(state, words))

    return [tab("film", _film), tab("training", _training), tab("maths", _maths)]


def _strip(
    name: str, clouds: Sequence[kit.Array], homes: Sequence[kit.Array], captions: Sequence[str]
) -> kit.Panel:
    """Small pictures side by side, one for each caption. Those without a cloud yet say so."""
    centres = 2.1 * HALF * np.arange(len(captions))
    frames = kit.Boxes(centres - HALF, -HALF, centres + HALF, HALF, color=sky.NIGHT, radius=5)
    notes = ["" if i < len(clouds) else TEXT("plot.to_come") for i in range(len(captions))]
    marks: list[kit.Mark] = [
        replace(frames, text=notes, text_color=sky.LIGHT, text_size=12),
        kit.Labels(centres, -HALF, captions, side="below", gap=4, size=12, dodge=False),
    ]
    for centre, cloud, home in zip(centres, clouds, homes, strict=False):
        inside = (abs(cloud) < HALF - 0.05).all(axis=1)
        order, color = sky.by_hue(sky.hues(home[inside]))
        (x, y), size = sky.rounded(cloud[inside][order]), 2.5 if len(cloud) <= sky.FEW else 1.2
        marks.append(kit.Dots(x + centre, y, color=color, size=size))
    across = kit.Axis(-HALF, centres[-1] + HALF, ticks="none")
    up = kit.Axis(-1.55 * HALF, HALF, ticks="none")
    return TEXT.panel(name, across, up, marks, equal=True, weight=0.8)


@kit.cached
def _forward(examples: kit.Array) -> kit.Panel:
    clouds = [sky.noisy(examples, level) for level in FILM]
    captions = [TEXT("plot.level", level=level) for level in FILM]
    return _strip("forward", clouds, [examples] * len(FILM), captions)


@kit.cached
def _backward(paths: kit.Array | None, stops: frozenset[int]) -> kit.Panel:
    clouds = [] if paths is None else [paths[level] for level in FILM[::-1]]
    captions = [TEXT("plot.level" if n in stops else "plot.mid_hop", level=n) for n in FILM[::-1]]
    return _strip("backward", clouds, clouds[-1:] * len(FILM), captions)


def _film(state: Studio, _: kit.Text) -> list[kit.Block]:
    paths, stops = (state.flow.paths, state.flow.stops) if state.flow else (None, frozenset(FILM))
    return [_forward(state.shape.examples), _backward(paths, stops)]


@kit.cached
def _rounds(rounds: tuple[Round, ...]) -> kit.Panel:
    clouds = [each.dots for each in rounds]
    captions = [
        *(TEXT("plot.scored_round", step=r.step, share=r.on_shape) for r in rounds),
        *(TEXT("plot.round", step=step) for step in ROUNDS[len(rounds) :]),
    ]
    return _strip("rounds", clouds, clouds, captions)


@kit.cached
def _loss_panel(losses: tuple[tuple[int, float], ...]) -> kit.Panel:
    steps, values = np.array(losses).T
    x = kit.Axis(0, diffusion.STEPS, TEXT("readouts.step"), ticks="whole")
    y = kit.error_axis(TEXT("readouts.loss"), values, room=1.5)
    zero = kit.Line([0, x.high], [1, 1], color="grey", dash="dotted", label=TEXT("plot.zero"))
    curve = kit.Line(steps, values, color="purple", label=TEXT("plot.network"))
    now = kit.Dots(steps[-1:], values[-1:], color="purple", size=3.5)
    words = TEXT.given(first=values[0], last=values[-1])
    return words.panel("loss", x, y, zero, curve, now)


def _training(state: Studio, _: kit.Text) -> list[kit.Block]:
    return [_loss_panel(state.losses), _rounds(state.rounds)]


def _strength_panel(level: int, words: kit.Text) -> kit.Panel:
    levels = np.arange(TOP + 1)
    sigmas = diffusion.strength(levels)
    x = kit.Axis(0, TOP, words("plot.noise_level"), ticks="whole")
    y = kit.error_axis(words("plot.sigma"), sigmas, room=diffusion.MOST_NOISE)
    curve = kit.Line(levels, sigmas, color="grey")
    now = kit.Dots(level, sigmas[level], color="ink")
    label = kit.Labels(level, sigmas[level], words("plot.sigma_now"), side="above")
    return words.panel("strength", x, y, curve, now, label)


def _maths(state: Studio, words: kit.Text) -> list[kit.Block]:
    """A sum is shown only while the code, which the learner can edit, does the same."""
    examples, flow = state.shape.examples, state.flow
    level = state.level or WORKED_LEVEL
    one, sigma = len(examples) // 4, diffusion.strength(level)
    clean, noise = examples[one, 0], sky.example_noise(len(examples))[one, 0]
    noisy = sky.noisy(examples, level)[one, 0]
    words = words.given(level=level, clean=clean, noise=noise, sigma=sigma, noisy=noisy)
    plain = kit.agree(noisy, clean + sigma * noise, 1)
    blocks: list[kit.Block] = [
        words.equation("add" if plain else "own_add", state.stage == "examples"),
        words.equation("guess", state.stage == "training"),
    ]
    if flow:
        before, after = sky.gold_path(flow, state.gold)[[level, level - 1], 0]
        drop = sigma - diffusion.strength(level - 1)
        words = words.given(before=before, after=after, drop=drop, next=level - 1)
        hop = words.given(guess=(before - after) / drop if drop else 0)
        blocks.append(hop.equation("hop" if plain else "own_hop", state.can_flow))
    if state.prompt:
        blocks.append(words.equation("guidance"))
    return [*blocks, _strength_panel(level, words)]
