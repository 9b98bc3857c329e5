"""Starting, watching and ending a program."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Self, TypeVar
from unittest import SkipTest

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 120

T = TypeVar("T")


def require_program(name: str, path: str | None = None) -> str:
    """Where a program is installed. Without it a test skips, or fails in CI."""
    if found := shutil.which(name) or shutil.which(name, path=path):
        return found
    stop = FileNotFoundError if os.environ.get("PITWALL_NO_SKIPS") else SkipTest
    raise stop(f"{name} is not installed, so this cannot run")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T | None], what: str = "the condition") -> T:
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Process:
    """A program that is ready once it has printed `ready`. It can be started again."""

    stop_signal = signal.SIGTERM
    user: str | None = None

    def __init__(
        self,
        command: Sequence[object],
        *,
        ready: str,
        folder: Path,
        env: Mapping[str, str] | None = None,
        cwd: Path = ROOT,
    ) -> None:
        self.command = [str(part) for part in command]
        self.ready = ready
        self.folder = Path(folder)
        self.env = env
        self.cwd = cwd
        self.popen: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def output(self) -> str:
        """What it has printed since it was last started."""
        return self.log.read_text(errors="replace")

    @property
    def is_running(self) -> bool:
        return self.popen is not None and self.popen.poll() is None

    def start(self) -> Self:
        self.stop()
        self.folder.mkdir(parents=True, exist_ok=True)
        descriptor, name = mkstemp(suffix=".log", dir=self.folder)
        self.log = Path(name)
        with os.fdopen(descriptor, "w") as log:
            self.popen = subprocess.Popen(
                self.command,
                cwd=self.cwd,
                env=self.env,
                user=self.user,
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

    def wait_for_output(self, text: str) -> None:
        wait_for(lambda: text in self.output or not self.is_running, repr(text))
        assert text in self.output, f"{self.command} ended early:\n{self.output}"

    def send(self, number: signal.Signals) -> None:
        """Signal it and its children."""
        assert self.popen
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, number)

    def kill(self) -> None:
        """SIGKILL it and its children, as a power cut would."""
        assert self.popen
        self.send(signal.SIGKILL)
        self.popen.wait()
        print(f"--- {' '.join(self.command)}\n{self.output}")
        self.popen = None

    def stop(self) -> None:
        if self.popen:
            self.popen.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(10)
            self.kill()
