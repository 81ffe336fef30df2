"""Every page but the sim itself: the gallery, the credits, and each lesson with its handouts."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from glassbox.kit.sim import Sim
from glassbox.publish.bundle import classic_script
from glassbox.publish.pages.about import About, Course, about_of
from glassbox.publish.pages.controls import HEIGHT, builder_settings
from glassbox.publish.pages.homework import lesson_json
from glassbox.publish.pages.keys import key_json, without_key
from glassbox.publish.pages.lesson import read_lesson
from glassbox.publish.pages.metadata import metadata_of
from glassbox.publish.pages.pictures import publish_figure, publish_previews
from glassbox.publish.pages.results import answers_of, preview_of
from glassbox.publish.pages.scorm import package_files
from glassbox.publish.pages.syllabus import routes_of, units_of
from glassbox.publish.pages.templates import render
from glassbox.publish.pages.worksheet import with_room_to_write
from glassbox.publish.project import Project
from glassbox.publish.runtime.shipped import ShippedPython
from glassbox.publish.toolchain import SITE
from glassbox.publish.translating import notices

ENTRIES: dict[str, Path] = {
    "class": SITE / "class/main.tsx",
    "class-style": SITE / "class/styles/class.css",
    "pages": SITE / "pages/pages.ts",
    "pages-style": SITE / "pages/styles/pages.css",
}


def publish_pages(
    out: Path,
    sims: list[Sim[Any]],
    *,
    project: Project,
    base_url: str,
    assets: dict[str, str],
    python: ShippedPython,
) -> None:
    """Call it once `out/licences/` is complete, since the credits list what is there.

    In a template, `root` leads to this language's gallery, and `top` to the top of the site.
    """
    abouts = [about_of(sim) for sim in sims]
    course = Course(abouts)
    previews = {
        sim.slug: publish_previews(out / "sims" / sim.slug, sim.slug, preview_of(sim, python))
        for sim in sims
    }

    offered = project.languages if project.languages[1:] else ()
    offers = {code: notices.offer_of(project, code) for code in offered}
    watch = classic_script(SITE / "pages/watch.ts")

    def write(page: str, template: str, **values: object) -> None:
        html = render(
            template,
            root="../" * page.count("/"),
            top=project.top_from(page.count("/")),
            editions=project.editions_of(page),
            offers=offers,
            translated_by=notices.who_translated(project),
            site_title=project.title,
            base_url=base_url,
            assets=assets,
            watch=watch,
            course=course,
            routes=routes_of(course),
            previews=previews,
            **values,
        )
        (out / page).write_text(html, encoding="utf-8")

    script = classic_script(SITE / "scorm/wrapper.ts")
    for sim, about in zip(sims, abouts, strict=True):
        folder = out / "sims" / sim.slug
        path = sim.text.folder / "lesson.md"
        paint = partial(publish_figure, folder)
        sections = read_lesson(path, answers_of(sim, python), paint) if path.exists() else {}
        if not project.keys:
            sections = without_key(sections, folder)
        lesson = {"about": about, "sections": sections, "height": HEIGHT}
        builder = _builder(sim, about, base_url, project)
        write(f"sims/{sim.slug}/index.html", "lesson.html", builder=builder, **lesson)
        if "activities" in sections or "assessment" in sections:
            write(
                f"sims/{sim.slug}/worksheet.html",
                "worksheet.html",
                ruled=with_room_to_write,
                **lesson,
            )
        if "answer-key" in sections:
            write(f"sims/{sim.slug}/answers.html", "answers.html", **lesson)
            _write_json(folder / "key.json", key_json(sections, sim.slug))
        metadata = metadata_of(sim, about, course, project.title, base_url)
        _write_json(folder / "metadata.json", metadata)
        _write_json(folder / "lesson.json", lesson_json(sim, about, course, sections))
        _write_json(folder / "scorm.json", package_files(about, script))

    keyed = [path.parent.name for path in sorted(out.glob("sims/*/key.json"))]
    write("class.html", "class.html", keyed=keyed, keys=project.keys)
    write("index.html", "gallery.html", units=units_of(course))
    write("credits.html", "credits.html", licences=sorted((out / "licences").glob("*.txt")))


def _write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def _builder(sim: Sim[Any], about: About, base_url: str, project: Project) -> dict[str, Any]:
    """The `Embeddable` of site/pages/embed/snippet.ts."""
    parts = {
        "levels": sim.levels,
        "tour": sim.tour,
        "speed": sim.units,
        "guide": True,
        "code": sim.algorithms,
        "data": sim.rows,
        "save": True,
    }
    return {
        "slug": sim.slug,
        "title": about.title,
        "url": f"{base_url}sims/{sim.slug}/main.html" if base_url else "main.html",
        "languages": [
            {**edition, "title": notices.title_in(project, edition["code"], sim.text.folder)}
            for edition in project.editions_of(f"sims/{sim.slug}/main.html")
        ],
        "height": HEIGHT,
        "levels": [level.title for level in about.levels],
        "parts": [part for part in parts if parts[part]],
        "settings": builder_settings(sim),
    }
