"""The builder's embed code, pasted into the kinds of site that teachers have."""

import re
import subprocess
import sys

import pytest
from e2e.driver import PHONE, SimPage, resize
from playwright.sync_api import expect

from glassbox.publish.server import serve_folder
from glassbox.publish.toolchain import ROOT

ANIMATOR = "training-process-animator"
GOOGLE_SITES = "allow-scripts allow-popups allow-forms allow-same-origin allow-downloads"
MKDOCS_YML = """site_name: A course
theme: {name: material, font: false}
extra_javascript: [resize.js]
"""


@pytest.fixture(scope="module")
def embed_code(browser, site):
    with browser.new_page() as page:
        page.route("**/runtime/**", lambda route: route.abort())

        def copy(slug):
            page.goto(f"{site}sims/{slug}/")
            expect(page.get_by_role("button", name="Copy code")).to_be_visible()
            return page.get_by_role("textbox", name="Embed code").input_value()

        yield copy


def sim_in(page, index, slug):
    frame = page.locator("iframe").nth(index)
    frame.scroll_into_view_if_needed()
    return SimPage(page, slug, frame.element_handle().content_frame()).ready()


@pytest.mark.full
def test_several_sims_share_a_page_of_mkdocs_material(embed_code, new_page, dist, tmp_path):
    slugs = [ANIMATOR, max(path.name for path in (dist / "sims").iterdir()), ANIMATOR]
    docs = tmp_path / "docs"
    docs.mkdir()
    (tmp_path / "mkdocs.yml").write_text(MKDOCS_YML)
    chapter = "\n\n".join(f"## Sim {i}\n\n{embed_code(slug)}" for i, slug in enumerate(slugs))
    (docs / "index.md").write_text(f"# A chapter\n\n{chapter}\n", encoding="utf-8")
    manual = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    (docs / "resize.js").write_text(re.search(r"```js\n(// resize\.js.*?)```", manual, re.S)[1])
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)

    page = new_page(viewport={"width": 1440, "height": 900})
    with serve_folder(tmp_path / "site") as url:
        page.goto(url.replace("127.0.0.1", "localhost"))
        sims = [sim_in(page, index, slug) for index, slug in enumerate(slugs)]
        for sim in sims:
            assert sim.frame.evaluate("[innerHeight, document.body.scrollHeight]") == [640, 640]
        sims[0].press("Step", "Step")
        sims[2].press("Step")
        assert (sims[0].readouts["iteration"], sims[2].readouts["iteration"]) == (2, 1)

        resize(page, PHONE)
        for index, sim in enumerate(sims):
            page.locator("iframe").nth(index).scroll_into_view_if_needed()
            assert sim.on_phone
            assert sim.root.evaluate("main => [main.clientHeight, main.scrollHeight]") == [640, 640]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_sim_works_in_the_sandbox_of_google_sites(embed_code, new_page, host_site):
    code = re.sub(' allow="[^"]*"', "", embed_code(ANIMATOR))
    page = new_page(viewport=PHONE)
    page.goto(
        host_site(code.replace("<iframe", f'<iframe sandbox="{GOOGLE_SITES}" scrolling="no"'))
    )
    sim = sim_in(page, 0, ANIMATOR)

    assert sim.set("learning_rate", 0.5).press("Step").status == "converged"
    sim.open_sheet("more")
    sim.frame.get_by_role("tab", name="Table").click()
    with page.expect_download() as download:
        sim.frame.get_by_role("tabpanel").get_by_role("button", name="Save").click()
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("Iteration,")
    sim.frame.get_by_role("tabpanel").get_by_role("button", name="Copy").click()
    expect(sim.frame.locator("textarea:visible")).to_have_value(re.compile("^Iteration"))
