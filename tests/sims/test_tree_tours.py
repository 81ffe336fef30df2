"""What the tours of 20 Questions and the Jury Room say of their penguins is true."""

import numpy as np
from touring import solved_beats

from glassbox import kit
from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import MARKER
from glassbox.sims.jury_room import tour as jury_tour
from glassbox.sims.jury_room.sim import SIM as JURY
from glassbox.sims.twenty_questions import tour as tree_tour
from glassbox.sims.twenty_questions.model import route
from glassbox.sims.twenty_questions.sim import SIM as TREE
from glassbox.words.markup import plain


def scene_of(touring):
    return tour_frame(touring, touring.run.settings).scene


def test_two_questions_name_the_starred_penguin():
    beats = solved_beats(TREE)
    state = beats["tree"].run.state
    grown, data = state.grown, state.settings.data
    assert [beats[name].answer for name in ("penguins", "impurity")] == ["chinstrap", "lowest"]
    assert {path: asked.feature for path, asked in grown.questions.items()} == {"": 0, "y": 1}
    named = {path: data.classes[grown.groups[path].label] for path in grown.leaves}
    assert named == {"yy": "Adélie", "yn": "Chinstrap", "n": "Gentoo"}
    assert route(state) == "yn"
    flipper, bill = data.X_test[tree_tour.MYSTERY]
    assert flipper < data.X[data.y == 0, 0].max() and bill > data.X[data.y == 0, 1].max()
    assert flipper < data.X[data.y == 2, 0].min() and bill < data.X[data.y == 2, 1].max()


def test_a_wrong_height_strands_more_of_the_species_that_the_reply_names():
    second = solved_beats(TREE)["second"]
    left, best, within = (
        second.run.state.grown.groups["y"],
        second.answer[1],
        second.beat.guess.within,
    )
    adelie, chinstrap = (left.X[left.tally[:, label] == 1, 1] for label in (0, 1))
    assert np.sum(adelie > best - within) > np.sum(adelie > best)
    assert np.sum(chinstrap <= best + within) > np.sum(chinstrap <= best)


def test_any_cut_near_the_gentoos_will_do():
    touring = solved_beats(TREE)["cut"].entry
    done = [x for x in range(170, 235) if touring.send(kit.Drag("cut", 0, x, 46)).is_done]
    assert done == list(range(200, 212))


def test_a_cut_that_misses_is_sent_the_right_way():
    touring = solved_beats(TREE)["cut"].entry
    data = touring.run.settings.data
    short, past = (
        plain(scene_of(touring.send(kit.Drag("cut", 0, x, 46))).status) for x in (195, 213)
    )
    assert f"{np.sum(data.X[data.y != 2, 0] > 195)} penguins of other species" in short
    assert f"Too far: {np.sum(data.X[data.y == 2, 0] <= 213)} Gentoo" in past


def test_a_flat_cut_follows_the_marker_across_the_left_side():
    touring = solved_beats(TREE)["second"].entry.send(kit.Drag(MARKER, 0, 175, 50))
    marks = scene_of(touring).main[0].marks
    (cut,) = (m for m in marks if isinstance(m, kit.Segments) and m.dash == "dashed")
    assert (cut.y0, cut.y1, cut.x1) == (50, 50, touring.run.state.grown.questions[""].threshold)


def test_the_full_tree_gets_every_dot_right_and_more_new_penguins_wrong():
    more = solved_beats(TREE)["more"]
    assert more.run.state.grown.score.train_accuracy == 1
    assert more.answer == "more"


def test_one_tree_and_its_clones_mistake_the_starred_penguin():
    beats, star = solved_beats(JURY), jury_tour.MYSTERY
    assert [beats[name].answer for name in ("penguins", "tree", "clones")] == [
        "male",
        "worse",
        "same",
    ]
    jury = beats["clones"].run.state.jury
    assert star >= jury.n and len(jury.votes) == jury_tour.SEATS
    assert (jury.votes == jury.votes[0]).all() and jury.votes[0, star] == 0
    X, y = jury.X[: jury.n], jury.y[: jury.n]
    nearest = np.argsort((((X - jury.X[star]) / X.std(axis=0)) ** 2).sum(axis=1))[:9]
    assert y[nearest].mean() > 0.5
    as_heavy = np.abs(X[:, 0] - jury.X[star, 0]) < 0.2
    assert X[as_heavy & (y == 0), 1].mean() < X[as_heavy & (y == 1), 1].mean()


def test_jurors_that_differ_outvote_the_mistake_and_beat_their_best():
    state = solved_beats(JURY)["outvoted"].run.state
    jury, score = state.jury, state.score
    assert len({member.map.tobytes() for member in jury.seated}) == jury_tour.SEATS
    assert 0.5 < jury.votes[:, jury_tour.MYSTERY].mean() < 1
    assert score.mean_accuracy < score.best_accuracy < score.accuracy < 1
    assert score.accuracy > solved_beats(JURY)["tree"].run.state.score.accuracy


def test_picking_a_juror_that_is_right_is_answered():
    touring = solved_beats(JURY)["outvoted"].entry
    for juror, vote in enumerate(touring.run.state.jury.votes[:, jury_tour.MYSTERY]):
        said = plain(scene_of(touring.send(kit.Pick("jurors", juror))).status)
        assert said.startswith(f"Juror {juror + 1} {'says ▲ male' if vote else 'is wrong'}")
