"""Colours, type styles and terms in a sentence. site/shell/rich-text.ts is the other end.

Tags are recognised in a catalogue alone, before anything is filled in, and become private-use
characters. So a rich sentence is still a plain `str`, and a user's column name is never markup.
"""

import re

OPEN, BODY, CLOSE = "\ue000", "\ue001", "\ue002"
_TAGS = "b|i|sub|sup|good|blue|orange|green|pink|purple|gold|grey"


def tint(tag: str, words: str) -> str:
    """Words in a colour (or "b" for bold) that is only known at run time."""
    return f"{OPEN}{tag}{BODY}{words}{CLOSE}"


def plain(rich: str) -> str:
    """A sentence without its colours and terms."""
    return re.sub(f"{OPEN}[^{BODY}]*{BODY}|{CLOSE}", "", rich)


def praises(rich: str) -> bool:
    """Whether a sentence calls a model good, which its author marks with <good>."""
    return f"{OPEN}good{BODY}" in rich


def marked_up(sentence: str) -> str:
    sentence = re.sub(f"<({_TAGS})>", rf"{OPEN}\1{BODY}", sentence.strip())
    sentence = re.sub(f"</({_TAGS})>", CLOSE, sentence)
    return re.sub(
        r"\[\[([^]|]+)(?:\|([^]]+))?]]", lambda m: tint(f"term:{m[1]}", m[2] or m[1]), sentence
    )
