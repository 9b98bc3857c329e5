"""The memory of `pitwall serve --demo` in use, beside an empty Django project's.

Each figure adds up the resident sets of a whole process tree, so a shared page counts once for
each process that maps it. PSS shares such a page out between them.
"""

import re
import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import httpx
import psutil

from benchmarks.report import Figure, report
from testbed.players import Person, race_to_the_flag
from testbed.processes import PATIENCE_SECONDS, Process, free_port, wait_for
from testbed.site import Site

TARGET_MB = 250
PAGES_OF_A_KIND = 2
MOST_PAGES = 200
KESSEL_DECISIONS = 20
EMPTY_PROJECT = """
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, SECRET_KEY="empty", ALLOWED_HOSTS=["127.0.0.1"])
urlpatterns = [path("", lambda request: HttpResponse())]
application = get_wsgi_application()
"""


@dataclass(frozen=True)
class Footprint:
    """In MB of a million bytes."""

    rss: float
    pss: float
    processes: int

    def __str__(self) -> str:
        pss = f", PSS {self.pss:.0f} MB" if self.pss else ""
        return f"{self.rss:.0f} MB in {self.processes} processes{pss}"


def measure() -> list[Figure]:
    with TemporaryDirectory(prefix="pitwall-bench-") as folder:
        baseline = _empty_project(Path(folder))
        site = Site(Path(folder), "--demo")
        with _sampling(site) as samples, site:
            pages = _browse(site, "demo-driver") + _browse(site, "demo-organiser")
            _play(site)
            used = _footprint(site)
    peak = max(used.rss, *samples)
    work = f"The embedded site with the demo, after {pages} pages and turns of both games"
    empty, target = f"empty Django: {baseline}", f"under {TARGET_MB} MB"
    return [
        Figure(work, str(used), empty, target, used.rss < TARGET_MB),
        Figure("Its peak, seeding included", f"{peak:.0f} MB", "", target, peak < TARGET_MB),
    ]


def _tree(program: Process) -> list[psutil.Process]:
    if not (popen := program.popen):
        return []
    root = psutil.Process(popen.pid)
    return [root, *root.children(recursive=True)]


def _footprint(program: Process) -> Footprint:
    sizes = [process.memory_full_info() for process in _tree(program)]
    pss = sum(getattr(size, "pss", 0) for size in sizes)  # Only Linux reports it.
    return Footprint(sum(size.rss for size in sizes) / 1e6, pss / 1e6, len(sizes))


@contextmanager
def _sampling(program: Process) -> Iterator[list[float]]:
    samples: list[float] = []
    done = Event()

    def sample() -> None:
        while not done.wait(0.05):
            with suppress(psutil.Error):
                samples.append(sum(process.memory_info().rss for process in _tree(program)) / 1e6)

    Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def _empty_project(folder: Path) -> Footprint:
    (folder / "empty.py").write_text(EMPTY_PROJECT)
    port = free_port()
    command = [sys.executable, "-m", "granian", "--interface", "wsgi", "--blocking-threads", 8]
    command += ["--port", port, "empty:application"]
    with Process(command, ready="Started worker", folder=folder, cwd=folder) as server:
        with httpx.Client(transport=httpx.HTTPTransport(retries=5)) as client:
            for _ in range(MOST_PAGES):
                client.get(f"http://127.0.0.1:{port}/").raise_for_status()
        return _footprint(server)


def _browse(site: Site, username: str) -> int:
    """Follow links, pictures and downloads from the home page, to a few of each kind."""
    with httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS, trust_env=False) as browser:
        _log_in(browser, username, re.findall(rf"{username} +(\S+)", site.output)[0])
        waiting, seen = deque(["/", "/api/v1/schema/"]), {"/"}
        kinds: Counter[str] = Counter()
        visited = 0
        while waiting and visited < MOST_PAGES:
            page = browser.get(waiting.popleft())
            assert not page.is_server_error, f"{page.url}: {page.status_code}"
            visited += 1
            for link in map(unescape, re.findall(r'(?:href|src)="(/[^"#]*)', page.text)):
                kind = re.sub(r"\d+|\?.*", "", link)
                if link not in seen and kinds[kind] < PAGES_OF_A_KIND:
                    seen.add(link)
                    kinds[kind] += 1
                    waiting.append(link)
        return visited


def _log_in(browser: httpx.Client, username: str, password: str) -> None:
    browser.get("/accounts/login/")
    token = browser.cookies["csrftoken"]
    form = {"login": username, "password": password, "csrfmiddlewaretoken": token}
    assert browser.post("/accounts/login/", data=form).is_redirect


def _play(site: Site) -> None:
    """A lap of Heat and the start of a Kessel-futam, against the autopilot."""
    driver = Person(site, "benchmark")
    heat = driver.post("races/", game="heat", cars=4, options={"laps": 1})["id"]
    kessel = driver.post("races/", game="kessel", cars=4)["id"]
    for race in (heat, kessel):
        driver.post(f"races/{race}/start/")
    race_to_the_flag(heat, [driver])
    for _ in range(KESSEL_DECISIONS):
        wait_for(
            lambda: (
                driver.take_decision(kessel)
                or driver.get(f"races/{kessel}/")["status"] == "finished"
            )
        )


if __name__ == "__main__":
    report(measure())
