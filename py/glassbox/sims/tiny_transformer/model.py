"""The state, and what each event does to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import deep_learning, transformer

from .corpus import DIGITS, FEWEST_WORDS, LONGEST, Corpus, corpus_of, looks_rude, lowered, solved

BEGINNING = kit.TextBox("beginning", lines=1, limit=LONGEST)
QUESTION = kit.TextBox("digits", lines=1, limit=DIGITS)
OWN_WORDS = kit.TextBox(
    "words", effect="restart", lines=4, limit=1_000_000, data=True, chosen_by="task"
)
INVENTED, BARS, TESTED_AT_ONCE = 12, 6, 64
SINGLE_STEPS = 40
"""Play takes these one at a time, and the rest in tens."""


class Check(NamedTuple):
    """The scores at one step. They take too long to work out at every one."""

    step: int
    train_loss: float
    """The mean over the batches since the check before."""
    test_loss: float | None
    test_accuracy: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Training(kit.State):
    corpus: Corpus
    design: transformer.Design
    network: deep_learning.Network
    checks: tuple[Check, ...] = ()
    recent: tuple[float, ...] = ()
    throw: int = 0
    """Which dice the invented words use. They stay the same as it trains, so the words evolve."""
    at: int | None = None
    """The place that the learner has picked to follow."""
    head: int | None = None
    layer: int = 0
    pinned: str | None = None
    """A beginning whose bars stay in view, to compare with."""
    topic: str = ""
    """What the status speaks of, if not the training."""

    @property
    def step(self) -> int:
        return self.network.memory.t

    @property
    def task(self) -> str:
        return self.settings.word("task")

    @property
    def check(self) -> Check:
        return self.checks[-1]

    @property
    def temperature(self) -> float:
        return 1.0 if self.corpus.given else self.settings.number("temperature")

    @property
    def typed(self) -> str:
        typed = lowered(self.settings.text("digits" if self.corpus.given else "beginning"))
        return typed if " " in self.corpus.alphabet else typed.strip()

    @property
    def text(self) -> str:
        """As much of what was typed as the model can read, made up to a whole question."""
        known = self.corpus.readable(self.typed)
        if self.corpus.given:
            return known.replace("→", "").ljust(DIGITS, "0")[:DIGITS]
        return known[: self.corpus.places - 1]


class Reading(NamedTuple):
    """The typed text on its way through the model."""

    tokens: kit.Array
    at: int
    layers: list[transformer.Layer]
    scores: kit.Array
    chances: kit.Array

    def likeliest(self, count: int = BARS) -> list[int]:
        return [*np.argsort(-self.scores, kind="stable")[:count].tolist()]


@kit.cached
def reading_of(state: Training, other: str | None = None) -> Reading:
    text, given = state.text if other is None else other, state.corpus.given
    tokens = state.corpus.tokens(solved(state.task, text)[:-1] if given else text)
    usual = given + 2 if given else len(text)
    at = usual if state.at is None or other is not None else state.at
    scores, layers = transformer.forward(state.network.weights, tokens, state.design)
    chances = transformer.chances(scores[0, at], state.temperature)
    return Reading(tokens[0], at, layers, scores[0, at], chances)


def offered(state: Training) -> list[int]:
    """The tokens that have a bar. A word can always be ended."""
    reading = reading_of(state, state.pinned) if state.pinned else reading_of(state)
    if state.corpus.given:
        return reading.likeliest()
    return [*[token for token in reading.likeliest(BARS + 1) if token][:BARS], 0]


def invented(state: Training) -> list[str | None]:
    """None stands for a word that is hidden. One from the learner's own list never is."""
    seed = state.settings.integer("seed"), state.throw
    w, corpus = state.network.weights, state.corpus
    return _invented(w, corpus, state.design, state.temperature, seed, state.task == "own")


@kit.cached
def _invented(
    weights: dict[str, kit.Array],
    corpus: Corpus,
    design: transformer.Design,
    temperature: float,
    seed: tuple[int, int],
    is_own: bool,
) -> list[str | None]:
    dice = np.random.default_rng([*seed, 2]).random((INVENTED, corpus.places - 1))
    rows = transformer.write(weights, corpus.tokens(*[""] * INVENTED), design, temperature, dice)
    made, trusted = map(corpus.spelled, rows), corpus.studied if is_own else ()
    return [word if word in trusted or not looks_rude(word) else None for word in made]


