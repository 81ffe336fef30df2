"""The Jinja templates in site/templates/."""

import json
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glassbox.publish.pages.text import TEXT, html, html_list
from glassbox.publish.palette import palette
from glassbox.publish.toolchain import SITE
from glassbox.publish.translating import notices
from glassbox.words.language import language


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(SITE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    oldest_browsers = json.loads((SITE / "browsers.json").read_bytes())
    environment.globals.update(palette=palette, oldest_browsers=oldest_browsers)
    environment.globals.update(language=language(), t=html, entry=TEXT.find, listed=html_list)
    environment.globals.update(of_languages=notices.TEXT, untranslated=notices.untranslated)
    return environment


def render(template: str, /, **values: object) -> str:
    return templates().get_template(template).render(values)
