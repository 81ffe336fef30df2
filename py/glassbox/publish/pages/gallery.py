"""Lays out the map of the course: each sim stands to the right of those that it builds on."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from glassbox.publish.pages.about import About, Course

MOST_ROWS = 4
"""Sims that would make a column taller than this move on to the next."""


@dataclass(eq=False)
class Stop:
    """A sim, or a bend that keeps a road clear of the sims that it passes."""

    column: int
    about: About | None = None
    sources: list["Stop"] = field(default_factory=list)
    row: float = 0


@dataclass(frozen=True)
class Road:
    start: str
    end: str
    path: str
    """SVG path data, in columns and rows."""


@dataclass(frozen=True)
class CourseMap:
    columns: int
    rows: int
    stops: list[Stop]
    roads: list[Road]


def map_of(course: Course) -> CourseMap:
    stops: dict[str, Stop] = {}
    behind: dict[str, set[str]] = {}
    routes: list[tuple[str, str, list[Stop]]] = []
    bends: dict[tuple[str, int], Stop] = {}
    for about in course.sims:
        # Only what comes earlier counts, so that sims which name each other make no loop.
        needs = [other.slug for other in course.before(about) if other.slug in stops]
        implied = set[str]().union(*(behind[slug] for slug in needs))
        behind[about.slug] = implied | set(needs)
        column = max((stops[slug].column + 1 for slug in needs), default=0)
        while sum(stop.column == column for stop in stops.values()) >= MOST_ROWS:
            column += 1
        stop = stops[about.slug] = Stop(column, about)
        for slug in (slug for slug in needs if slug not in implied):
            passed = range(stops[slug].column + 1, column)
            route = [stops[slug], *(bends.setdefault((slug, c), Stop(c)) for c in passed), stop]
            for source, target in pairwise(route):
                target.sources.append(source)
            routes.append((slug, about.slug, route))

    everything = [*stops.values(), *bends.values()]
    count = max((stop.column + 1 for stop in everything), default=0)
    columns = [[stop for stop in everything if stop.column == index] for index in range(count)]
    rows = max(map(len, columns), default=0)
    for members in columns:
        # Standing level with what leads to them keeps most roads from crossing.
        members.sort(key=lambda stop: fmean([source.row for source in stop.sources] or [rows]))
        for index, stop in enumerate(members):
            stop.row = index + (rows - len(members)) / 2
    roads = [Road(start, end, _path(route)) for start, end, route in routes]
    return CourseMap(count, rows, list(stops.values()), roads)


def _path(route: list[Stop]) -> str:
    curves = (
        f"C{b.column},{a.row} {b.column},{b.row} {b.column + 0.5},{b.row}"
        for a, b in pairwise(route)
    )
    return f"M{route[0].column + 0.5},{route[0].row} {' '.join(curves)}"
