"""Runs on both Pythons, for test_shipped_sims.py."""

import json
import sys
from contextlib import suppress
from copy import copy

from glassbox.checks.contract import CHECKS
from glassbox.checks.monkey import wander
from glassbox.checks.requiring import NotApplicableError
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.kit import Hover, Run


def script(slug):
    commands = (command for command, _ in wander(Run.of(load_sim(slug)), seed=5, count=8))
    return [command for command in commands if not isinstance(command, Hover)]


def scripted_readouts(slug, commands):
    run = Run.of(load_sim(slug)).steps(3)
    after = Run.of(load_sim(slug)).send(*commands)
    return [
        {k: v if isinstance(v, str | None) else float(v) for k, v in r.scene.readouts.items()}
        for r in (run, after)
    ]


def replies(slug, ways, journals, every_way):
    """The opening, and for each frame the replies to commands that lead on from it.

    Each is a patch to that frame. A run that is given as a journal is taken over from it.
    """
    first = Host(load_sim(slug), strict=True)
    opening, hosts, found = first.handle('{"do": "open", "query": {}}'), {0: first}, []
    for index, leads in enumerate(ways):
        if index in journals:
            hosts[index] = copy(hosts[index])
            resume = {"do": "resume", "journal": journals[index], "seconds": 1e9}
            found.append((index, index, hosts[index].handle(json.dumps(resume))))
        for command, target in leads:
            if target in hosts and not every_way:
                continue
            host = copy(hosts[index])
            found.append(
                (index, target, host.handle(json.dumps({"do": "send", "commands": [command]})))
            )
            hosts.setdefault(target, host)
    return opening, found


def run_checks(slug, names, words):
    """The checks also read `words`, which a browser has in the page and not in the sim's pack."""
    entries = load_sim(slug).text.entries
    packed = dict(entries)
    entries.update(words)
    try:
        for check in CHECKS:
            if check.__name__ in names:
                with suppress(NotApplicableError):
                    check(load_sim(slug))
    finally:
        entries.clear()
        entries.update(packed)
    return sys.platform
