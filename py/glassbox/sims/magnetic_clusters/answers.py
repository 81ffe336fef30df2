"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox.kit import Panel, Play, Press, Run, Set, Table

from . import rivals
from .model import Clustering
from .plots import elbow_panel, field_panel
from .sim import SIM

STARTS = 4


def _titled(state: Clustering, title: str) -> Panel:
    return replace(field_panel(state), title=title)


def answers() -> dict[str, object]:
    """One run, in the worksheet's order."""
    run = opening = Run.of(SIM)
    first = [(run := run.steps(1)).state for _ in range(5)]
    ends = [(run := run.send(Play())).state]
    ends += [(run := run.send(Press("redraw"), Play())).state for _ in range(STARTS - 1)]
    best, worst = (pick(ends, key=lambda state: state.inertia) for pick in (min, max))
    run = run.send(Set("attempt", 1), Set("dataset", "moons"), Set("k", 2), Play())
    moons = run.state
    run = run.send(Set("dataset", "penguins"), Set("k", 3), Play())
    scaled, raw = run.state, run.send(Set("standardize", False), Play()).state
    return {
        "opening": field_panel(opening.state),
        "trace": Table(
            "The first five steps",
            ("Step", "Stage", "Inertia"),
            [(s.step, "assign" if s.step % 2 else "move", s.inertia) for s in first],
        ),
        "starts": Table(
            "Four random starts",
            ("Start number", "Steps", "Final inertia", "One magnet in each clump?"),
            [
                (n + 1, s.step, s.inertia, "no" if rivals.verdict(s) == "stuck" else "yes")
                for n, s in enumerate(ends)
            ],
        ),
        "endings": [_titled(best, "The best ending"), _titled(worst, "A local optimum")],
        "best": best.inertia,
        "worst": worst.inertia,
        "elbow": elbow_panel(best),
        "lowest": rivals.elbow(opening.state.space),
        "moons": field_panel(moons),
        "moons_purity": moons.purity,
        "penguins": [_titled(scaled, "Standardized"), _titled(raw, "In millimetres and kilograms")],
        "scaled_purity": scaled.purity,
        "raw_purity": raw.purity,
    }
