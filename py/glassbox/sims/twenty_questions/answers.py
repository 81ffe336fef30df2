"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace

import numpy as np

from glassbox.kit import Play, Press, Run, Set, Table, number
from glassbox.ml import decision_tree as trees

from . import plots, words
from .sim import SIM

DEPTHS = (1, 2, 3, 5, 7, 10)


def answers() -> dict[str, object]:
    opening = Run.of(SIM)
    by_feature = opening.state, opening.send(Press("turn")).state
    full = opening.send(Play())
    by_depth = {depth: full.send(Set("max_depth", depth)).state for depth in DEPTHS}
    scores = {depth: state.grown.score for depth, state in by_depth.items()}
    best_depth = max(scores, key=lambda depth: scores[depth].test_accuracy or 0)
    grown, data = opening.state.grown, opening.settings.data
    root = grown.groups[""]
    dips = [trees.best_question(root.X, root.tally, trees.gini, [feature]) for feature in (0, 1)]
    xor = Run.of_level(SIM, 3)
    greedy, planned = (xor.send(*moves).state for moves in ([Play()], SIM.levels[2].solution))
    yes, no = trees.gini(np.array([[4, 0], [2, 4]]) / [[4], [6]])
    return {
        "opening": replace(
            plots.map_panel(replace(opening.state, cut=None)), title="The training rows"
        ),
        "dips": Table(
            "The best first question about each feature",
            ("Feature", "Best question", "Gini impurity left"),
            [
                (name, words.asking(grown, data, "", dip[1]), dip[0])
                for name, dip in zip(data.features, dips, strict=True)
                if dip
            ],
        ),
        "curves": [plots.impurity_panel(state) for state in by_feature],
        "depths": Table(
            "Trees of six depths",
            ("Maximum depth", "Leaves", "Training accuracy", "Test accuracy"),
            [
                (depth, s.leaves, number(s.train_accuracy, "%"), number(s.test_accuracy or 0, "%"))
                for depth, s in scores.items()
            ],
        ),
        "best_depth": best_depth,
        "best": scores[best_depth],
        "full": full.state.grown.score,
        "maps": [
            replace(
                plots.map_panel(replace(by_depth[depth], selected="", cut=None)),
                title=f"Maximum depth {depth}",
            )
            for depth in (best_depth, DEPTHS[-1])
        ],
        "accuracy": plots.accuracy_panel(full.state.grown),
        "greedy": greedy.grown.score,
        "planned": planned.grown.score,
        "worked": {
            "before": float(trees.gini(np.array([[0.6, 0.4]]))[0]),
            "yes": float(yes),
            "no": float(no),
            "after": float(0.4 * yes + 0.6 * no),
        },
    }
