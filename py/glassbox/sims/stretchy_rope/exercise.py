"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import elastic_line as line


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    pulls, x = random.normal(0, 3, (2, size + 1)).round(size // 2)
    return pulls, x, round(random.normal(0, 3), 1)


EXERCISE = kit.Exercise(
    line.forces,
    cases=(
        (np.array([-1.0, 3.0]), np.array([1.0, 3.0]), 2.0),
        (np.array([2.0, -1.0, 4.0]), np.array([0.0, 3.0, 6.0]), 1.0),
    ),
    mistakes=(
        ("(x - pivot)", "(pivot - x)"),
        ("(x - pivot)", "x"),
        ("np.sum(pulls)", "np.sum(np.abs(pulls))"),
        ("np.sum(pulls)", "np.mean(pulls)"),
    ),
    random_case=_random_case,
    equivalents=(("pulls * (", "pulls @ ("),),
)
