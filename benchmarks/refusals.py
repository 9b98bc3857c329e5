"""How long huge input takes to refuse, and in how much memory, on a site capped at 512 MB.

A time is the median of three requests on loopback, sending included. Memory is the sum of the
peak resident sizes of the site's processes, as Linux records them, reset before each input.
"""

import re
import statistics
import time
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.report import Figure, report
from testbed.players import Person
from testbed.refusals import CAP_MB, CappedSite, Case, Inputs

REPEATS = 3
TARGET_SECONDS = 1
RESET_PEAK = "5"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    is_answered_rightly: bool

    def __str__(self) -> str:
        wrong = "" if self.is_answered_rightly else ", wrong answer"
        return f"{self.seconds * 1000:.0f} ms, {self.megabytes:.0f} MB{wrong}"


def measure() -> list[Figure]:
    figures = []
    with (
        TemporaryDirectory() as folder,
        redirect_stdout(StringIO()),
        CappedSite(Path(folder)) as site,
    ):
        organiser = Person(site, "organiser")
        inputs = Inputs(organiser)
        for kind in Inputs.KINDS:
            ordinary, *hostile = getattr(inputs, kind)()
            baseline = f"{_cost(site, organiser, ordinary)}: {ordinary.name}"
            figures += [_figure(it, _cost(site, organiser, it), baseline) for it in hostile]
    return figures


def _figure(case: Case, cost: Cost, baseline: str) -> Figure:
    holds = cost.is_answered_rightly and cost.seconds < TARGET_SECONDS and cost.megabytes < CAP_MB
    return Figure(case.name, str(cost), baseline, f"{TARGET_SECONDS} s, {CAP_MB} MB", holds)


def _cost(site: CappedSite, person: Person, case: Case) -> Cost:
    assert site.popen
    root = psutil.Process(site.popen.pid)
    folders = [Path(f"/proc/{each.pid}") for each in [root, *root.children(recursive=True)]]
    for folder in folders:
        (folder / "clear_refs").write_text(RESET_PEAK)
    times, answers = [], []
    for _ in range(REPEATS):
        started = time.perf_counter()
        answers.append(case.send(person))
        times.append(time.perf_counter() - started)
    peaks = [re.findall(r"VmHWM:\s*(\d+)", (each / "status").read_text())[0] for each in folders]
    megabytes = sum(map(int, peaks)) / 1024
    return Cost(statistics.median(times), megabytes, all(map(case.is_answered_by, answers)))


if __name__ == "__main__":
    report(measure())
