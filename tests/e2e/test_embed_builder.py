from urllib.parse import parse_qsl

import pytest
from e2e.driver import SimPage
from playwright.sync_api import expect

from glassbox.engine.frame import inputs_of
from glassbox.kit.specs import written

ANIMATOR = "training-process-animator"


def open_builder(page, site, slug=ANIMATOR):
    page.goto(f"{site}sims/{slug}/index.html#embed")
    expect(page.get_by_role("button", name="Copy code")).to_be_visible()
    return page.locator(".builder")


def query_of(builder):
    link = builder.get_by_role("textbox", name="Link").input_value()
    return link.partition("main.html")[2].removeprefix("?")


@pytest.fixture
def page_without_python(new_page):
    page = new_page()
    page.route("**/runtime/**", lambda route: route.abort())
    return page


@pytest.mark.full
def test_the_copied_code_gives_the_previewed_sim_on_another_site(new_page, site, host_site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    builder = open_builder(page, site)
    assert page.locator("iframe").count() == 1
    builder.get_by_role("spinbutton", name="Learning rate").fill("0.5")
    builder.get_by_role("combobox", name="Starting line").select_option("steep")
    builder.get_by_role("combobox", name="Theme").select_option("dark")
    builder.get_by_role("checkbox", name="Hide Starting line").check()
    builder.get_by_role("checkbox", name="Hide Code view").check()
    query = "learning_rate=0.5&start=steep&hide=start,code&theme=dark"
    expect(builder.locator("iframe")).to_have_attribute("src", f"main.html?{query}")
    expect(builder.frame_locator("iframe").locator("[name=learning_rate]")).to_have_value("0.5")
    expect(builder).to_contain_text("works only on your own computer")
    builder.get_by_role("button", name="Copy code").click()
    expect(builder).to_contain_text("Copied.")

    page.goto(host_site(page.evaluate("navigator.clipboard.readText()")))
    frame = page.get_by_title("Training Process Animator")
    expect(frame).to_have_attribute("src", f"{site}sims/{ANIMATOR}/main.html?{query}")
    sim = SimPage(page, ANIMATOR, frame.element_handle().content_frame()).ready()
    assert sim.readouts["w"] == 5
    assert sim.frame.locator("[name=start], [data-tool=code]").count() == 0
    assert sim.press("Step").status == "converged"


def test_only_what_applies_goes_into_the_link(page_without_python, site):
    builder = open_builder(page_without_python, site)
    rate = builder.get_by_role("spinbutton", name="Learning rate")
    rate.fill("0.10")
    assert query_of(builder) == ""
    rate.fill("7")
    expect(builder).to_contain_text("Enter a number from 0.01 to 1.1.")
    assert query_of(builder) == ""

    data = builder.get_by_role("combobox", name="Data set")
    data.select_option("penguins")
    builder.get_by_role("textbox", name="Target").fill('"><b>&')
    assert query_of(builder) == "dataset=penguins#target=%22%3E%3Cb%3E%26"
    data.select_option("students")
    assert query_of(builder) == ""

    rate.fill("0.3")
    builder.get_by_role("combobox", name="Open in").select_option("2")
    assert query_of(builder) == "level=2"


def test_without_a_clipboard_the_code_is_selected(page_without_python, site):
    page = page_without_python
    page.add_init_script("delete Navigator.prototype.clipboard")
    builder = open_builder(page, site)
    builder.get_by_role("button", name="Copy code").click()
    code = builder.get_by_role("textbox", name="Embed code")
    expect(code).to_be_focused()
    assert code.evaluate("box => box.selectionEnd - box.selectionStart") == len(code.input_value())


@pytest.mark.full
def test_the_builder_agrees_with_the_sim_on_every_choice(page_without_python, site, sim):
    """Goes through the menus, leaving each changed, so that choices pile up."""
    builder = open_builder(page_without_python, site, sim.slug)
    settings = builder.get_by_role("group", name="Starting settings")
    menus, index = settings.locator("select"), 0
    while index < menus.count():
        for option in range(menus.nth(index).locator("option").count()):
            menus.nth(index).select_option(index=option)
            real = sim.form.read(dict(parse_qsl(query_of(builder).replace("#", "&"))))
            shown = settings.locator("input, select").evaluate_all(
                "all => all.map(box => box.type === 'checkbox' ? String(box.checked) : box.value)"
            )
            expected = [written(entry.value) for entry in inputs_of(real, sim.text)]
            assert sorted(shown) == sorted(expected), query_of(builder)
        index += 1
