"""Scripts, styles and markup use nothing that the browsers in site/browsers.json lack."""

import json
import subprocess
import tomllib
from pathlib import Path

import pytest

from glassbox.publish.bundle import classic_script
from glassbox.publish.toolchain import ROOT, SITE, ToolError, node, node_modules

HERE = Path(__file__).parent
HARMLESS = tomllib.loads((HERE / "harmless.toml").read_text("utf-8"))
FLOOR = json.loads((SITE / "browsers.json").read_bytes())


def run_node(*arguments):
    done = subprocess.run([node(), *arguments], cwd=HERE, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def is_harmless(feature, file):
    if any(f"{feature}.".startswith(f"{key}.") for key in HARMLESS["ours"]):
        return True
    packages = HARMLESS["packages"].items()
    is_ours = file.endswith((".ts", ".tsx"))
    return not is_ours and any(file.startswith(name) and feature in its for name, its in packages)


def above_the_floor(config, files):
    """Each feature that is not known to be harmless, with the browsers and files concerned."""
    found = run_node("check.mjs", config, *files).items()
    return {
        feature: about
        for feature, about in found
        if not all(is_harmless(feature, file) for file in about["files"])
    }


def test_the_site_keeps_to_the_floor(dist):
    built = [path for path in dist.rglob("*") if path.suffix in (".js", ".css", ".html")]
    glue = node_modules() / "pyodide/pyodide.asm.mjs"
    assert above_the_floor(ROOT / "tsconfig.json", [*built, glue]) == {}


def test_the_check_catches_what_is_newer(tmp_path):
    files = {
        "tsconfig.json": '{"compilerOptions": {"lib": ["ESNext", "DOM"], "types": []}}',
        "ours.ts": """AbortSignal.any([]); [1].toSorted(); new URLSearchParams().size;
            new Set().size; navigator.locks; AbortSignal.timeout(1); new Response().json();""",
        "theirs.js": """Object.groupBy(a); b.isWellFormed();
            new URLPattern; new CompressionStream("zstd")""",
        "style.css": "a:user-valid{field-sizing:content;color:light-dark(red,tan)}@scope{a{top:0}}",
        "page.html": "<search></search><script>a.checkVisibility()</script>",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    found = above_the_floor(tmp_path / "tsconfig.json", [tmp_path / name for name in files][2:])
    assert {feature.rpartition(".")[2] for feature in found} == {
        *("any_static", "toSorted", "size", "groupBy", "isWellFormed", "URLPattern", "zstd"),
        *("user-valid", "field-sizing", "content", "light-dark", "scope"),
        *("search", "checkVisibility"),
    }
    assert "api.URLSearchParams.size" in found


def test_the_build_refuses_a_pattern_that_is_newer(tmp_path):
    (tmp_path / "pattern.ts").write_text("alert(/[a&&b]/v)")
    with pytest.raises(ToolError, match="regular expression"):
        classic_script(tmp_path / "pattern.ts")


def test_the_notice_shows_in_just_the_browsers_below_the_floor():
    """These are the features for which parts/too-old.html asks."""
    features = [
        "css.at-rules.media.range_syntax",
        "css.types.color.color-mix",
        "css.properties.-webkit-text-security",
    ]
    script = """import { entryAt } from "./support.mjs";
        console.log(JSON.stringify(process.argv.slice(1).map((path) => entryAt(path).__compat)))"""
    entries = run_node("--input-type=module", "-e", script, *features)
    for browser, oldest in FLOOR.items():
        ranges = [entry["support"][browser.replace("ios", "safari_ios")] for entry in entries]
        since = [(each[0] if isinstance(each, list) else each)["version_added"] for each in ranges]
        assert max(since, key=float) == oldest


@pytest.mark.parametrize("page", ["README.md", "docs/browsers.md"])
def test_the_manual_states_the_floor(page):
    stated = "Chrome {chrome}, Edge {edge}, Firefox {firefox}, Safari {safari} or iOS {ios}"
    assert stated.format(**FLOOR) in " ".join((ROOT / page).read_text("utf-8").split())
