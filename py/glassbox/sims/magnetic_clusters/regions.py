"""The part of the picture that `assign` gives to each magnet."""

import numpy as np

from glassbox.kit import Area, Array, Extent, Heat, Mark, Segments, Shade, cached, charts
from glassbox.ml import k_means

from .model import Space

Point = tuple[float, float]
CELLS = 80


@cached
def regions(space: Space, magnets: Array) -> list[Mark]:
    """Exact polygons, unless edited code measures otherwise: then it is asked cell by cell."""
    area = charts.extent(*space.axes)
    measured = space.measured(np.reshape(area, (2, 2)).T).T.ravel().tolist()
    polygons = voronoi(magnets, tuple(measured))
    if not _assign_agrees(polygons, magnets):
        owners = k_means.assign(space.measured(charts.grid(area, CELLS)), magnets)
        shade = Shade("groups", np.reshape(owners, (CELLS, CELLS)))
        return [Heat(shade, area, smooth=False, opacity=0.16)]
    polygons = [space.original(corners) for corners in polygons]
    starts = np.concatenate(polygons)
    ends = np.concatenate([part for corners in polygons for part in (corners[1:], corners[:1])])
    return [
        *(Area(*p.T, color=Shade("groups", j), opacity=0.11) for j, p in enumerate(polygons)),
        Segments(*starts.T, *ends.T, opacity=0.5),
    ]


def _assign_agrees(polygons: list[Array], magnets: Array) -> bool:
    """Asks just inside every corner, where another way to measure shows first."""
    probes = [0.99 * p + 0.01 * p.sum(axis=0) / max(len(p), 1) for p in polygons]
    owners = np.repeat(np.arange(len(polygons)), [len(p) for p in polygons])
    return np.array_equal(k_means.assign(np.concatenate(probes), magnets), owners)


def voronoi(magnets: Array, area: Extent) -> list[Array]:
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
