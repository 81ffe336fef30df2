"""The downloaded package, on another site, with scorm-again or a stand-in for Moodle as the LMS."""

import json
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from e2e.driver import SimPage
from e2e.embed import Embed
from playwright.sync_api import expect

from glassbox.publish.toolchain import ROOT

ANIMATOR = "training-process-animator"
LEVELS = ["downhill", "hurry", "zigzag", "break", "rescue"]
LMS = """<script src="scorm12.js"></script>
<script>
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(%s);
  window.errors = [];
  for (const call of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const real = API[call].bind(API);
    API[call] = (...args) => {
      const answer = real(...args);
      if (API.LMSGetLastError() !== "0") errors.push([call, ...args]);
      return answer;
    };
  }
</script>
<iframe name="sco" src="package/index.html" width="1000" height="700"></iframe>"""
MOODLE = """<script src="moodle.js"></script>
<script>startMoodle(%s, "%s")</script>
<iframe name="sco" src="package/index.html" width="1000" height="700"></iframe>"""
STATUS, SCORE, SUSPENDED = "cmi.core.lesson_status", "cmi.core.score.raw", "cmi.suspend_data"


def result(levels, status):
    """As Moodle's server holds it."""
    saved = json.dumps({"version": 1, "completed": LEVELS[:levels]}, separators=(",", ":"))
    return {STATUS: status, SCORE: str(20 * levels), SUSPENDED: saved}


@pytest.fixture(scope="module")
def package(browser, site, tmp_path_factory):
    with browser.new_page() as page:
        page.route("**/runtime/**", lambda route: route.abort())
        page.goto(f"{site}sims/{ANIMATOR}/")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download SCORM package").click()
        path = tmp_path_factory.mktemp("scorm") / download.value.suggested_filename
        download.value.save_as(path)
        page.get_by_text("No download?").click()
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                box = page.get_by_role("textbox", name=name)
                assert box.input_value() == archive.read(name).decode()
            yield archive


class Course:
    def __init__(self, page, publish):
        self.page, self.publish = page, publish

    def launch(self, **cmi):
        self.enter(LMS % json.dumps({"cmi": cmi}))

    def launch_moodle(self, server, mode="normal"):
        self.enter(MOODLE % (json.dumps(server), mode))

    def enter(self, player):
        self.page.goto(self.publish(player, f"lms-{len(player)}.html"))
        self.wrapper = self.page.frame("sco")
        self.notice = self.wrapper.get_by_role("status")
        self.sim = SimPage(self.page, ANIMATOR, self.wrapper.child_frames[0]).ready()
        expect(self.notice).not_to_contain_text("Waiting")

    def expect_server(self, wanted):
        holds = "wanted => Object.entries(wanted).every(([name, value]) => server[name] === value)"
        self.page.wait_for_function(holds, arg=wanted, timeout=30_000)

    def tell_sim(self, command, **details):
        message = {"glassbox": 1, "command": command, **details}
        self.wrapper.evaluate("message => frames[0].postMessage(message, '*')", message)

    def win(self, level, rate):
        self.tell_sim("level", level=level)
        if rate:
            self.tell_sim("set", settings={"learning_rate": rate})
        self.tell_sim("step", count=200)

    def leave(self):
        """What the LMS holds once the student has gone."""
        self.wrapper.goto("about:blank")
        assert self.page.evaluate("API.isTerminated()")
        assert self.page.evaluate("errors") == []
        return self.page.evaluate("API.renderCMIToJSONObject().cmi")


@pytest.fixture
def course(package, new_page, host_site, tmp_path):
    package.extractall(tmp_path / "host/package")
    shutil.copy(ROOT / "node_modules/scorm-again/dist/scorm12.js", tmp_path / "host")
    shutil.copy(Path(__file__).with_name("moodle.js"), tmp_path / "host")
    return Course(new_page(), host_site)


def test_the_manifest_lists_one_sco_and_every_file(package, site):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert manifest.findtext("{*}metadata/{*}schemaversion") == "1.2"
    [item], [resource] = manifest.findall(".//{*}item"), manifest.findall(".//{*}resource")
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert {"imsmanifest.xml", *(file.get("href") for file in resource)} == set(package.namelist())
    assert f'"{site}sims/{ANIMATOR}/main.html"' in package.read("address.js").decode()


def test_levels_are_scored_for_the_student_who_won_them(course):
    course.launch()
    course.win(1, None)
    expect(course.notice).to_contain_text("1 of 5. Still to win here: 2, 3, 4, 5. Score sent: 20%")
    cmi = course.leave()
    assert cmi["core"]["score"] == {"raw": "20", "min": "0", "max": "100"}
    assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("incomplete", "suspend")
    assert json.loads(cmi["suspend_data"]) == {"version": 1, "completed": ["downhill"]}

    # The next student at this browser inherits nothing, and only the sim itself is believed.
    course.launch(core={"student_id": "second"})
    expect(course.sim.frame.locator("a.won")).to_have_count(0)
    expect(course.sim.frame.locator("a.locked")).to_have_text(["2", "3", "4", "5"])
    claim = {"glassbox": 1, "sim": ANIMATOR, "event": "level-completed", "name": "hurry"}
    course.page.evaluate("claim => frames[0].postMessage(claim, '*')", claim)
    post = "claim => parent.postMessage(claim, '*')"
    course.sim.frame.evaluate(post, {**claim, "name": "no such level"})
    course.sim.frame.evaluate(post, {**claim, "sim": "another-sim"})
    elsewhere = course.publish(f"<script>({post})({json.dumps(claim)})</script>", "other.html")
    course.wrapper.evaluate(
        """url => new Promise(heard => {
            addEventListener("message", ({ origin }) => origin === location.origin && heard());
            document.querySelector("iframe").src = url;
        })""",
        elsewhere,
    )
    cmi = course.leave()
    assert (cmi["core"]["score"]["raw"], cmi["suspend_data"]) == ("", "")


