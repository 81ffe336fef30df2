"""The class page: what a teacher drops on it, what she sees, and her CSV."""

import base64
import csv
import io
import random
import re
import struct
import zipfile
from pathlib import Path

import pytest
from e2e.axe import violations
from e2e.driver import DESKTOP, PHONE, resize
from hand_ins import ROPE, TUESDAY, hand_in, run_of, work, zipped
from PIL import Image
from playwright.sync_api import expect

from glassbox.engine.discovery import load_sim
from glassbox.publish.project import Project
from glassbox.publish.server import serve_folder
from glassbox.publish.site import build_site

ELSEWHERE = "a-lesson-of-another-site"
ASKED = sum(bool(beat.guess) for beat in load_sim(ROPE).tour.beats)
ONE_WIN = {ROPE: work(["twang"])}
MARKUP = "<img src=x onerror=alert(1)>"


class ClassPage:
    def __init__(self, page, address):
        self.page = page
        page.goto(address)

    def add(self, files, news):
        """`news` must differ from the last."""
        given = [{"name": name, "mimeType": "", "buffer": files[name]} for name in files]
        self.page.locator("[name=files]").set_input_files(given)
        return self.hear(news)

    def hear(self, news):
        expect(self.page.locator("#class [role=status]").first).to_contain_text(news)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def download(self, button=".roll .primary", separator=","):
        with self.page.expect_download() as saved:
            self.page.locator(button).click()
        self.file_name = saved.value.suggested_filename
        content = Path(saved.value.path()).read_bytes()
        assert content.startswith(b"\xef\xbb\xbf")
        lines = io.StringIO(content.decode("utf-8-sig"), newline="")
        return list(csv.DictReader(lines, delimiter=separator))

    def totals(self):
        return [(name, int(won)) for name, won, *_ in map(dict.values, self.download())]

    @property
    def skipped(self):
        items = self.page.locator(".skipped li").all_text_contents()
        paths = self.page.locator(".skipped code").all_text_contents()
        return {path.rpartition("/")[2]: item for path, item in zip(paths, items, strict=True)}


@pytest.fixture
def teacher(new_page, site):
    page, faults = new_page(locale="en-GB"), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda r: r.url.startswith(("blob:", "data:", site)) or faults.append(r))
    page.on("response", lambda response: response.ok or faults.append(response))
    yield ClassPage(page, f"{site}class.html")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert not faults


def student(number, lessons=ONE_WIN, **more):
    return hand_in(f"Student {number}", lessons, **more)


