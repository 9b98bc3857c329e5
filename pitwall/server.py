"""Granian: a supervisor, and one process that serves from several threads."""

import multiprocessing
import os
import socket
import time
from functools import partial
from threading import Thread
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MPServer

from pitwall import embedded_worker, site_url

SECONDS_TO_FINISH = 3


def free_address(host: str, port: int) -> str:
    """The host's IP address, or an `OSError` if its port cannot be had.

    Granian binds with SO_REUSEPORT, so it would silently share a port with another Pitwall.
    """
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda candidate: candidate[0])  # IPv4 first.
    with socket.create_server(address, family=family) as probe:
        return str(probe.getsockname()[0])


def serve(address: str, port: int) -> None:
    """Serve until SIGINT or SIGTERM."""
    connections.close_all()  # A connection must not cross the fork.
    MPServer(
        "pitwall.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=settings.SERVER_THREADS,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    ).serve(target_loader=partial(_load, address, port), wrap_loader=False)


def _load(address: str, port: int) -> WSGIApplication:
    """Runs in the serving process, which sets Django up afresh where it is spawned, not forked."""
    Thread(target=_exit_with_supervisor, daemon=True).start()
    from pitwall.wsgi import application

    if not os.environ.get("PITWALL_SITE_URL"):
        is_proxied = bool(settings.TRUSTED_PROXIES)
        settings.SITE_URL = site_url.guess(settings.ALLOWED_HOSTS, port, is_proxied=is_proxied)
    if settings.EMBEDDED_WORKER:
        embedded_worker.start()
    Thread(target=_announce, args=(address, port), daemon=True).start()
    return application


def _exit_with_supervisor() -> None:
    """A supervisor that is killed cannot stop this process, which would then keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)


def _announce(address: str, port: int) -> None:
    """Print the site's address once it can be opened."""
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
