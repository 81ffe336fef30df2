"""The sentences about data that learners read, and how a user's own words go into them."""

from collections.abc import Iterable, Sequence
from functools import reduce

from glassbox.words.catalogue import Catalogue

TEXT = Catalogue(__file__)
LONGEST_QUOTE = 40
LONGEST_LIST = 8


def shorten(text: str) -> str:
    """A user's name or cell, cut to a length that fits in a sentence."""
    return text if len(text) <= LONGEST_QUOTE else TEXT("marks.cut", text=text[: LONGEST_QUOTE - 1])


def listed(items: Sequence[str] | Sequence[int]) -> str:
    """The first few of some names, each in quotation marks, or of some row numbers."""
    shown = [
        TEXT("marks.quoted", text=shorten(item)) if isinstance(item, str) else str(item)
        for item in items[:LONGEST_LIST]
    ]
    text = _joined("marks.list", shown)
    return TEXT("marks.longer_list", list=text) if len(items) > LONGEST_LIST else text


def paragraph(sentences: Iterable[str]) -> str:
    return _joined("marks.sentences", [sentence for sentence in sentences if sentence])


def _joined(pattern: str, parts: Sequence[str]) -> str:
    return reduce(lambda a, b: TEXT(pattern, first=a, next=b), parts) if parts else ""
