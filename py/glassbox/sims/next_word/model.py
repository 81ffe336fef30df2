"""The state: a beginning, and the tokens that have been added to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import ngrams
from glassbox.ml.tokenizer import Corpus

from . import texts

TEXT = kit.Text(__file__)
BEGINNING = kit.TextBox("beginning", effect="restart", lines=1, limit=200)
OWN = kit.TextBox("own", effect="restart", limit=2**20, data=True, chosen_by="source")
SHORT = kit.TextBox("short", lines=3, limit=200)
"""Stands in for `OWN` in a level. It is live, so that typing can win."""
LENGTH = {"letters": 300, "pieces": 200, "words": 100}
"""How many tokens a run writes."""
LEVEL_LENGTH = 40
COPY = {"letters": 20, "pieces": 10, "words": 6}
"""So many in a row are a copy. Any five in a row are, at the longest context, so it takes more."""
FAVOURITES = 5


class Added(NamedTuple):
    token: int
    chance: float
    times: int
    """How many times the text has it after the context. With none, it is a wild guess."""
    total: int
    temperature: float
    drawn: bool
    repeats: bool
    """It ends a stretch, as long as a copy, that has been written before."""


class Forecast(NamedTuple):
    """The arrays have an entry for each token of the vocabulary."""

    counts: kit.Array
    total: int
    probabilities: kit.Array
    chances: kit.Array
    """The probabilities at the temperature. All are zero where the model has nothing to say."""
    favourites: list[int]
    others: kit.Array
    """The chances without those of the favourites."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Writing(kit.State):
    added: tuple[Added, ...] = ()
    copied: frozenset[int] = frozenset()
    """Places in the story."""
    watched: int | None = None
    """While the merges are being watched: how many have been."""

    @property
    def kind(self) -> str:
        return self.settings.word("tokens")

    @property
    def corpus(self) -> Corpus:
        return texts.corpus_of(self.settings)

    @property
    def names(self) -> list[str]:
        return texts.beginning_of(self.settings)[1]

    @property
    def story(self) -> list[int]:
        return [*texts.beginning_of(self.settings)[0], *(each.token for each in self.added)]

    @property
    def context(self) -> tuple[int, ...]:
        """A story that is shorter than the setting gives all that it has."""
        length = self.settings.integer("context")
        return tuple(self.story[-length:]) if length else ()

    @property
    def forecast(self) -> Forecast:
        smoothing, temperature = map(self.settings.number, ("smoothing", "temperature"))
        return forecast(self.corpus, self.context, smoothing, temperature)

    @property
    def share_copied(self) -> float | None:
        return len(self.copied) / len(self.added) if self.added else None

    @property
    def may_pick(self) -> bool:
        """Most levels are about what the model does by itself."""
        return not self.settings.in_level or self.settings.word("source") == "animals"

    @property
    def is_about_loss(self) -> bool:
        """The level on smoothing shows the losses, and writes nothing."""
        return self.settings.in_level and self.settings.is_open("smoothing")

    @property
    def is_about_temperature(self) -> bool:
        return self.settings.in_level and self.settings.is_open("temperature")

    @property
    def is_about_text(self) -> bool:
        return self.settings.in_level and self.settings.word("source") == "own"

    @property
    def asked(self) -> str:
        """The word whose chance, straight after the beginning, a level asks for."""
        return "tea" if self.is_about_text else "man" if self.is_about_temperature else ""

    @property
    def asked_chance(self) -> float | None:
        """At the highest temperature that has been used, or else at the one that is set."""
        heat = max((each.temperature for each in self.added), default=None)
        settings = self.settings if heat is None else self.settings.changed(temperature=heat)
        chances, vocabulary = Writing(settings=settings).forecast.chances, self.corpus.vocabulary
        if not chances.any():
            return None
        return float(chances[vocabulary.index(self.asked)]) if self.asked in vocabulary else 0.0

    @property
    def has_lost_by_looping(self) -> bool:
        return self.is_about_temperature and any(each.repeats for each in self.added)

    def quoted(self, *tokens: int) -> str:
        names = self.names
        return texts.quoted([names[token] for token in tokens], self.kind)


