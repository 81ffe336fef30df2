"""Lists of words or numbers, as the language joins them."""

from collections.abc import Iterable
from typing import Literal

from glassbox.words.language import language
from glassbox.words.numbers import number


def listed(
    items: Iterable[str | float], joiner: Literal["and", "or", ""] = "and", style: str = ""
) -> str:
    """ "a, b and c", "a, b or c" or, with no joiner, "a, b, c". `style` is that of `number`."""
    given = list(items)
    words = [item if isinstance(item, str) else number(_python(item), style) for item in given]
    patterns = language().lists[joiner or "and"]
    if not joiner:
        patterns = dict.fromkeys(patterns, patterns["middle"])
    if language().decimal == "," and any(word[-1:].isdigit() for word in words):
        # "1,5, 2,5" is hard to read.
        patterns = {place: pattern.replace(",", ";") for place, pattern in patterns.items()}
    if len(words) < 3:
        return patterns["2"].format(*words) if len(words) == 2 else "".join(words)
    joined = patterns["end"].format(*words[-2:])
    for word in reversed(words[1:-2]):
        joined = patterns["middle"].format(word, joined)
    return patterns["start"].format(words[0], joined)


def _python(value: float) -> float:
    """numpy's integers are no `int`, and would be given decimals."""
    return value.item() if hasattr(value, "item") else value
