"""A sim's settings as the embed builder and metadata.json describe them."""

from collections.abc import Iterable, Iterator
from typing import Any

from glassbox.engine.frame import Input, inputs_of
from glassbox.kit.sim import Sim
from glassbox.kit.specs import Choice, Toggle, written
from glassbox.words.markup import plain

HEIGHT = 640
Chosen = dict[str, str]


def _inputs(sim: Sim[Any], chosen: Chosen) -> dict[str, Input]:
    settings = sim.form.read_link(chosen, notes=[])
    return {entry.name: entry for entry in inputs_of(settings, sim.text)}


def _as_if_alone(
    sim: Sim[Any], menu: str, value: str, before: dict[str, Input]
) -> dict[str, Input]:
    """What the builder would show, if it knew only what this choice does by itself."""
    opening, alone = _inputs(sim, {}), _inputs(sim, {menu: value})
    names = (name for name in sim.form.specs if before.get(name) == opening.get(name))
    controls = before | {name: alone.get(name) for name in names}
    return {name: entry for name, entry in controls.items() if entry}


def _changes(
    sim: Sim[Any], chosen: Chosen, before: dict[str, Input], menus: Iterable[str]
) -> Iterator[tuple[Chosen, dict[str, Input | None]]]:
    """How each choice in these menus alters the other controls, and so on for those it alters."""
    for menu in (name for name in menus if name in before and name not in chosen):
        spec, entry = sim.form.specs[menu], before[menu]
        if not isinstance(spec, Choice | Toggle):
            continue
        for value in [key for key, _ in entry.options] or ["true", "false"]:
            if value == written(entry.value):
                continue
            choice = {**chosen, menu: value}
            after = _inputs(sim, choice)
            known = _as_if_alone(sim, menu, value, before) if chosen else before
            altered = {
                name: after.get(name)
                for name in sim.form.specs
                if name != menu and after.get(name) != known.get(name)
            }
            if altered:
                yield choice, altered
                # The data set decides which of the controls that came into view are of use.
                yield from _changes(sim, choice, after, dict.fromkeys([*altered, "dataset"]))


def all_controls(sim: Sim[Any]) -> list[Input]:
    """The opening controls, and then those that only some choice brings into view."""
    opening = _inputs(sim, {})
    controls = dict(opening)
    for _, altered in _changes(sim, {}, opening, opening):
        controls |= {name: new for name, new in altered.items() if new and name not in controls}
    return list(controls.values())


def builder_settings(sim: Sim[Any]) -> dict[str, object]:
    """The `Settings` of site/pages/embed/settings.ts."""
    opening = _inputs(sim, {})
    # The builder applies them in order, so a pair of choices overrides either one alone.
    changes = sorted(_changes(sim, {}, opening, opening), key=lambda change: len(change[0]))
    return {
        "order": list(sim.form.specs),
        "fields": {name: _field(entry) for name, entry in opening.items()},
        "changes": [
            {"when": choice, "fields": {name: new and _field(new) for name, new in altered.items()}}
            for choice, altered in changes
        ],
    }


def _field(entry: Input) -> dict[str, object]:
    return {
        "widget": entry.widget,
        "label": plain(entry.label),
        "value": written(entry.value),
        "low": entry.low,
        "high": entry.high,
        "step": entry.step,
        "options": [(value, plain(label)) for value, label in entry.options],
    }
