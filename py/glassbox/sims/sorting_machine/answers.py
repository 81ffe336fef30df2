"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from collections.abc import Mapping

from glassbox import kit

from .cards_view import sorted_cards
from .cases import TEXT
from .loop import BINS
from .model import Sorting
from .sim import SIM
from .threshold_view import written

THRESHOLDS = (0.3, 0.5, 0.7)
RARE = 0.05
SHARES = ("accuracy", "precision", "recall")


def _table(name: str, runs: Mapping[float, kit.Run[Sorting]]) -> kit.Table:
    rows: list[list[float | str]] = []
    for cut, run in runs.items():
        shares = [written(run.state.now.measures[share]) for share in SHARES]
        rows.append([kit.number(cut, "g"), *run.state.now.counts.values(), *shares])
    return TEXT.given(title=TEXT(f"answers.{name}")).table("thresholds", rows)


def answers() -> dict[str, object]:
    opening = kit.Run.of(SIM)
    done = opening.send(*(kit.Press(BINS[home]) for home in opening.state.now.homes))
    cards = sorted_cards(done.state)
    even = done.send(kit.Set("view", "threshold"))
    rare = even.send(kit.Set("threshold", THRESHOLDS[-1]), kit.Set("balance", RARE))
    by_threshold = {cut: even.send(kit.Set("threshold", cut)) for cut in THRESHOLDS}
    when_rare = {cut: rare.send(kit.Set("threshold", cut)) for cut in (0.5, 1)}
    return {
        "cards": kit.Table(
            TEXT("answers.deal"), cards.columns[:4], [row[:4] for row in cards.rows]
        ),
        "deal": done.scene.readouts,
        "scores": even.scene.main[0],
        "roc": even.scene.chart,
        "thresholds": _table("thresholds", by_threshold),
        "rare": _table("rare", when_rare),
        "working": when_rare[0.5].scene.readouts,
        "idle": when_rare[1].scene.readouts,
    }
