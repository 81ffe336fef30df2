"""`python build.py smoke`: every sim, briefly, in Firefox and in WebKit."""

import math
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from glassbox.engine.discovery import find_sims, load_sim
from glassbox.kit.run import Run
from glassbox.publish.server import serve_folder
from glassbox.publish.site import build_site
from glassbox.publish.toolchain import ToolError, say
from glassbox.words.markup import plain

PATIENCE_SECONDS = 120
STEPS = 3
COLOURS_PAINTED = """
    const canvas = document.querySelector(".main-plots canvas");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;"""
WATCH_FOR_ERRORS = """
    window.faults = [];
    addEventListener("error", event => faults.push(event.message));
    addEventListener("unhandledrejection", event => faults.push(String(event.reason)));"""


class SmokeError(Exception):
    pass


def _program(package: str, *names: str) -> str:
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise ToolError(f"`{names[0]}` is not on PATH. Install {package}.")


def _firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("Firefox (Debian: firefox-esr)", "firefox", "firefox-esr")
    options.add_argument("-headless")
    driver = _program("it from conda-forge or Mozilla", "geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def _webkit() -> WebDriver:
    driver = _program("WebKitGTK's driver (Debian: webkit2gtk-driver)", "WebKitWebDriver")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise ToolError("WebKit needs a display. Without one: xvfb-run python build.py smoke")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


BROWSERS: dict[str, Callable[[], WebDriver]] = {"firefox": _firefox, "webkit": _webkit}


def _try_sim(browser: WebDriver, host: str, slug: str) -> None:
    """Inside a frame on another site: start, step, play, reset, begin the tour, and run an edit."""

    def wait_for(selector: str) -> None:
        waiting = WebDriverWait(browser, PATIENCE_SECONDS, poll_frequency=0.1)
        waiting.until(lambda _: browser.find_elements(By.CSS_SELECTOR, selector), selector)

    def press(selector: str) -> None:
        browser.find_element(By.CSS_SELECTOR, selector).click()
        wait_for("main:not([data-busy])")

    def expect_readouts(run: Run[Any]) -> None:
        for name, value in run.scene.readouts.items():
            cell = browser.find_element(By.CSS_SELECTOR, f"[data-readout={name}]")
            shown = cell.get_attribute("data-value")
            if isinstance(value, str):
                agrees = shown == plain(value)
            else:
                agrees = value is None or math.isclose(float(shown or "nan"), value, rel_tol=1e-6)
            if not agrees:
                raise SmokeError(f"{name} is {shown}, not {value}")

    run = Run.of(load_sim(slug))
    browser.get(f"{host}{slug}.html")
    browser.switch_to.frame(0)
    wait_for("main[data-state]")
    browser.execute_script(WATCH_FOR_ERRORS)
    wait_for("main:is([data-state=ready], [data-state=error])")
    if notice := browser.find_element(By.CSS_SELECTOR, ".notices").text:
        raise SmokeError(notice)
    if run.can_step:
        for _ in range(STEPS):
            press("button.step")
        expect_readouts(run.steps(STEPS))
        browser.find_element(By.CSS_SELECTOR, "button.play").click()
    press("button.reset")
    expect_readouts(run)
    if browser.execute_script(COLOURS_PAINTED) < 20:
        raise SmokeError("the main plot is blank")
    if run.sim.tour:
        press("[data-level=tour]")
        wait_for("main[data-tour='1']")
        for _ in range(4):
            browser.find_element(By.CSS_SELECTOR, "[data-move=on]").send_keys(Keys.PAGE_DOWN)
            wait_for("main:not([data-busy])")
        wait_for("main[data-tour]:not([data-tour='1'], [data-tour='2'])")
        if browser.execute_script(COLOURS_PAINTED) < 20:
            raise SmokeError("the tour's plot is blank")
        press("[data-move=leave]")
    press("[data-tool=code]")
    wait_for(".cm-content")
    browser.find_element(By.CSS_SELECTOR, ".cm-content").send_keys("#\n")
    press(".code button.primary")
    wait_for(".badge.running, .output [data-tint=orange]")
    if faults := browser.execute_script("return faults"):
        raise SmokeError("; ".join(faults))


def smoke(names: Sequence[str], slugs: Sequence[str]) -> int:
    """Prints a line for each sim in each browser, and returns how many failed."""
    slugs, failed = slugs or list(find_sims()), 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build_site(folder, slugs)
        with serve_folder(folder, prefix="/course/") as site:
            for slug in slugs:
                frame = f'<iframe src="{site}sims/{slug}/main.html" width="900" height="640">'
                (folder / f"{slug}.html").write_text(f"<!doctype html>{frame}</iframe>")
            for name in names or BROWSERS:
                with BROWSERS[name]() as browser:
                    browser.set_window_size(1100, 850)
                    say(f"{name} {browser.capabilities['browserVersion']}")
                    for slug in slugs:
                        try:
                            _try_sim(browser, site.replace("127.0.0.1", "localhost"), slug)
                            print(f"ok      {name} {slug}", flush=True)
                        except (SmokeError, WebDriverException) as error:
                            failed += 1
                            print(f"FAILED  {name} {slug}: {error}", flush=True)
    return failed
