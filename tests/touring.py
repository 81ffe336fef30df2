"""Ways through a tour, by its solutions."""

from glassbox.engine.touring import Move, Touring


def solved(touring):
    return touring.send(Move("show"), Move("finish"))


def at(sim, name):
    """That beat, as it begins."""
    touring = Touring.open(sim)
    while touring.beat.name != name:
        touring = solved(touring).send(Move("next"))
    return touring


def solved_beats(sim):
    """Each beat by name, as its solution leaves it."""
    touring, beats = Touring.open(sim), {}
    for beat in sim.tour.beats:
        beats[beat.name] = solved(touring)
        touring = beats[beat.name].send(Move("next"))
    return beats