@pytest.mark.full
def test_a_win_after_sleep_adds_to_the_score(course):
    course.launch()
    course.win(1, None)
    expect(course.notice).to_contain_text("Score sent: 20%")
    course.page.evaluate("document.body.style.height = '5000px'")
    sim = Embed(course.page, ANIMATOR, course.sim.frame)
    sim.sleep().wake()
    expect(sim.frame.locator("a.won")).to_have_count(1)
    sim.sleep()
    course.win(2, 0.3)
    expect(course.notice).to_contain_text("Score sent: 40%")
    assert json.loads(course.leave()["suspend_data"])["completed"] == LEVELS[:2]


@pytest.mark.full
def test_a_student_resumes_in_another_browser_and_completes(course):
    # Levels that the sim no longer has must not crowd out those that it does.
    retired = [f"retired-{index:03}" for index in range(288)]
    saved = json.dumps({"version": 1, "completed": retired + LEVELS[:4]}, separators=(",", ":"))
    assert 4096 - len(',"rescue"') < len(saved) <= 4096
    course.launch(suspend_data=saved, core={"lesson_status": "incomplete", "score": {"raw": "80"}})
    expect(course.notice).to_contain_text("4 of 5")
    expect(course.sim.frame.locator("a.won")).to_have_count(4)
    course.win(5, 0.5)
    expect(course.notice).to_contain_text("Score sent: 100%")
    cmi = course.leave()
    assert (cmi["core"]["lesson_status"], cmi["core"]["score"]["raw"]) == ("completed", "100")
    assert json.loads(cmi["suspend_data"])["completed"][-5:] == LEVELS


def test_a_damaged_record_never_lowers_a_result(course):
    course.launch(suspend_data="{oops", core={"lesson_status": "passed", "score": {"raw": "60"}})
    course.win(1, None)
    expect(course.notice).to_contain_text("1 of 5")
    cmi = course.leave()
    assert (cmi["core"]["lesson_status"], cmi["core"]["score"]["raw"]) == ("passed", "60")


@pytest.mark.parametrize("fault", ["lost", pytest.param("refused", marks=pytest.mark.full)])
def test_moodle_gets_the_result_after_a_failed_commit(course, fault):
    course.launch_moodle(result(4, "incomplete"))
    spoil_the_win = """fault => {
        const set = API.LMSSetValue;
        API.LMSSetValue = (...args) => {
            faults.push(fault);
            API.LMSSetValue = set;
            return set(...args);
        };
    }"""
    course.page.evaluate(spoil_the_win, fault)
    course.win(5, 0.5)
    course.expect_server(result(5, "completed"))
    expect(course.notice).to_contain_text("Score sent: 100%")
    course.wrapper.goto("about:blank")
    assert course.page.evaluate("server").items() >= result(5, "completed").items()


@pytest.mark.full
@pytest.mark.parametrize("leaves", [False, True])
def test_the_bar_owns_up_while_moodle_is_out_of_reach(course, leaves):
    course.launch_moodle(result(4, "incomplete"))
    course.page.context.set_offline(True)
    course.win(5, 0.5)
    expect(course.notice).to_contain_text("may not have reached")
    assert course.page.evaluate("server")[SCORE] == "80"
    course.page.context.set_offline(False)
    if leaves:
        course.wrapper.goto("about:blank")
    course.expect_server(result(5, "completed"))


@pytest.mark.full
@pytest.mark.parametrize(
    ("mode", "before", "after"),
    [("browse", {}, {STATUS: "browsed"}), ("review", result(0, "failed"), result(0, "failed"))],
)
def test_a_preview_earns_no_grade(course, mode, before, after):
    course.launch_moodle(before, mode)
    course.win(1, None)
    expect(course.sim.frame.locator("a.won")).to_have_count(1)
    expect(course.notice).to_contain_text("no grade")
    course.wrapper.goto("about:blank")
    server = course.page.evaluate("server")
    assert {name: server[name] for name in (STATUS, SCORE, SUSPENDED) if name in server} == after


def test_outside_an_lms_the_package_says_that_nothing_is_recorded(course):
    course.page.goto(course.publish("").replace("index.html", "package/index.html"))
    expect(course.page.get_by_role("status")).to_contain_text("nothing will be recorded")
    expect(course.page.frame_locator("iframe").locator("main[data-state]")).to_be_visible()
