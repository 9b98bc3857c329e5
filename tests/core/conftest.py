from types import SimpleNamespace

import pytest

from core import rate


@pytest.fixture
def one_window(monkeypatch):
    """Stop the rate limits' clock 15 seconds into a minute."""
    clock = SimpleNamespace(time=lambda: 15)
    monkeypatch.setattr(rate, "time", clock)
    return clock