def test_each_lms_s_zip_adds_up_and_what_is_skipped_is_named(teacher, tmp_path):
    page = teacher.page
    teacher.add({"print.pdf": b"%PDF-1.7"}, "No new hand-in")
    assert "This is a PDF" in teacher.skipped["print.pdf"]

    own_zip = zipped({"work/a.html": student(2), "__MACOSX/work/._a.html": b"\0\5"})
    moodle = {
        "Student 1_51_assignsubmission_file/": b"",
        "Student 1_51_assignsubmission_file/a.html": student(1),
        "Student 2_52_assignsubmission_file/work.zip": own_zip,
        "Student 3_53_assignsubmission_onlinetext/onlinetext.html": b"<p>I forgot.",
    }
    canvas = {
        "4student_14_901_a.html": b"\xef\xbb\xbf" + student(4),
        "5student_LATE_15_902_año.html": student(5)[:-40],
        "6student_16_903_newer.html": student(6, version=2),
        "7student_17_904_empty.html": b"",
    }
    drive = zipped({"Homework/a.html": student(8), "Homework/a(1).html": student(9)})
    files = {"ML-Rope-7.zip": zipped(moodle), "submissions.zip": zipped(canvas), "H.zip": drive}
    teacher.add({**files, "cut.zip": drive[:-30]}, "5 hand-ins added")
    causes = {
        "print.pdf": "is a PDF",
        "onlinetext.html": "not a hand-in",
        "5student_LATE_15_902_año.html": "hand-in is damaged",
        "6student_16_903_newer.html": "newer Glassbox",
        "7student_17_904_empty.html": "is empty",
        "cut.zip": "cut short",
    }
    assert teacher.skipped.keys() == causes.keys()
    assert all(causes[name] in item for name, item in teacher.skipped.items())
    teacher.add(files, "No new hand-in")

    for number in range(10, 115):  # More than a browser lists at once.
        (tmp_path / "dropped/inner").mkdir(parents=True, exist_ok=True)
        (tmp_path / f"dropped/inner/{number}.html").write_bytes(student(number))
    (tmp_path / "dropped/.DS_Store").write_bytes(b"\0")
    drag = {"items": [], "files": [str(tmp_path / "dropped")], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": drag})
    teacher.hear("105 hand-ins added")

    (tmp_path / "chosen").mkdir()
    (tmp_path / "chosen/a.html").write_bytes(student(115))
    page.locator("[name=folder]").set_input_files(tmp_path / "chosen")
    teacher.hear("1 hand-in added")
    numbers = [1, 2, 4, 8, 9, *range(10, 116)]
    assert teacher.totals() == [(f"Student {number}", 1) for number in numbers]
    assert teacher.skipped.keys() == causes.keys()
    expect(page.locator(".skipped li").first).to_be_hidden()
    assert re.fullmatch(r"gradebook-Stretchy-Rope-\d{4}-\d\d-\d\d\.csv", teacher.file_name)
    headings = list(teacher.download()[0])
    assert headings[1:3] == ["Levels won (of 5)", "Questions answered (of 6)"]
    assert "Exercise passed" not in headings


def with_stated_size(archive, size):
    """Every file in the zip's list says that it unpacks to this."""
    first, *entries = archive.split(b"PK\1\2")
    return b"PK\1\2".join([first, *(e[:20] + struct.pack("<I", size) + e[24:] for e in entries)])


def test_a_zip_past_a_limit_is_refused_and_a_damaged_file_costs_only_itself(teacher):
    noise = random.Random(1).randbytes(30_000)  # Deflate packs at most 1,032 to 1.
    many = zipped({f"{number}.html": noise for number in range(21)})
    deep = student(1)
    for depth in range(4):
        deep = zipped({f"{depth}.{'zip' if depth else 'html'}": deep})
    scratched = bytearray(zipped({"scratched.html": student(2), "whole.html": student(3)}))
    scratched[44] = 0xFF
    files = {
        "large.zip": with_stated_size(many, 24_000_000),
        "video.zip": with_stated_size(zipped({"video.mp4": noise}), 30_000_000),
        "false.zip": with_stated_size(zipped({"false.html": bytes(9_000_000)}), 100),
        "crowded.zip": zipped({f"{number}.html": b"" for number in range(2001)}),
        "deep.zip": deep,
        "scratched.zip": bytes(scratched),
    }
    teacher.add(files, "1 hand-in added")
    causes = {
        "large.zip": "more than 500 MB",
        "video.mp4": "The limit is 25 MB",
        "false.html": "could not be unpacked",
        "crowded.zip": "more than 2,000 files",
        "1.zip": "inside too many others",
        "scratched.html": "could not be unpacked",
    }
    assert teacher.skipped.keys() == causes.keys()
    assert all(causes[name] in item for name, item in teacher.skipped.items()), teacher.skipped


def test_a_zip_is_unpacked_no_further_than_it_says(teacher, monkeypatch):
    # Each of these packs to less than its stated size, so only unpacking shows that to be false.
    false = {f"{number}.html": student(number) + bytes(3_000_000) for number in range(12)}
    files = {"false.zip": with_stated_size(zipped(false), 20_000)}
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    files["zip64.zip"] = zipped({"a.html": student(20), "b.html": student(21)})
    teacher.add(files, "2 hand-ins added")
    assert teacher.skipped.keys() == false.keys()
    assert all("could not be unpacked" in item for item in teacher.skipped.values())


def test_files_are_one_student_s_only_where_that_is_safe(teacher):
    page, two_wins = teacher.page, {ROPE: work(["twang", "lever"])}
    files = {
        # The later counts, lesson by lesson, whichever is read first.
        "1 later.html": student(1, saved=TUESDAY),
        "1 earlier.html": student(1, {**two_wins, ELSEWHERE: work(["a", "b", "c"])}),
        # One name on two computers, for different lessons.
        "2 school.html": hand_in(" stúdent  2", ONE_WIN),
        "2 home.html": student(2, {ELSEWHERE: work(["a"])}, saved=TUESDAY),
        # One name, one lesson, and nothing to say that they are one.
        "3 first.html": student(3, two_wins, student="x"),
        "3 second.html": student(3, student="y", saved=TUESDAY),
        # A friend's file, restored and renamed.
        "4.html": student(4, two_wins),
        "5.html": student(5, student="Student 4", saved=TUESDAY),
        # One file from two accounts.
        "6student_16_901_a.html": student(6),
        "7student_17_902_a.html": student(6),
        # One account and one name, on two computers.
        "8student_18_903_a.html": student(8, student="p"),
        "8student_LATE_18_904_a.html": student(8, two_wins, student="q", saved=TUESDAY),
    }
    teacher.add(files, "12 hand-ins added")

    def totals():
        return [(int(name[-1]), won) for name, won in teacher.totals()]

    rest = [(4, 2), (5, 1), (6, 1), (6, 1), (8, 2)]
    assert totals() == [(1, 4), (2, 2), (3, 2), (3, 1), *rest]
    page.locator(".doubts summary").click()
    doubts = page.locator(".doubts > ul > li")
    kinds = ["same name"] * 2 + ["one browser"] * 2 + ["earlier file", "different browsers"]
    expect(doubts).to_have_count(len(kinds))
    expect(doubts).to_contain_text(kinds)
    expect(doubts.first.locator("small")).to_have_text(["3 first.html", "3 second.html"])
    teacher.press("Count as one student")
    assert totals() == [(1, 4), (2, 2), (3, 1), *rest]

    expect(page.locator(".register tbody th").first).to_contain_text("2 files, latest on")
    teacher.press("Student 1")
    standing = page.locator(".sources .badge")
    expect(standing).to_have_text(["The latest, which counts", f"Counts for {ELSEWHERE}"])
    teacher.press("← Back to the class")
    teacher.press("Student 3")
    expect(standing.last).to_have_text("Replaced by a later file")
    expect(page.locator(".folder summary")).to_contain_text("Not counted: 3 first.html")
    page.get_by_label("Belongs to").last.select_option(label="A separate student")
    teacher.add({"9.html": student(9)}, "1 hand-in added")
    assert totals() == [(1, 4), (2, 2), (3, 2), (3, 1), *rest, (9, 1)]
    page.go_back()
    expect(page.locator(".register tbody tr")).to_have_count(10)


def a_class():
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "teal").save(picture, "png")
    attached = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"

    def guesses(choice, said, marker):
        return {
            "stall": {"guess": "many", "right": True, "asked": "How many?", "said": "About 120"},
            "release": {"guess": choice, "right": False, "said": said, "answer": "Less"},
            "freezer": {"guess": f"31 {marker}", "right": marker < 90},
        }

    answers = {
        "activities.1": {"text": MARKUP, "picture": attached},
        "activities.2": {"cells": {"0.1.1": "3.7"}},
        "assessment.0.1": 'Él dijo "sí",\ny luego; no',
        "assessment.0.2": "1/2",
        "assessment.0.3": "\t=1+1;=SUM(2)",
    }
    exercise = {"module": "m", "source": f"print('{MARKUP}')", "passed": True}
    first = work(["twang"], answers, guesses=guesses("zero", "Exactly 0", 80), exercise=exercise)
    second = work([], {"activities.1": "388"}, guesses=guesses("zero", "Justo 0", 95))
    third = work([], {"activities.9": "An old question"}, guesses=guesses("more", "More", 99))
    return {
        "1.html": hand_in("=1+1", {ROPE: first}),
        "2.html": student(2, {ROPE: second}, language="es"),
        "3.html": student(3, {ROPE: third, ELSEWHERE: work(["a"], {"activities.1": "Kept"})}),
    }


