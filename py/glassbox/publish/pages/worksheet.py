"""What a lesson's questions need on paper."""

import re

from markupsafe import Markup

ROOM = '<div class="room"></div>'


def with_room_to_write(html: Markup) -> Markup:
    """Ends each task under a subheading with ruled lines. Numbered questions get theirs by CSS."""
    introduction, *tasks = re.split("(?=<h3>)", html)
    if not tasks:
        introduction, tasks = "", [introduction]
    ruled = (task if task.rstrip().endswith("</ol>") else task + ROOM for task in tasks)
    return Markup(introduction + "".join(ruled))
