"""A drag on the sim's own data, and then on a large table of the learner's."""

from itertools import islice
from typing import Any

from playwright.sync_api import Page

from glassbox.dev.bench.in_worker import run_on, simulated_table
from glassbox.dev.bench.report import Samples
from glassbox.dev.bench.visitor import Visitor
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim
from glassbox.openbox.reader.files import read_table

LARGE_TABLE = 2000
STEPS_FIRST = 3


def _movable(run: Run[Any]) -> list[str]:
    """Selectors of what can be held. With none, the probe holds a slider."""
    panels = run.scene_with().main
    crowds = [crowd for panel in panels for crowd in panel.crowds]
    items = [f'[data-crowd="{crowd.id}"]' for crowd in crowds if crowd.drag in ("x", "y", "xy")]
    return items + [f'[data-panel="{panel.id}"] [data-pen]' for panel in panels if panel.pen]


def load_table(page: Page, table: bytes) -> None:
    """As a learner does, by the Data view."""
    page.locator("[data-tool=data]").click()
    view = page.locator("[data-view=data]")
    view.locator("[type=file]").set_input_files(
        {"name": "rows.csv", "mimeType": "text/csv", "buffer": table}
    )
    view.locator(".outcome .good").wait_for()
    page.locator("#drawer > header > button").last.click()
    view.wait_for(state="hidden")


def _drag(visitor: Visitor, run: Run[Any], seconds: float) -> Any:
    """A few steps in, since a model that has begun to learn may have to follow each move."""
    stepped = list(islice(run.playing(), STEPS_FIRST))
    return visitor.probe("drag", seconds, len(stepped), *_movable([run, *stepped][-1])[:1])


def measure_drags(visitor: Visitor, sim: Sim[Any], samples: Samples, seconds: float) -> None:
    if dragged := _drag(visitor, Run.of(sim), seconds):
        samples.add(drag_rate=dragged["rate"])
        samples.values["drag_delay"] += dragged["delays"]
    if not sim.rows:
        return
    table = simulated_table(sim, LARGE_TABLE)
    load_table(visitor.page, table)
    if dragged := _drag(visitor, run_on(sim, read_table(table, "rows.csv")), seconds):
        samples.values["large_drag_delay"] += dragged["delays"]