def test_answers_stand_beside_their_key_and_all_stays_text(teacher):
    page = teacher.page
    teacher.add(a_class(), "3 hand-ins added")
    teacher.press("Answers")
    key, replies = page.locator(".key"), page.locator(".replies > li")
    expect(key).to_contain_text("The flat line has a squared error")
    expect(key).not_to_contain_text("leverage")
    key.locator("img:visible").first.evaluate("figure => figure.decode()")
    expect(replies.locator(".typed")).to_have_text([MARKUP, "388"])
    assert replies.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)") == 60
    expect(page.locator(".silent li")).to_have_text(["Student 3"])
    teacher.press("Next question")
    expect(key.locator("table")).to_be_visible()
    expect(replies.locator("tbody tr").nth(1).locator("td").nth(1)).to_have_text("3.7")
    page.get_by_label("Question", exact=True).select_option("assessment.0.2")
    expect(key).to_contain_text("Each extra degree")
    expect(key).not_to_contain_text("first rope wins")
    page.get_by_label("Question", exact=True).select_option("activities.9")
    expect(replies).to_contain_text("An old question")
    page.get_by_label("Lesson", exact=True).select_option(ELSEWHERE)
    expect(replies).to_contain_text("Kept")
    expect(page.locator("#view .warning")).to_contain_text("does not have the lesson")

    page.get_by_label("Lesson", exact=True).select_option(ROPE)
    teacher.press("Levels")
    expect(page.locator("[data-label='Predictions right']").first).to_contain_text(f"2 of {ASKED}")
    teacher.press("Predictions")
    missed = page.locator(".predictions > li")
    expect(missed.locator("h2")).to_contain_text(["3 of 3", "2 of 3", "0 of 3"])
    expect(missed.first.locator("summary")).to_contain_text(["Exactly 02 students", "More1 st"])
    expect(missed.nth(1).locator("summary")).to_contain_text(["too far away2", "near enough1"])
    missed.first.locator("summary").first.click()
    teacher.press("=1+1")
    expect(page.locator(".folder pre")).to_have_text(f"print('{MARKUP}')")
    expect(page.locator(".folder")).to_contain_text("The right choice: Less")
    expect(page.locator(".question .key").first).to_contain_text("The flat line")

    rows = teacher.download()
    assert rows == teacher.download(".separator button", ";")
    rope = {name.removeprefix("Stretchy Rope: "): cell for name, cell in rows[0].items()}
    assert rope["Student"] == "'=1+1"
    assert (rope["Level 1: Twang!"], rope["Level 2: By hand"]) == ("1", "0")
    assert [row["Stretchy Rope: Exercise passed"] for row in rows] == ["1", "", ""]
    assert (rope[f"Predictions right (of {ASKED})"], rope["Predictions made"]) == ("2", "3")
    assert rope["Where does an outlier hurt most?"].endswith("Slope: 3.7")
    typed = [rope[f"Assessment, question {number}"] for number in (1, 2, 3)]
    assert typed == ['Él dijo "sí", • y luego; no', "'1/2", "'=1+1;'=SUM(2)"]
    assert [row[f"{ELSEWHERE}: Levels won (of 1)"] for row in rows] == ["", "", "1"]
    assert [row["Files"] for row in rows] == ["1.html", "2.html", "3.html"]


