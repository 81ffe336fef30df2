"""What a learner types, loads or runs stays in their browser."""

import socket

import pytest
from e2e.driver import SimPage
from own_tables import needs_of, spreadsheet
from playwright.sync_api import expect

ANIMATOR = "training-process-animator"
PENGUINS = "main.html?dataset=penguins"
TARGET = "bill_length_mm"


@pytest.mark.full
def test_typed_text_goes_into_the_fragment_of_every_link(new_page, site):
    page, folder = new_page(), f"{site}sims/{ANIMATOR}/"
    sent = []
    page.on("request", lambda r: sent.append(f"{r.url} {r.headers.get('referer')}"))
    page.goto(folder)
    frame = page.wait_for_selector("#sim")
    frame.scroll_into_view_if_needed()
    sim = SimPage(page, ANIMATOR, frame.content_frame()).ready()
    sim.press("Skip tour").set("dataset", "penguins").set("target", TARGET)

    link = f"{folder}{PENGUINS}#target={TARGET}"
    sim.frame.wait_for_url(link)
    expect(sim.tool("save").get_by_role("textbox")).to_have_value(link)
    level = sim.frame.locator("a[data-level='1']")
    expect(level).to_have_attribute("href", link.replace("#", "&level=1#"))
    for name, href in [("Open fullscreen", link), ("See the Python", link.replace("#", "#code&"))]:
        anchor = page.get_by_role("link", name=name)
        for _ in range(2):
            anchor.dispatch_event("contextmenu")
            expect(anchor).to_have_attribute("href", href)
    assert TARGET not in str(sent)


@pytest.mark.full
def test_text_is_read_from_either_place_and_a_pasted_fragment_takes_effect(new_page, site):
    page, address = new_page(), f"{site}sims/{ANIMATOR}/{PENGUINS}"
    referrers = []
    page.on("request", lambda request: referrers.append(request.headers.get("referer")))
    sim = SimPage(page, ANIMATOR).open(site, f"?dataset=penguins&target={TARGET}#later=a.b")
    expect(sim.reveal("[name=target]")).to_have_value(TARGET)
    expect(page).to_have_url(f"{address}#later=a.b&target={TARGET}")
    assert TARGET not in str(referrers)

    stepped = sim.press("Step").readouts
    page.goto(f"{address}#code&later=a.b&target={TARGET}")
    expect(page.locator(".cm-content")).to_be_visible()
    assert sim.readouts == stepped

    with page.expect_event("load"):
        page.evaluate("location.hash = 'code&target=bill_depth_mm'")
    expect(page.locator(".cm-content")).to_be_visible()
    sim.ready().close_tool()
    expect(sim.reveal("[name=target]")).to_have_value("bill_depth_mm")
    assert not sim.notices


@pytest.mark.full
def test_an_own_table_reaches_neither_the_address_nor_the_host(new_page, site, host_site, sim):
    if sim.rows is None:
        pytest.skip("This sim takes no table.")
    page = new_page()
    listener = "<script>heard = []; onmessage = ({data}) => heard.push(data)</script>"
    frame = f'<iframe src="{site}sims/{sim.slug}/main.html" width=1200 height=700></iframe>'
    page.goto(host_site(listener + frame))
    live = SimPage(page, sim.slug, page.frames[1]).ready()
    table = spreadsheet(needs_of(sim))
    view = live.tool("data")
    view.locator("[type=file]").set_input_files(
        {"name": "private.csv", "mimeType": "text/csv", "buffer": table}
    )
    expect(view.get_by_role("status").first).to_contain_text("private.csv")
    live.settle().command("step", count=3).command("set", settings={"target": "?"}).settle()
    page.wait_for_function("heard.some(({event}) => event === 'error')")

    shown = [live.tool("save").get_by_role("textbox").input_value(), live.frame.url]
    told = page.evaluate(
        "links => JSON.stringify([links.map(decodeURIComponent), heard])",
        [link.removeprefix(site) for link in shown],
    )
    header = table.decode("cp1252").splitlines()[0].split(";")
    assert [word for word in ("private", "features=", "target=", header[0]) if word in told] == []


WAYS_OUT = {
    "fetch": "fetch(url)",
    "XMLHttpRequest": "const x = new XMLHttpRequest(); x.open('GET', url, false); x.send()",
    "WebSocket": "new WebSocket(url.replace('http', 'ws'))",
    "EventSource": "new EventSource(url)",
    "import": "import(url)",
    "importScripts": "importScripts(url)",
    "font": "new FontFace('f', `url(${url})`).load()",
    "cache": "caches.open('mine').then(cache => cache.add(url))",
    "worker": "new Worker(URL.createObjectURL(new Blob([`fetch('${url}')`])))",
}


@pytest.fixture
def other_server():
    """A listening socket. A connection would wait in its queue."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def run_as_edit(page, source):
    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(f"\n{source}\nprint('tried', 'all')")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".output")).to_contain_text("tried all")


def test_edited_code_reaches_its_own_site_and_no_other(new_page, site, other_server):
    page = new_page()
    SimPage(page, ANIMATOR).open(site, "#code")
    page.wait_for_function("navigator.serviceWorker.controller")
    url = f"http://127.0.0.1:{other_server.getsockname()[1]}/"
    attempts = [f"(async url => {{ {way} }})('{url}').catch(() => 0)" for way in WAYS_OUT.values()]
    source = f"""import js
for attempt in {attempts!r}: js.eval(attempt)
own = js.XMLHttpRequest.new(); own.open("GET", "{site}credits.html", False); own.send()
print("own site", own.status, "side doors", hasattr(js, "Worker"), hasattr(js, "caches"))"""
    run_as_edit(page, source)
    # The page is held too, and so is any worker that it makes.
    page.evaluate(f"url => {{ fetch(url).catch(() => 0); {WAYS_OUT['worker']} }}", url)
    page.evaluate(
        "url => new Worker(URL.createObjectURL(new Blob([`importScripts('${url}')`])))", url
    )
    page.wait_for_timeout(1000)
    with pytest.raises(BlockingIOError):
        other_server.accept()
    expect(page.locator(".output")).to_contain_text("own site 200 side doors False False")
