"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox.kit import Panel, Play, Run, Set, Table, number
from glassbox.ml import ensemble

from . import plots
from .model import TEXT, Jury
from .sim import SIM


def _percents(*shares: float | None) -> list[str]:
    return [number(share or 0, "%") for share in shares]


def _map(state: Jury, title: str) -> Panel:
    return replace(plots.map_panel(state), title=title)


def answers() -> dict[str, object]:
    runs = {m: Run.of(SIM, method=m).send(Play()) for m in ("clones", "bagging", "forest")}
    ends = {method: run.state.score for method, run in runs.items()}
    forest = runs["forest"].state
    boosting = Run.of(SIM, method="adaboost")
    rounds = [boosting.steps(count).state for count in range(3)]
    unanimous = runs["forest"].send(Set("vote", "unanimous")).state.scores
    return {
        "methods": Table(
            "Three juries of 25, on the test rows",
            ("Training", "Average juror", "Best juror", "Jury"),
            [
                (
                    TEXT(f"settings.method.options.{method}"),
                    *_percents(end.mean_accuracy, end.best_accuracy, end.accuracy),
                )
                for method, end in ends.items()
            ],
        ),
        "ends": ends,
        "maps": [_map(runs["clones"].state, "25 clones"), _map(forest, "A forest of 25")],
        "by_size": plots.accuracy_panel(forest.scores, len(forest.scores), forest.settings.data),
        "first_round": _map(rounds[0], "After the first juror"),
        "rounds": Table(
            "The first three boosted jurors",
            ("Juror", "Error ε", "Say α", "Jury's test accuracy"),
            [
                (size, member.juror.error, member.say, *_percents(score.accuracy))
                for size, member, score in zip(
                    (1, 2, 3), rounds[2].members, rounds[2].scores, strict=True
                )
            ],
        ),
        "round_maps": [_map(rounds[1], "After the second"), _map(rounds[2], "After the third")],
        "boosted": boosting.send(Play()).state.score,
        "doubt": Table(
            "A unanimous forest",
            ("Jurors", "Cases decided", "Right if decided"),
            [
                (s.jurors, *_percents(s.decided, s.decided_accuracy))
                for s in (unanimous[2], unanimous[9], unanimous[24])
            ],
        ),
        "independent": 0.8**3 + 3 * 0.8**2 * 0.2,
        "share": float(ensemble.support(np.array([[1], [0], [0]]), np.array([0.9, 0.3, 0.4]))[0]),
    }