@pytest.mark.parametrize(("locale", "separator"), [("es-ES", ";"), ("es-MX", ",")])
def test_the_csv_s_separator_is_that_of_the_teacher_s_region(new_page, site, locale, separator):
    teacher = ClassPage(new_page(locale=locale), f"{site}class.html")
    teacher.add({"a.html": hand_in("Estudiante Ñ", ONE_WIN)}, "1 hand-in added")
    assert teacher.download(separator=separator)[0]["Student"] == "Estudiante Ñ"


def test_a_replay_says_whether_the_run_wins(teacher):
    page, won = teacher.page, run_of(ROPE, 2)
    claims = {"twang": won, "by_hand": won, "lever": run_of(ROPE, 3, False), "pivot": won[:-9]}
    teacher.add({"a.html": student(1, {ROPE: work(claims)})}, "1 hand-in added")
    verdicts = [
        ("belongs to another level", 0),
        ("This run wins the level.", 1),
        ("does not win the level", 1),
        ("This run is damaged", 0),
    ]
    for button, (verdict, frames) in zip(page.locator(".win").all(), verdicts, strict=True):
        button.click()
        expect(page.locator(".verdict")).to_contain_text(verdict)
        expect(page.locator("iframe")).to_have_count(frames)
        teacher.press("Close")
        expect(page.locator(".verdict")).to_have_count(0)
        expect(button).to_be_focused()
    expect(page.locator(".win")).to_have_text(["!", "✓", "!", "!"])


