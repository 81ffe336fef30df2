"""The words of the pages, from text.toml."""

import re

from markupsafe import Markup, escape

from glassbox.words.catalogue import Catalogue
from glassbox.words.lists import listed

TEXT = Catalogue(__file__)
_SLOT = "\ue011"


def html(path: str, /, *, href: str = "", **facts: object) -> Markup:
    """A sentence for a template. It may have <em>, <code>, and an <a> that leads to `href`.

    A fact stays text, unless it is Markup already. Nor can a catalogue add HTML of its own.
    """
    slots = {name: f"{_SLOT}{name}{_SLOT}" for name in facts if isinstance(facts[name], str)}
    text = str(escape(TEXT(path, **{**facts, **slots})))
    text = re.sub("&lt;(/?(?:em|code)|/a)&gt;", r"<\1>", text)
    text = text.replace("&lt;a&gt;", f'<a href="{escape(href)}">')
    return Markup(re.sub(f"{_SLOT}(\\w+){_SLOT}", lambda slot: escape(facts[slot[1]]), text))


def html_list(items: list[Markup]) -> Markup:
    return Markup(listed(escape(item) for item in items))
