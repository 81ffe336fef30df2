from hypothesis import given
from hypothesis import strategies as st

from glassbox.publish.pages.about import About, Course
from glassbox.publish.pages.gallery import map_of


def course_of(**needs):
    """Sims with one-letter names, in the order given."""
    return Course(
        [
            About(slug, (), slug, "", order=order, after=tuple(after))
            for order, (slug, after) in enumerate(needs.items())
        ]
    )


def test_the_map_leaves_out_absent_sims_and_roads_that_others_imply():
    course_map = map_of(course_of(a="z", b="a", c="ab", d="a"))
    assert {road.start + road.end for road in course_map.roads} == {"ab", "bc", "ad"}
    assert [stop.column for stop in course_map.stops] == [0, 1, 2, 1]


@given(st.dictionaries(st.sampled_from("abcdefghij"), st.text("abcdefghij", max_size=3)))
def test_roads_run_rightwards_and_stops_never_collide(needs):
    course_map = map_of(course_of(**needs))
    stops = {stop.about.slug: stop for stop in course_map.stops}
    assert list(stops) == list(needs)
    assert all(stops[road.start].column < stops[road.end].column for road in course_map.roads)
    assert len({(stop.column, stop.row) for stop in stops.values()}) == len(stops)
    assert all(0 <= stop.row <= course_map.rows - 1 for stop in stops.values())


def test_a_lesson_leads_to_the_next_and_to_those_that_build_on_it():
    course = course_of(a="", b="", c="b", d="a")
    onward = ["".join(other.slug for other in course.onward(about)) for about in course.sims]
    assert onward == ["bd", "c", "d", ""]