@pytest.mark.full
def test_a_replay_ticks_one_student_names_the_same_run_and_closes_on_escape(teacher):
    page, done = teacher.page, {ROPE: work({"twang": run_of(ROPE, 1)}, {"assessment.0.2": "90"})}
    teacher.add({"1.html": student(1, done), "2.html": student(2, done)}, "2 hand-ins added")
    page.locator(".win").first.click()
    expect(page.locator(".verdict")).to_have_text("This run wins the level.")
    expect(page.locator(".same")).to_contain_text("handed in by Student 2.")
    page.frame_locator("iframe").get_by_role("button", name="Back", exact=True).click()
    page.keyboard.down("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".win")).to_have_text(["✓", ""])
    teacher.press("Answers")
    expect(page.get_by_label("Question", exact=True)).to_have_value("assessment.0.2")


def test_the_page_can_reach_no_other_origin(teacher, host_site):
    refusal = """url => new Promise(refused => {
        addEventListener("securitypolicyviolation", event => refused(event.effectiveDirective));
        fetch(url, {mode: "no-cors"}).then(() => refused("nothing"), () => {});
    })"""
    assert teacher.page.evaluate(refusal, host_site("")) == "connect-src"


@pytest.mark.full
def test_a_site_without_keys_reads_a_class_and_says_where_they_are(new_page, tmp_path):
    build_site(tmp_path, [ROPE], project=Project(languages=("en",), keys=False))
    with serve_folder(tmp_path) as site:
        teacher = ClassPage(new_page(), f"{site}class.html").add(a_class(), "3 hand-ins added")
        teacher.press("Answers")
        expect(teacher.page.locator(".replies .typed")).to_have_text([MARKUP, "388"])
        expect(teacher.page.locator(".key")).to_contain_text("glassbox serve --keys")
        expect(teacher.page.locator(".key a")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize(("theme", "size"), [("light", DESKTOP), ("dark", PHONE)])
def test_every_view_is_accessible_and_fits(teacher, theme, size):
    page = teacher.page
    page.emulate_media(color_scheme=theme)
    resize(page, size)

    def inspect():
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]

    inspect()
    namesake = student(2, {ROPE: work({"twang": run_of(ROPE, 1)})}, student="another")
    long = hand_in("W" * 200, {ROPE: work([], {"activities.1": "W" * 900})})
    teacher.add({**a_class(), "4.html": namesake, "5.html": long, "W" * 200: b"?"}, "5 hand-ins")
    inspect()
    for button in ("Stretchy Rope", "Answers", "Next question", "Predictions", "=1+1"):
        teacher.press(button)
        inspect()
        if button == "Stretchy Rope":
            cells = (page.locator(f".register {cell}:nth-child(6)").first for cell in ("th", "td"))
            assert len({round(cell.bounding_box()["x"]) for cell in cells}) == 1
            assert page.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
