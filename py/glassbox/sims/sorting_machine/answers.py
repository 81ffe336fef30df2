"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from glassbox.kit import Press, Run, Set, Table, number

from .cards_view import sorted_cards
from .cases import BINS
from .model import Sorting
from .sim import SIM

THRESHOLDS = (0.3, 0.5, 0.7)
RARE = 0.05
SHARES = ("accuracy", "precision", "recall")


def _table(title: str, first: str, runs: dict[str, Run[Sorting]]) -> Table:
    def cell(name: str, value: float | None) -> float | str:
        return "undefined" if value is None else number(value, "%") if name in SHARES else value

    names = (*BINS, *SHARES)
    rows = [
        (label, *(cell(name, run.scene.readouts[name]) for name in names))
        for label, run in runs.items()
    ]
    return Table(title, (first, *map(str.upper, BINS), *map(str.title, SHARES)), rows)


def answers() -> dict[str, object]:
    opening = Run.of(SIM)
    done = opening.send(*(Press(BINS[home]) for home in opening.state.homes))
    cards = sorted_cards(done.state)
    even = done.send(Set("view", "threshold"))
    rare = even.send(Set("threshold", THRESHOLDS[-1]), Set("balance", RARE))
    by_threshold = {str(cut): even.send(Set("threshold", cut)) for cut in THRESHOLDS}
    when_rare = {str(cut): rare.send(Set("threshold", cut)) for cut in (0.5, 1)}
    return {
        "cards": Table("The first deal", cards.columns[:4], [row[:4] for row in cards.rows]),
        "deal": done.scene.readouts,
        "scores": even.scene.main[0],
        "roc": even.scene.chart,
        "thresholds": _table("Three thresholds", "Threshold", by_threshold),
        "rare": _table("Five spam messages in a hundred", "Threshold", when_rare),
        "working": when_rare["0.5"].scene.readouts,
        "idle": when_rare["1"].scene.readouts,
    }