def _checked(state: Training) -> Training:
    w, design, (tokens, answers) = state.network.weights, state.design, state.corpus.test
    # A few at a time, and those of one length together, so that little of the work is padding.
    order, total, right = np.argsort((answers >= 0).sum(axis=1), kind="stable"), 0.0, 0
    for first in range(0, len(order), TESTED_AT_ONCE):
        rows = order[first : first + TESTED_AT_ONCE]
        loss, all_right = transformer.judge(w, tokens[rows], answers[rows], design)
        total, right = total + loss * int((answers[rows] >= 0).sum()), right + all_right
    test_loss = total / int((answers >= 0).sum()) if len(order) else None
    accuracy = right / len(order) if len(order) and state.corpus.given else None
    tokens, answers = (part[: transformer.BATCH] for part in state.corpus.train)
    recent = state.recent or (float(transformer.loss(w, tokens, answers, design)),)
    check = Check(state.step, sum(recent) / len(recent), test_loss, accuracy)
    return replace(state, checks=(*state.checks, check), recent=())


def start(settings: kit.Settings) -> Training:
    task, seed = settings.word("task"), settings.integer("seed")
    own = settings.form.texts["words"] if settings.in_level else settings.text("words")
    corpus = corpus_of(task, own if task == "own" else "", settings.number("holdout"), seed)
    sizes = settings.integer("layers"), settings.integer("heads")
    design = transformer.Design(*sizes, settings.flag("attention"), settings.flag("positions"))
    letters, width = len(corpus.alphabet) + 1, settings.integer("width")
    network = transformer.start(letters, corpus.places, width, design, seed)
    state = Training(settings=settings, corpus=corpus, design=design, network=network)
    return _checked(state) if len(corpus.words) >= FEWEST_WORDS else replace(state, status="empty")


def _stepped(state: Training) -> Training:
    settings = state.settings
    eta, steps = settings.number("learning_rate"), settings.integer("steps")
    network = transformer.step(
        state.network, state.corpus.train, state.design, eta, steps, settings.integer("seed")
    )
    step, loss = network.memory.t, float(network.loss or 0)
    status = "diverged" if not kit.finite(loss) else "finished" if step >= steps else "running"
    state = replace(state, network=network, recent=(*state.recent, loss), status=status, topic="")
    is_due = step in (1, 2, 5) or step % (10 if step < 50 else 50) == 0
    return _checked(state) if is_due or status != "running" else state


def _stop_after(step: int, unit: str) -> int:
    """Play goes in bursts and the tour in leaps. They start short, as most changes come early."""
    if unit == "burst" and step >= SINGLE_STEPS:
        return step - step % 10 + 10
    return step + 1 + step // 3 * (unit == "leap")


def _with_text(state: Training, text: str) -> Training:
    settings = state.settings.with_text("digits" if state.corpus.given else "beginning", text)
    return replace(state, settings=settings, at=None, topic="stage")


def _picked(state: Training, crowd: str, index: int) -> Training:
    reading = reading_of(state)
    if crowd == "letters" and index < len(reading.tokens):
        return replace(state, at=index, topic="stage")
    if crowd == "heads" and index < state.design.heads:
        return replace(state, head=None if index == state.head else index, topic="stage")
    if crowd == "next" and index < len(tokens := offered(state)):
        so_far = state.text[: reading.at]
        if not tokens[index] or len(so_far) == state.corpus.places - 1:
            return replace(_with_text(state, so_far), topic="ended")
        return _with_text(state, so_far + state.corpus.alphabet[tokens[index] - 1])
    if crowd == "invented" and index < INVENTED:
        word = invented(state)[index]
        if word is None:
            return replace(state, topic="hidden")
        return replace(_with_text(state, word), topic="taken")
    return state


def update(state: Training, event: kit.Event) -> Training:
    if state.status == "empty":
        return state
    match event:
        case kit.Step(unit):
            stop, state = _stop_after(state.step, unit), _stepped(state)
            while state.step < stop and state.status == "running":
                state = _stepped(state)
        case kit.Press("layer") | kit.Pick("layers"):
            return replace(state, layer=(state.layer + 1) % state.design.layers, topic="stage")
        case kit.Pick(crowd, index):
            return _picked(state, crowd, index)
        case kit.Type():
            return replace(state, at=None, topic="stage")
        case kit.Set(name):
            return replace(state, topic=name)
        case kit.Press("again"):
            return replace(state, throw=state.throw + 1, topic="")
        case kit.Press("pin"):
            return replace(state, pinned=state.text, topic="stage")
    return state
