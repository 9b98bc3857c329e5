import os
import shutil

import pytest


def require_program(name):
    """The path of a program that a test needs. Without it the test skips, or fails in CI."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("PITWALL_NO_SKIPS") else pytest.skip
    return stop(f"{name} is not installed, so this test cannot run")
