"""The part of the picture that `assign` gives to each magnet."""

from collections.abc import Sequence

import numpy as np

from glassbox import kit
from glassbox.ml import k_means

from .space import Space

Point = tuple[float, float]


@kit.cached
def regions(space: Space, magnets: kit.Array) -> list[kit.Mark]:
    """Exact polygons, unless edited code measures otherwise: then it is asked cell by cell."""
    plane = space.plane
    polygons = voronoi(magnets, space.measured(np.reshape(plane.area, (2, 2)).T).T.ravel().tolist())
    # Asks just inside every corner, where another way to measure shows first.
    probes = np.concatenate([0.99 * p + 0.01 * p.sum(axis=0) / max(len(p), 1) for p in polygons])
    owners = np.repeat(np.arange(len(polygons)), [len(p) for p in polygons])
    if not np.array_equal(k_means.assign(probes, magnets), owners):
        return plane.regions(k_means.assign(space.measured(plane.points), magnets))
    polygons = [space.original(corners) for corners in polygons]
    starts = np.concatenate(polygons)
    ends = np.concatenate([part for corners in polygons for part in (corners[1:], corners[:1])])
    return [
        *(
            kit.Area(*p.T, color=kit.Shade("groups", j), opacity=0.11)
            for j, p in enumerate(polygons)
        ),
        kit.Segments(*starts.T, *ends.T, opacity=0.5),
    ]


def voronoi(magnets: kit.Array, area: Sequence[float]) -> list[kit.Array]:
    """For each magnet, the corners of the part of the area that is nearest to it."""
    left, right, bottom, top = area
    sites = [(x, y) for x, y in magnets.tolist()]
    regions = []
    for index, site in enumerate(sites):
        # Of two magnets on one spot the first takes all, as it does with the points.
        hidden = site in sites[:index]
        corners = [] if hidden else [(left, bottom), (right, bottom), (right, top), (left, top)]
        for rival in sites:
            if rival != site:
                corners = _nearer_part(corners, site, rival)
        regions.append(np.array(corners).reshape(-1, 2))
    return regions


def _nearer_part(corners: list[Point], site: Point, rival: Point) -> list[Point]:
    """Cut a convex polygon along the line halfway between two magnets."""
    dx, dy = rival[0] - site[0], rival[1] - site[1]
    mid_x, mid_y = site[0] + dx / 2, site[1] + dy / 2
    beyond = [(x - mid_x) * dx + (y - mid_y) * dy for x, y in corners]
    kept = []
    for i, (x, y) in enumerate(corners):
        if (beyond[i - 1] > 0) != (beyond[i] > 0):
            last_x, last_y = corners[i - 1]
            share = beyond[i - 1] / (beyond[i - 1] - beyond[i])
            kept.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        if beyond[i] <= 0:
            kept.append((x, y))
    return kept
