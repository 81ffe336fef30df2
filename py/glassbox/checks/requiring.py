"""What the checks have in common."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from glassbox.engine.frame import frame_of
from glassbox.engine.wire import encoded
from glassbox.kit.marks import spread
from glassbox.kit.run import Run
from glassbox.kit.scene import Scene
from glassbox.kit.settings import Settings
from glassbox.kit.sim import ENDINGS, UNDER_WAY, Sim
from glassbox.kit.tokens import MOST_TOKENS, Tokens
from glassbox.kit.typed import TextBox
from glassbox.words.markup import BODY, CLOSE, OPEN

UNREADABLE = re.compile(r"\b(nan|NaN|inf|None)\b|np\.float|</\w+>|\[\[")
QUOTED = re.compile(r"\.(tokens\.text|categories)\.")
"""Where a scene shows words of the data, which may be any."""


class ContractError(AssertionError):
    pass


class NotApplicableError(Exception):
    """A check found nothing to check in this sim, which is not the same as passing."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ContractError(complaint)


def only_if(applies: object, reason: str) -> None:
    if not applies:
        raise NotApplicableError(reason)


def leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Settings):
        value = (value.values, value.loaded, value.edits, value.typed)
    if hasattr(value, "__dataclass_fields__"):
        value = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping | tuple | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from leaves(item, f"{path}.{key}")
    else:
        yield path, value


def require_readable(scene: Scene, sim: Sim[Any], after: object) -> None:
    for path, leaf in leaves(scene, "scene"):
        where = f"{path} after {after}"
        if isinstance(leaf, float | np.ndarray | np.floating):
            require(np.isfinite(leaf).all(), f"{where} is not finite")
        elif isinstance(leaf, str) and not QUOTED.search(path):
            require(not UNREADABLE.search(leaf), f"{where} reads: {leaf}")
            require(leaf.count(OPEN) == leaf.count(CLOSE), f"{where} has an unclosed tag")
            for term in re.findall(f"{OPEN}term:([^{BODY}]*)", leaf):
                require(sim.text.find(f"terms.{term}"), f"{where}: no definition of '{term}'")
    for panel in scene.panels:
        for axis in (panel.x, panel.y):
            in_order = (0 if axis.log else -math.inf) < axis.low < axis.high
            require(in_order, f"Panel '{panel.id}' has {axis} after {after}")
        if panel.tokens:
            _require_tokens(panel.tokens, f"in panel '{panel.id}' after {after}")


def require_showable(run: Run[Any], after: object) -> None:
    """Nothing in the scene is undefined, unreadable or undeclared."""
    sim, scene = run.sim, run.scene
    require_readable(scene, sim, after)
    for box in (control for control in scene.controls if isinstance(control, TextBox)):
        require(box in sim.boxes, f"The text box '{box.name}' is not in the sim's boxes")
        fits = len(run.settings.text(box.name)) <= box.limit
        require(fits, f"The text box '{box.name}' is over its limit after {after}")
    styles = {readout.name: readout.style for readout in sim.readouts}
    require(scene.readouts.keys() <= styles.keys(), f"Undeclared readouts after {after}")
    for name, value in scene.readouts.items():
        fits = value is None or isinstance(value, str) == (styles[name] == "words")
        require(fits, f'Readout {name} is {value!r}. Words, and only words, need style="words".')
    status = run.state.status
    require(status in (*UNDER_WAY, *ENDINGS, *sim.statuses), f"Undeclared status '{status}'")
    require(scene.status and scene.hint, f"No status sentence or no hint after {after}")
    known = not scene.function or any(hasattr(m, scene.function) for m in sim.algorithms)
    require(known, f"No algorithm has a function '{scene.function}'")
    encoded(frame_of(run, run.settings, edited_code=False))


def _require_tokens(tokens: Tokens, where: str) -> None:
    count, links = len(tokens.text), tokens.links
    require(count <= MOST_TOKENS, f"{count} tokens {where}, and the most is {MOST_TOKENS}")
    require(len(tokens.notes) in (0, count), f"Not one note for each token {where}")
    for numbers in (tokens.strength, *tokens.columns.values(), getattr(tokens.color, "levels", 0)):
        require(np.size(numbers) in (1, count), f"Not one number for each token {where}")
    chosen = () if tokens.selected is None else tokens.selected
    for indices in (
        chosen,
        tokens.underlined,
        *(spread(links.source, links.target) if links else ()),
    ):
        require(np.isin(indices, range(count)).all(), f"An index that no token has {where}")


def entries(sim: Sim[Any]) -> list[Run[Any]]:
    return [Run.of(sim), *(Run.of_level(sim, n + 1) for n in range(len(sim.levels)))]