@kit.cached
def forecast(
    corpus: Corpus, context: tuple[int, ...], smoothing: float, temperature: float
) -> Forecast:
    size = len(corpus.vocabulary)
    counts = ngrams.count_next(corpus.train, list(context), size)
    probabilities: kit.Array = np.zeros(size)
    total, chances = int(counts.sum()), probabilities
    if size and (total or smoothing):
        probabilities = ngrams.probability(counts, np.full(size, total), size, smoothing)
        chances = ngrams.with_temperature(probabilities, temperature)
    if not (kit.finite(probabilities, chances) and np.all(chances >= 0)):
        probabilities = chances = np.zeros(size)
    seen = np.flatnonzero(counts)
    favourites = seen[np.argsort(-counts[seen], kind="stable")[:FAVOURITES]].tolist()
    others = chances.copy()
    others[favourites] = 0
    return Forecast(counts, total, probabilities, chances, favourites, others)


def _settled(state: Writing) -> Writing:
    """With the status that fits it. A live setting can free a story that was stuck."""
    status = "running" if state.added else "idle"
    length = LEVEL_LENGTH if state.settings.in_level else LENGTH[state.kind]
    if state.watched is not None:
        status = "running"
    elif len(state.added) >= length or state.has_lost_by_looping:
        status = "finished"
    elif not state.forecast.chances.any():
        status = "stuck"
    return replace(state, status=status)


def start(settings: kit.Settings) -> Writing:
    return _settled(Writing(settings=settings))


def _drawn(state: Writing, chances: kit.Array) -> int:
    luck = np.random.default_rng([state.settings.integer("seed"), len(state.added)]).random()
    return ngrams.draw(chances, luck)


def _with(state: Writing, token: int, drawn: bool) -> Writing:
    now, story, run = state.forecast, state.story, COPY[state.kind]
    stretch, copied, count = [*story, token][-run:], state.copied, len(state.added) + 1
    is_long = len(stretch) == run
    if is_long and len(ngrams.find(state.corpus.train, stretch)):
        copied |= set(range(len(story) + 1 - min(run, count), len(story) + 1))
    repeats = is_long and len(ngrams.find(np.array(story), stretch)) > 0
    chance, heat = float(now.chances[token]), state.settings.number("temperature")
    added = Added(token, chance, int(now.counts[token]), now.total, heat, drawn, repeats)
    return _settled(replace(state, added=(*state.added, added), copied=copied))


def _picked(state: Writing, row: int) -> Writing:
    """The row after the favourites stands for all the others, and draws one of them."""
    now = state.forecast
    # Back passes over a pick that leaves the very same settings, as one that only selects.
    undoable = replace(state, settings=replace(state.settings))
    if row < len(now.favourites):
        return _with(undoable, now.favourites[row], drawn=False)
    if row == len(now.favourites) and now.others.any():
        return _with(undoable, _drawn(state, now.others), drawn=False)
    return state


def update(state: Writing, event: kit.Event) -> Writing:
    watched, merges = state.watched, len(state.corpus.merges)
    match event:
        case kit.Step() if watched is not None:
            return _settled(replace(state, watched=watched + 1 if watched + 1 < merges else None))
        case kit.Step():
            return _with(state, _drawn(state, state.forecast.chances), drawn=True)
        case kit.Pick("next", row) if state.may_pick and watched is None:
            return state if state.status == "finished" else _picked(state, row)
        case kit.Press("watch") if merges:
            return _settled(replace(state, watched=0 if watched is None else None))
        case kit.Type():
            return start(state.settings)
        case kit.Set():
            return _settled(state)
    return state
