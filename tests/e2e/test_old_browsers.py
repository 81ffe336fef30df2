"""Pages as a browser at or below the floor gets them: with features that it does not know."""

import pytest
from e2e.driver import SimPage
from playwright.sync_api import expect

SLUG = "training-process-animator"
TOO_OLD = "This browser is too old for the sims. They need at least Chrome 111"


def below_the_floor(route):
    """It knows no color-mix(), and cannot parse the scripts."""
    response = route.fetch()
    text = response.text().replace("color-mix(", "unknown(").replace("=>", "=> =>")
    route.fulfill(response=response, body=text)


@pytest.fixture
def old(new_page):
    page = new_page()
    page.route(lambda url: url.endswith((".html", ".js", ".css")), below_the_floor)
    yield page
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("name", [f"sims/{SLUG}/main.html", "class.html"])
def test_a_browser_below_the_floor_is_told(old, site, name):
    old.goto(site + name)
    expect(old.get_by_text(TOO_OLD)).to_be_in_viewport()


def test_it_can_still_read_a_lesson(old, site):
    old.goto(f"{site}sims/{SLUG}/index.html")
    expect(old.get_by_text(TOO_OLD)).to_be_in_viewport()
    expect(old.get_by_role("heading", name="What it shows")).to_be_visible()


def test_a_new_browser_is_not(new_page, site):
    page = new_page()
    page.goto(f"{site}class.html")
    expect(page.get_by_text(TOO_OLD)).to_be_attached()
    expect(page.get_by_text(TOO_OLD)).to_be_hidden()


@pytest.mark.full
def test_code_opens_in_a_browser_at_the_floor(new_page, site):
    page = new_page()
    page.add_init_script("delete AbortSignal.any; delete HTMLElement.prototype.togglePopover")
    sim = SimPage(page, SLUG).open(site)
    sim.button("About: Learning rate η").click()
    expect(page.locator("#tip")).to_be_visible()
    expect(sim.tool("code").locator(".cm-content")).to_contain_text("def ")
