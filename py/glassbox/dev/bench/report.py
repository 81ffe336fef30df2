"""The benchmark's samples, and the Markdown that they become."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from glassbox.dev.bench.goals import GOALS


class Samples:
    """Every measurement of one page, by name."""

    def __init__(self) -> None:
        self.values: defaultdict[str, list[float]] = defaultdict(list)
        self.ends: list[dict[str, float]] = []
        """The readouts at the end of each whole run."""

    def add(self, **values: float | None) -> None:
        for name, value in values.items():
            if value is not None:
                self.values[name].append(value)

    def __getitem__(self, name: str) -> float:
        return median(self.values[name])

    def percentile_95(self, name: str) -> float:
        return quantiles(self.values[name], n=20, method="inclusive")[-1]


@dataclass(frozen=True)
class Column:
    title: str
    needs: str
    """The sample without which the column does not apply to a sim."""
    value: Callable[[Samples], float]
    style: str
    most: float | None = None
    least: float | None = None

    @property
    def target(self) -> str:
        limit = self.least if self.most is None else self.most
        return "" if limit is None else f"{'≥' if self.most is None else '≤'} {self.shown(limit)}"

    def shown(self, value: float) -> str:
        return self.style.format(value)

    def cell(self, samples: Samples) -> str:
        if not samples.values[self.needs]:
            return "–"
        value = self.value(samples)
        over = self.most is not None and value > self.most
        under = self.least is not None and value < self.least
        return _marked(self.shown(value), missed=over or under)


def _marked(cell: str, *, missed: bool) -> str:
    return f"**{cell}** ✗" if missed else cell


def _scaled(title: str, name: str, unit: float, style: str, **target: float) -> Column:
    return Column(title, name, lambda samples: samples[name] / unit, style, **target)


def _megabytes_without_data(samples: Samples) -> float:
    return (samples["bytes"] - samples["data_bytes"]) / 1e6


def _delay(title: str, name: str, frames_per_second: float, most: float = 3) -> Column:
    def frames(samples: Samples) -> float:
        return samples.percentile_95(name) * frames_per_second / 1000

    return Column(title, name, frames, "{:.1f}", most=most)


def _table(columns: Sequence[Column], sims: dict[str, Samples]) -> str:
    rows = [
        ["Sim", *(column.title for column in columns)],
        ["---", *["---:"] * len(columns)],
        ["*Target*", *(column.target for column in columns)],
        *([f"`{slug}`", *(column.cell(s) for column in columns)] for slug, s in sims.items()),
    ]
    return _markdown(rows)


def _markdown(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _training(sims: dict[str, Samples], frames_per_second: float) -> list[str]:
    """A table for the sims that have a goal, if any does."""
    pace = _scaled("Frame rate, training", "run_rate", frames_per_second, "{:.2f}×", least=0.9)
    peak = _scaled("Peak memory", "peak", 1e6, "{:.0f} MB", most=400)
    rows = []
    for slug, samples in sims.items():
        if goal := GOALS.get(slug):
            time = _scaled("", "run_seconds", 1, "{:.1f} s", most=goal.seconds)
            end = ", ".join(f"{name} {value:.4g}" for name, value in samples.ends[-1].items())
            end = _marked(end, missed=not all(map(goal.is_reached, samples.ends)))
            cells = time.cell(samples), end, pace.cell(samples), peak.cell(samples)
            rows.append([f"`{slug}`", f"{goal.figure}, in {time.target}", *cells])
    head = [
        ["Sim", "Goal", "Play to end", "Final readouts", pace.title, peak.title],
        ["---", "---", "---:", "---", "---:", "---:"],
        ["*Target*", "", "", "", pace.target, peak.target],
    ]
    return [_markdown([*head, *rows])] if rows else []


def _beside_convnetjs(samples: Samples) -> list[str]:
    if not samples.values["ratio"]:
        return []
    ratio = _scaled("", "ratio", 1, "{:.2f}×", least=2)
    return [
        f"The digit network trains at {samples['ours']:.0f} steps a second, and in ConvNetJS at "
        f"{samples['theirs']:.0f}. Ours over theirs: {ratio.cell(samples)} (target {ratio.target})."
    ]


def _return_visits(samples: Samples) -> str:
    def beside_stock(ours: str, theirs: str) -> str:
        return f"{samples[ours] / 1e3:.2f} s ({samples[ours] / samples[theirs]:.2f}× stock)"

    sentences = [
        f"A return visit to stock takes {samples['stock'] / 1e3:.2f} s.",
        f"The very second visit to a sim takes {beside_stock('second', 'stock_second')}.",
    ]
    if samples.values["next_sim"]:
        sentences.append(f"After it, each new sim takes {beside_stock('next_sim', 'stock')}.")
    return " ".join(sentences)


def _resident(embeds: Samples, cap: Samples) -> list[str]:
    resumed = _scaled("", "resumed", 1, "{:.0f}", least=6)
    lines = [
        f"Six embeds in one page, two of them on screen: {embeds['started']:.0f} start. After "
        f"scrolling past all six, the runtime has been sent {embeds['copies']:.2f} times, and "
        f"{resumed.cell(embeds)} resume where they were."
    ]
    if embeds.values["resident"]:
        held = _scaled("", "resident", 1e6, "{:.0f} MB", most=400)
        back = _scaled("", "after", cap["before"], "{:.2f}×", most=1.1)
        lines.append(
            f"The six peak at {embeds['peak'] / 1e6:.0f} MB, hold {embeds['soon'] / 1e6:.0f} MB "
            f"after 15 s, and settle at {held.cell(embeds)} (target {held.target}). Code that hits "
            f"the memory cap takes a page from {cap['before'] / 1e6:.0f} to "
            f"{cap['peak'] / 1e6:.0f} MB, and it goes back to {cap['after'] / 1e6:.0f} MB: "
            f"{back.cell(cap)} (target {back.target})."
        )
    return lines


def report(sims: dict[str, Samples], shared: dict[str, Samples], machine: str) -> str:
    p5, stock = shared["p5"], shared["stock"]
    rate, times = shared["empty"]["rate"], "{:.2f}×"
    start_up = [
        _scaled("Bytes to picture", "picture_bytes", 1e3, "{:.0f} kB", most=80),
        _scaled("Picture / p5", "picture", p5["picture"], times, most=0.5),
        _scaled("First move / p5", "move", p5["picture"], times, most=1),
        Column("Bytes to ready", "bytes", _megabytes_without_data, "{:.2f} MB", most=5.4),
        _scaled("Ready", "ready", 1e3, "{:.1f} s"),
        _scaled("Ready / stock", "ready", stock["ready"], times, most=0.35),
        _scaled("Return visit", "again", 1e3, "{:.2f} s"),
        _scaled("Return / stock", "again", shared["return"]["stock"], times, most=0.35),
        _scaled("As a second sim", "second_bytes", 1e3, "{:.0f} kB", most=100),
        _scaled("Recording", "recording_bytes", 1e3, "{:.0f} kB", most=150),
        _scaled("Data", "data_bytes", 1e3, "{:.0f} kB"),
    ]
    running = [
        _scaled("Frame rate, playing", "play_rate", rate, times, least=0.9),
        _scaled("Frame rate, dragging", "drag_rate", rate, times, least=0.9),
        _delay("Step to paint, frames", "step_delay", rate),
        _delay("Drag to paint, frames", "drag_delay", rate),
        _delay("The same, 2,000 rows", "large_drag_delay", rate, most=6),
        _scaled("Top speed / bare loop", "top_speed", 1, times, least=0.7),
        _scaled("Memory growth", "memory", 1, times, most=1.1),
        _scaled("Reading, 10× rows", "reading", 1, "{:.1f}×", most=10),
        _scaled("Stepping, 10× rows", "stepping", 1, "{:.1f}×", most=10),
    ]
    return "\n\n".join(
        [
            machine,
            f"Baselines: p5 takes {p5['bytes'] / 1e6:.2f} MB and {p5['picture'] / 1e3:.2f} s; "
            f"stock takes {stock['bytes'] / 1e6:.1f} MB and {stock['ready'] / 1e3:.1f} s; "
            f"an empty animation loop runs at {rate:.0f} frames a second.",
            _table(start_up, sims),
            _return_visits(shared["return"]),
            _table(running, sims),
            *_training(sims, rate),
            *_beside_convnetjs(shared["digits"]),
            *_resident(shared["embeds"], shared["cap"]),
        ]
    )


def build_report(whole: Samples, sims: dict[str, Samples], parts: Iterable[str]) -> str:
    cold = _scaled("", "cold", 1, "{:.0f} s", most=180)
    columns = [_scaled(f"After editing its {part}", part, 1, "{:.1f} s", most=10) for part in parts]
    return (
        f"On {os.cpu_count()} cores, building in both languages takes {cold.cell(whole)} "
        f"(target {cold.target}), and {whole['unchanged']:.1f} s if nothing has changed.\n\n"
        + _table(columns, sims)
    )
