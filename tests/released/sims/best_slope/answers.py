from glassbox.kit import Play, Run, Table

from .sim import SIM


def answers():
    ends = {rate: Run.of(SIM, learning_rate=rate).send(Play()) for rate in (0.2, 0.5, 1.0)}
    rows = [(rate, run.scene.readouts["steps"]) for rate, run in ends.items()]
    return {
        "first": Run.of(SIM).steps(1).scene.readouts,
        "rates": Table("Steps to settle", ("Rate", "Steps"), rows),
        "fit": ends[1.0].scene.main[0],
    }
