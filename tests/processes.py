"""Real servers for tests. Each is a context manager that starts it, and ends all that it started.

    with Redis(tmp_path) as redis, Site(tmp_path, REDIS_URL=redis.url) as site, Worker(site):
        httpx.get(site.url)

pytest shows their output when a test fails.
"""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp

from tests.programs import require_program

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what="the condition"):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Process:
    """A program that is ready once it has printed `ready`. It can be started again."""

    def __init__(self, command, *, ready, folder, env=None):
        self.command = [str(part) for part in command]
        self.ready = ready
        self.folder = Path(folder)
        self.env = env
        self.popen = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        """What it has printed since it was last started."""
        return self.log.read_text(errors="replace")

    def start(self):
        self.stop()
        self.folder.mkdir(parents=True, exist_ok=True)
        descriptor, name = mkstemp(suffix=".log", dir=self.folder)
        self.log = Path(name)
        with os.fdopen(descriptor, "w") as log:
            self.popen = subprocess.Popen(
                self.command,
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        try:
            self.wait_for_output(self.ready)
        except BaseException:
            self.stop()
            raise
        return self

    def wait_for_output(self, text):
        wait_for(lambda: text in self.output or self.popen.poll() is not None, repr(text))
        assert text in self.output, f"{self.command} ended early:\n{self.output}"

    def kill(self):
        """SIGKILL it and its children, as a power cut would."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()
        print(f"--- {' '.join(self.command)}\n{self.output}")
        self.popen = None

    def stop(self):
        if self.popen:
            self.popen.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(10)
            self.kill()


class Site(Process):
    """`manage.py serve` on a free port, with its data in `folder`. Keywords set its environment."""

    def __init__(self, folder, *arguments, **env):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = Path(folder) / "data"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PITWALL_")}
        own = {"DJANGO_SETTINGS_MODULE": "pitwall.settings", "PITWALL_DATA_DIR": self.data_dir}
        super().__init__(
            [sys.executable, "manage.py", "serve", "--port", self.port, *arguments],
            ready="Pitwall is running",
            folder=folder,
            env={name: str(value) for name, value in (inherited | own | env).items()},
        )

    def kill(self):
        super().kill()
        wait_for(lambda: not is_listening(self.port), "the port to be free")

    def manage(self, *arguments, stdin="", check=True):
        """Run a management command on this site's data, and return the finished process."""
        done = subprocess.run(
            [sys.executable, "manage.py", *map(str, arguments)],
            cwd=ROOT,
            env=self.env,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done


class Redis(Process):
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
        command = [require_program("redis-server"), *options]
        super().__init__(command, ready="Ready to accept connections", folder=folder)


class Worker(Process):
    """A Celery worker with beat, for a started site that has a REDIS_URL."""

    def __init__(self, site):
        celery = [sys.executable, "-m", "celery", "--app", "pitwall"]
        super().__init__(
            [*celery, "worker", "--beat", "--concurrency", 2, "--loglevel", "INFO"],
            ready=" ready.",
            folder=site.folder,
            env=site.env,
        )
