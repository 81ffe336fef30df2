"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

from glassbox import kit

from . import rivals
from .model import Clustering
from .plots import elbow_panel, field_panel
from .sim import SIM
from .space import TEXT

STARTS = 4


def _titled(state: Clustering, title: str) -> kit.Panel:
    return replace(field_panel(state), title=TEXT(f"answers.{title}"))


def answers() -> dict[str, object]:
    """One run, in the worksheet's order."""
    run = opening = kit.Run.of(SIM)
    first = [(run := run.steps(1)).state.now for _ in range(5)]
    ends = [(run := run.send(kit.Play())).state]
    ends += [(run := run.send(kit.Press("redraw"), kit.Play())).state for _ in range(STARTS - 1)]
    best, worst = (pick(ends, key=lambda state: state.now.inertia) for pick in (min, max))
    run = run.send(kit.Set("attempt", 1), kit.Set("dataset", "moons"), kit.Set("k", 2), kit.Play())
    moons = run.state
    run = run.send(kit.Set("dataset", "penguins"), kit.Set("k", 3), kit.Play())
    scaled, raw = run.state, run.send(kit.Set("standardize", False), kit.Play()).state
    trace = [(s.step, TEXT("plot.assign" if s.step % 2 else "plot.move"), s.inertia) for s in first]
    starts = [
        (n, end.now.step, end.now.inertia, TEXT(f"answers.one_each.{rivals.verdict(end)}"))
        for n, end in enumerate(ends, start=1)
    ]
    return {
        "opening": field_panel(opening.state),
        "trace": TEXT.table("trace", trace),
        "starts": TEXT.table("starts", starts),
        "endings": [_titled(best, "best"), _titled(worst, "worst")],
        "best": best.now.inertia,
        "worst": worst.now.inertia,
        "elbow": elbow_panel(best),
        "lowest": rivals.elbow(opening.state.space),
        "moons": field_panel(moons),
        "moons_purity": moons.readouts["purity"],
        "penguins": [_titled(scaled, "scaled"), _titled(raw, "raw")],
        "scaled_purity": scaled.readouts["purity"],
        "raw_purity": raw.readouts["purity"],
    }
