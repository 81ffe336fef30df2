"""The words that it learns from, their split, and the baseline's score on that split."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from glassbox import kit
from glassbox.ml import transformer, trigram

TEXT = kit.Text(__file__)
PUZZLES, DIGITS, PUZZLE_COUNT = ("reverse", "sort"), 5, 3000
LONGEST, MOST_LETTERS, MOST_WORDS, MOST_HELD_OUT, FEWEST_WORDS = 16, 80, 20_000, 600, 5
AROUND_WORDS = " \"'.:!?()[]“”‘’«»"
Rows = tuple[kit.Array, kit.Array]
"""Tokens, and the token that follows each."""


@dataclass(frozen=True, eq=False)
class Corpus:
    words: list[str]
    """Shuffled, with the held-out ones first."""
    held_out: int
    left_out: dict[str, list[str]]
    """The entries of a learner's list that are not among the words, by reason."""
    alphabet: str
    given: int
    """How many letters are a puzzle's question. A word has none."""
    train: Rows
    test: Rows
    studied: frozenset[str]
    baseline: float | None
    has_pattern: bool
    """Whether the letters before say anything about the next one."""

    @property
    def places(self) -> int:
        return int(self.train[0].shape[1])

    def readable(self, text: str) -> str:
        """A letter that the list lacks loses its accent, or else is left out."""
        bare = (c if c in self.alphabet else unicodedata.normalize("NFD", c)[0] for c in text)
        return "".join(c for c in bare if c in self.alphabet)

    def tokens(self, *texts: str) -> kit.Array:
        return np.array([[0, *(self.alphabet.index(c) + 1 for c in text)] for text in texts])

    def spelled(self, tokens: kit.Array) -> str:
        return "".join(self.alphabet[token - 1] for token in tokens.tolist() if token)


def quoted(word: str) -> str:
    """Between Unicode's unseen isolates, so that a word in any script keeps its own direction."""
    return f"\u2068{word}\u2069"


def solved(task: str, digits: str) -> str:
    return f"{digits}→{''.join(sorted(digits)) if task == 'sort' else digits[::-1]}"


def lowered(text: str) -> str:
    """With each accented letter as one character, however it was pasted."""
    return unicodedata.normalize("NFC", text.lower())


def _entries(text: str) -> list[str]:
    """Each once. In a list, “hot dog” is one entry; running text is split at its spaces."""
    pieces = [piece.split() for piece in re.split(r"[,;\t\r\n]", lowered(text)) if piece.strip()]
    found: list[str] = []
    for parts in pieces:
        whole = " ".join(parts)
        is_entry = len(pieces) > 1 and (len(parts) <= 3 or len(whole) <= LONGEST)
        found += [whole] if is_entry else parts
    return [entry for entry in dict.fromkeys(e.strip(AROUND_WORDS) for e in found) if entry]


def _own_words(text: str) -> tuple[list[str], dict[str, list[str]]]:
    found = _entries(text)
    short = [word for word in found if len(word) <= LONGEST]
    first = short[:MOST_WORDS]
    common = {letter for letter, _ in Counter("".join(first)).most_common(MOST_LETTERS)}
    left_out = {
        "surplus": short[MOST_WORDS:],
        "long": [word for word in found if len(word) > LONGEST],
        "rare": [word for word in first if not common.issuperset(word)],
    }
    words = [word for word in first if common.issuperset(word)]
    return words, {reason: these for reason, these in left_out.items() if these}


@kit.cached
def corpus_of(task: str, text: str, holdout: float, seed: int) -> Corpus:
    random = np.random.default_rng([seed, 1])
    left_out: dict[str, list[str]] = {}
    if task in PUZZLES:
        numbers = random.permutation(10**DIGITS)[:PUZZLE_COUNT].tolist()
        words = [solved(task, f"{number:0{DIGITS}}") for number in numbers]
    elif task == "names":
        words = kit.packaged("first_names.txt").read_text().split()
    else:
        words, left_out = _own_words(text)
    words = [words[index] for index in random.permutation(len(words)).tolist()]
    alphabet, given = "".join(sorted(set("".join(words)))), (DIGITS + 1) * (task in PUZZLES)
    tokens, answers = transformer.encode(words, alphabet, given)
    cut = min(round(holdout * len(words)), MOST_HELD_OUT) * (len(words) >= FEWEST_WORDS)
    train, test = (tokens[cut:], answers[cut:]), (tokens[:cut], answers[:cut])
    baseline, has_pattern = None, False
    if cut:
        baseline = trigram.loss(trigram.fit(*train, len(alphabet) + 1), *test)
        counts = np.bincount(train[1][train[1] >= 0], minlength=len(alphabet) + 1) + 1
        has_pattern = baseline < -np.log(counts / counts.sum())[test[1][test[1] >= 0]].mean() - 0.1
    studied = frozenset(words[cut:])
    return Corpus(
        words, cut, left_out, alphabet, given, train, test, studied, baseline, has_pattern
    )


@kit.cached
def _unwanted() -> frozenset[str]:
    return frozenset(kit.packaged("unwanted.txt").read_text().split())


def looks_rude(word: str) -> bool:
    """Whether any part of it is on the list, which spells its entries backwards."""
    text, listed = f" {word[::-1]} ".replace(" ", "."), _unwanted()
    return any(text[a:b] in listed for b in range(len(text) + 1) for a in range(b - 1))
