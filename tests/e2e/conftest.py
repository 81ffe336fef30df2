import pytest
from e2e.driver import DESKTOP, PATIENCE_MS, QUIET_FLAGS, SimPage
from playwright.sync_api import expect, sync_playwright

from glassbox.dev.browser import find_chromium
from glassbox.publish.server import serve_folder

expect.set_options(timeout=PATIENCE_MS)

# Each window would load two pages for its address bar, which takes 0.4 s of the processor.
ADDRESS_BAR = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"]
# Our flag takes the place of Playwright's, so it repeats that.
PLAYWRIGHT_DISABLES = """
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
    AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch"""


@pytest.fixture(scope="session")
def site(dist):
    """Its base URL, under a sub-path on 127.0.0.1."""
    with serve_folder(dist, prefix="/some/course/") as url:
        yield url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    features = ",".join(ADDRESS_BAR + PLAYWRIGHT_DISABLES.split())
    flags = [*QUIET_FLAGS, f"--disable-features={features}"]
    chromium = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
    yield chromium
    chromium.close()


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a fresh profile. Takes the options of `new_context`."""
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def host_site(tmp_path):
    """Publishes HTML on another site (localhost; the sims are on 127.0.0.1), and gives its URL."""
    folder = tmp_path / "host"
    folder.mkdir()
    with serve_folder(folder) as url:

        def publish(body, name="index.html"):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            head += '<meta name="viewport" content="width=device-width"><body style="margin:0">'
            (folder / name).write_text(head + body, encoding="utf-8")
            return url.replace("127.0.0.1", "localhost") + name

        yield publish


@pytest.fixture(scope="session")
def booted(browser, site, slug):
    context = browser.new_context(viewport=DESKTOP, has_touch=True)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    context.on("request", lambda r: r.url.startswith(("blob:", "data:", site)) or faults.append(r))
    yield SimPage(page, slug).open(site), faults
    context.close()


@pytest.fixture
def live(booted):
    """Each sim's one running page, put back to free play at the default settings."""
    page, faults = booted
    page.start_over()
    yield page
    found, faults[:] = list(faults), []
    assert not found, "The page threw an error, or made a request outside the site"
