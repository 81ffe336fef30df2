from collections import namedtuple
from dataclasses import dataclass, replace

from glassbox import kit

from . import algorithm

TEXT = kit.Text(__file__)
STEPS, GOAL = 20, 0.9
Scores = namedtuple("Scores", ["train", "test"])


@dataclass(frozen=True, kw_only=True, eq=False)
class Model(kit.State):
    training: kit.Loop[kit.Array]
    history: kit.History[Scores]


def scores(centres: kit.Array, data: kit.Dataset) -> Scores:
    right = algorithm.predict(centres, data.X, data.X_all) == data.y_all
    train, test = right[: len(data.y)], right[len(data.y) :]
    return Scores(train.mean(), test.mean() if len(test) else None)


def start(settings: kit.Settings) -> Model:
    training = kit.Loop.of(algorithm.start, settings.data.X, classes=len(settings.data.classes))
    history = kit.History.of(scores(training.now, settings.data))
    return Model(settings=settings, training=training, history=history)


def update(state: Model, event: kit.Event) -> Model:
    if not isinstance(event, kit.Step):
        return state
    training = state.training.then(algorithm.step, state.settings.data.X, state.settings.data.y)
    history = state.history.then(scores(training.now, state.settings.data))
    status = "finished" if history.step == STEPS else "running"
    return replace(state, training=training, history=history, status=status)


def view(state: Model) -> kit.Scene:
    data, centres, history = state.settings.data, state.training.now, state.history
    words, plane = TEXT.given(history.now, step=history.step), kit.Plane.of(data, 96)
    regions = plane.regions(algorithm.predict(centres, data.X, plane.points))
    stars = kit.Dots(*centres.T, color="ink", shape="star", size=9, name=words("panels.map.star"))
    curves = kit.curves(history.steps, history.column("train"), history.column("test"))
    steps = kit.Axis(0, STEPS, words("panels.scores.x"), ticks="whole")
    verdict = kit.baseline.against_guessing(data, algorithm.predict(centres, data.X, data.X_test))
    return kit.Scene(
        main=[words.panel("map", *plane.axes, regions, plane.rows(), stars)],
        chart=words.panel("scores", steps, kit.share_axis(0), curves),
        readouts=history.now._asdict(),
        **words.moment(verdict if state.status == "finished" else state.status, state.status),
    )


PENGUINS = kit.Tabled(kit.penguins, ("flipper_length_mm", "bill_depth_mm"), "species")
CHOOSE = kit.Level[Model](
    "choose",
    won=lambda state: state.status == "finished" and state.history.now.test >= GOAL,
    solution=[kit.Set("features", "bill_length_mm, bill_depth_mm"), kit.Play()],
    open=("features",),
    goes_on=True,
    facts={"goal": GOAL},
)
SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(),
    rows=kit.Rows(kit.Needs("classes", features=(2, 2), classes=(2, 10)), {"penguins": PENGUINS}),
    readouts=(kit.Readout("train", style="%"), kit.Readout("test", color=kit.TEST, style="%")),
    units=("step",),
    levels=(CHOOSE,),
    algorithms=(algorithm,),
    export=lambda state: {"centres": state.training},
)
