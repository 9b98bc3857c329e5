"""Granian: a supervisor, and processes that each serve from several threads.

`pitwall serve` runs this as a program. The supervisor stays small by importing no Django.
"""

import gc
import os
import socket
import sys
import time
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from threading import Thread
from wsgiref.types import WSGIApplication

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from pitwall import site_url
from pitwall.children import SECONDS_TO_FINISH, exit_with_supervisor
from pitwall.collector import collect_less_often


def free_address(host: str, port: int) -> str:
    """The host's IP address, or an `OSError` if its port cannot be had.

    Granian binds with SO_REUSEPORT, so it would silently share a port with another Pitwall.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda candidate: candidate[0])  # IPv4 first.
    with socket.create_server(address, family=family) as probe:
        return str(probe.getsockname()[0])


def serve(address: str, port: int, workers: int = 1, threads: int = 8) -> None:
    """Serve until SIGINT or SIGTERM."""
    reports, report = Pipe(duplex=False)
    Thread(target=_announce, args=(address, port, workers, reports), daemon=True).start()
    MPServer(
        "pitwall.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=threads,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    ).serve(target_loader=partial(_load, port, report), wrap_loader=False)


def _load(port: int, report: Connection) -> WSGIApplication:
    """Runs in each serving process, before it listens."""
    exit_with_supervisor()
    collect_less_often()
    from django.conf import settings
    from django.urls import reverse

    if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        # REST framework would load it just because it is installed. This makes it look absent.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    from pitwall.wsgi import application

    reverse("home")  # Imports every view, so that the first visitor does not wait for that.
    if not os.environ.get("PITWALL_SITE_URL"):
        is_proxied = bool(settings.TRUSTED_PROXIES)
        settings.SITE_URL = site_url.guess(settings.ALLOWED_HOSTS, port, is_proxied=is_proxied)
    if settings.EMBEDDED_WORKER:
        from pitwall import embedded_worker

        embedded_worker.start()
    gc.freeze()  # What is loaded stays, so no request need wait while it is searched for cycles.
    report.send("loaded")
    return application


def _announce(address: str, port: int, workers: int, reports: Connection) -> None:
    """Print the site's address once it can be opened."""
    for _ in range(workers):
        reports.recv()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while not _is_listening(host, port):
        time.sleep(0.02)
    shown = f"[{host}]" if ":" in host else host
    print(f"Pitwall is running at http://{shown}:{port}/ (Ctrl-C stops it)", flush=True)


def _is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True


if __name__ == "__main__":
    serve(sys.argv[1], *map(int, sys.argv[2:]))
