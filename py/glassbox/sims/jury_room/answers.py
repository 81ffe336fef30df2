"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import ensemble

from . import plots
from .model import TEXT
from .sim import SIM


def answers() -> dict[str, object]:
    runs = {m: kit.Run.of(SIM, method=m).send(kit.Play()) for m in ("clones", "bagging", "forest")}
    ends = {method: run.state.score for method, run in runs.items()}
    methods = []
    for method, end in ends.items():
        shares = (kit.number(s, "%") for s in (end.mean_accuracy, end.best_accuracy, end.accuracy))
        methods.append((TEXT(f"settings.method.options.{method}"), *shares))
    boosting = kit.Run.of(SIM, method="adaboost")
    figures = runs | {
        name: boosting.steps(n) for n, name in enumerate(("first", "second", "third"))
    }
    maps = {
        name: replace(plots.map_panel(figures[name].state), title=TEXT(f"figures.{name}"))
        for name in TEXT.find("figures")
    }
    three = figures["third"].state.jury
    rounds = [
        (score.jurors, member.juror.error, member.say, kit.number(score.accuracy, "%"))
        for member, score in zip(three.members, three.scores, strict=True)
    ]
    unanimous = runs["forest"].send(kit.Set("vote", "unanimous")).state.jury.scores
    doubt = [
        (s.jurors, kit.number(s.decided, "%"), kit.number(s.decided_accuracy or 0, "%"))
        for s in (unanimous[2], unanimous[9], unanimous[24])
    ]
    return {
        "methods": TEXT.table("methods", methods),
        "ends": ends,
        "maps": [maps["clones"], maps["forest"]],
        "by_size": plots.accuracy_panel(runs["forest"].state.jury),
        "first_round": maps["first"],
        "rounds": TEXT.table("rounds", rounds),
        "round_maps": [maps["second"], maps["third"]],
        "boosted": boosting.send(kit.Play()).state.score,
        "doubt": TEXT.table("doubt", doubt),
        "independent": 0.8**3 + 3 * 0.8**2 * 0.2,
        "share": float(ensemble.support(np.array([[1], [0], [0]]), np.array([0.9, 0.3, 0.4]))[0]),
    }
