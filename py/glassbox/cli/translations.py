"""`glassbox translate`, and the part of `glassbox check` that is about translations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from glassbox.engine.discovery import find_sims
from glassbox.kit.specs import SettingError
from glassbox.publish.languages import is_alike, lineage
from glassbox.publish.project import CONFIG, TRANSLATIONS, Project
from glassbox.publish.toolchain import PACKAGE, ROOT, SITE, ToolError
from glassbox.publish.translating.drafts import update
from glassbox.publish.translating.originals import Key, Original, shared_originals, sim_originals
from glassbox.publish.translating.review import Finding, findings_of
from glassbox.words.language import BUILT_IN, translations_of

MOST_KEYS = 8
Outcome = tuple[str, str]
"""ok, n/a or FAILED, and what follows it on the line."""


def originals_named(names: Sequence[str], project: Project, code: str) -> dict[str, list[Original]]:
    """By part, all that needs translating into `code`. Without names, for the whole site."""
    shared, parts = shared_originals(), defaultdict(list)
    folders = list(dict.fromkeys(original.part for original in shared))
    names = names or [*folders, *(project.sims or find_sims())]
    for name in names:
        if name not in folders and name not in find_sims():
            known = ", ".join([*find_sims(), *folders])
            raise SettingError(f"There is no sim or part called '{name}'. There are: {known}.")
    slugs = [name for name in dict.fromkeys(names) if name in find_sims()]
    for original in (*(each for each in shared if each.part in names), *sim_originals(slugs)):
        if not is_alike(original.language, code):
            parts[original.part].append(original)
    return parts


def translate(
    project: Project, code: str, names: Sequence[str], confirmed: Sequence[str] | None
) -> None:
    """`confirmed` has the keys that need no change. An empty one stands for all."""
    parts = originals_named(names, project, code)
    originals = [original for part in parts.values() for original in part]
    keys = {".".join(key) for original in originals for key in original.entries()}
    if unknown := set(confirmed or ()) - keys:
        raise SettingError(f"There is no entry called '{min(unknown)}' to confirm.")

    def confirms(key: Key) -> bool:
        return confirmed is not None and (not confirmed or ".".join(key) in confirmed)

    for original in originals:
        # In Glassbox's own repository, its own words are translated in the package.
        is_ours = Path.cwd() == ROOT and any(map(original.path.is_relative_to, (PACKAGE, SITE)))
        folder = BUILT_IN / code if is_ours else Path.cwd() / TRANSLATIONS / code
        behind = [each for each in project.translations(code) if each.resolve() != folder.resolve()]
        update(original, code, folder, behind, confirms)
    left = [line for outcome, line in outcomes(project, code, parts, True) if outcome != "ok"]
    print(*left or ["Nothing is left to translate."], sep="\n")
    if not any(code in lineage(each) for each in project.languages):
        languages = ", ".join(f'"{each}"' for each in (*project.languages, code))
        print(f"To publish it, write in {CONFIG}: languages = [{languages}]")


def require_usable(project: Project, slugs: Sequence[str]) -> None:
    """A teacher's slip in a placeholder is to stop the build, and not a student's run."""
    for code in project.languages:
        folders = project.translations(code)
        if not folders and not is_alike(code, "en"):
            ours = ", ".join(
                sorted(folder.name for folder in BUILT_IN.iterdir() if folder.is_dir())
            )
            raise ToolError(
                f"There is no translation into {code}. Glassbox comes with: en, {ours}. "
                f"To start one: glassbox translate {code}"
            )
        own = [folder for folder in folders if folder.parent != BUILT_IN]
        parts = originals_named([], replace(project, sims=tuple(slugs)), code) if own else {}
        for original in (original for part in parts.values() for original in part):
            faults = [each for each in findings_of(original, code, own) if each.kind == "differs"]
            if faults:
                raise ToolError("\n".join(_told(faults, code, original.part)))


def outcomes(
    project: Project, code: str, parts: dict[str, list[Original]], strict: bool
) -> Iterator[Outcome]:
    """Unless `strict`, it is no fault that a sim has no translation at all."""
    folders = project.translations(code)
    for part, originals in parts.items():
        title = f"{part}: translation into {code}"
        if not strict and not any(translations_of(each.path, folders) for each in originals):
            yield "n/a", f"{title} (there is none, so it appears in English)"
            continue
        lines: list[str] = []
        for original in originals:
            try:
                lines += _told(list(findings_of(original, code, folders)), code, part)
            except ToolError as error:
                lines.append(str(error))
        yield "FAILED" if lines else "ok", "\n        ".join([title, *lines])


def _told(findings: list[Finding], code: str, part: str) -> Iterator[str]:
    together = {
        "missing": "{count} missing: {keys}",
        "unused": "the English has no {keys}",
        "unrecorded": "{count} not yet recorded. Run: {command}",
    }
    for kind, file in dict.fromkeys(finding[:2] for finding in findings):
        owner = next((name for name in reversed(file.parts) if name in lineage(code)), code)
        command = f"glassbox translate {owner} {part}"
        alike = [finding for finding in findings if finding[:2] == (kind, file)]
        keys = [".".join(finding.key) for finding in alike]
        shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        if kind in together:
            some = ", ".join(keys[:MOST_KEYS]) + ", …" * (len(keys) > MOST_KEYS)
            yield f"{shown}: {together[kind].format(count=len(keys), keys=some, command=command)}"
            continue
        for key, finding in zip(keys, alike, strict=True):
            stale = f"is stale: {finding.detail or 'its English has changed'}"
            yield f"{shown}: {key} {stale if kind == 'stale' else finding.detail}"
        if kind == "stale":
            yield f"Update those, or if one needs no change: {command} --confirm KEY"
