"""What the server's and the worker's child processes have in common."""

import multiprocessing
import os
from threading import Thread

SECONDS_TO_FINISH = 3


def exit_with_supervisor() -> None:
    """A supervisor that is killed cannot stop its children, which would run on unseen."""
    Thread(target=_wait_and_exit, daemon=True).start()


def _wait_and_exit() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
