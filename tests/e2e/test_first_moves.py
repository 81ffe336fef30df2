"""A sim without Step answers its first moves before Python has arrived, which then takes over."""

import pytest
from e2e.driver import Gate, SimPage, only, readouts_of
from playwright.sync_api import expect

from glassbox.kit import Back, Press, Run, Set


def before_python(new_page, site, slug):
    page = new_page(service_workers="block")
    gate = Gate(page)
    live = SimPage(page, slug).open(site, ready=False)
    expect(live.root).to_have_attribute("data-state", "loading")
    return live, gate, Run.of(live.sim)


def click(live, button):
    live.page.locator(f"[data-button={button}]").click()
    return live.settle()


@only("emperors-tailor")
def test_a_slider_answers_and_a_tour_waits_so_that_its_value_is_kept(new_page, site, slug):
    live, gate, run = before_python(new_page, site, slug)
    for degree in (2, 14, 1, 7):
        run = run.send(Set("degree", degree))
        assert live.set("degree", degree).readouts == pytest.approx(dict(run.scene.readouts), 1e-4)
    live.page.locator("[data-level=tour]").click()
    expect(live.root).to_have_attribute("data-busy", "")
    gate.open()
    assert live.ready().root.get_attribute("data-tour") == "1"
    assert live.press("Skip tour").readouts == readouts_of(run)
    expect(live.page).to_have_url(f"{site}sims/{slug}/main.html?degree=7")


@pytest.mark.full
@only("sorting-machine")
def test_a_wrong_first_try_still_counts_once_python_is_here(new_page, site, slug):
    live, gate, run = before_python(new_page, site, slug)
    for button in ("tn", "fp"):
        run = run.send(Press(button))
        assert click(live, button).readouts == readouts_of(run)
    gate.open()
    assert live.ready().readouts == readouts_of(run)
    for button in ("fn", "tp"):
        run = run.send(Press(button))
        assert click(live, button).readouts == readouts_of(run)


@pytest.mark.full
@only("fair-or-not")
def test_back_undoes_a_recorded_press_before_python_and_after(new_page, site, slug):
    live, gate, run = before_python(new_page, site, slug)
    assert readouts_of(run.send(Press("rate"))) != dict(run.scene.readouts)
    assert click(live, "tpr").readouts == readouts_of(run.send(Press("tpr")))
    assert live.press("Back").readouts == readouts_of(run)
    assert click(live, "rate").readouts == readouts_of(run.send(Press("rate")))
    gate.open()
    assert live.ready().readouts == readouts_of(run.send(Press("rate")))
    assert live.press("Back").readouts == readouts_of(run.send(Press("rate"), Back()))
