import signal
from unittest.mock import patch

import pytest
from redis.connection import AbstractConnection

from core import cache as caches
from core import outage
from core.cache import SharedCache
from testbed.services import Redis

pytestmark = pytest.mark.servers


@pytest.fixture
def redis(tmp_path, monkeypatch):
    monkeypatch.setattr(caches, "_outage", outage.Outage())
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def shared(redis):
    shared = SharedCache(redis.url, {"OPTIONS": {"socket_timeout": 0.5}})
    shared._memory.clear()
    return shared


def test_processes_share_a_count_that_costs_one_round_trip(redis, shared):
    assert SharedCache(redis.url, {}).count("hits", 60) == 1
    shared.count("hits", 60)
    send = AbstractConnection.send_packed_command
    with patch.object(AbstractConnection, send.__name__, autospec=True, side_effect=send) as sent:
        assert shared.count("hits", 60) == 3
    assert sent.call_count == 1
    assert 0 < shared._redis._client.ttl(shared.make_key("hits")) <= 60


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_without_redis_it_tries_once_and_counts_in_memory(redis, shared, caplog, number):
    redis.send(number)
    assert [shared.count("hits", 60) for _ in range(3)] == [1, 2, 3]
    assert (shared.add("name", "first"), shared.add("name", "second")) == (True, False)
    assert shared.get("name") == "first"
    assert len(caplog.records) == 1
    redis.kill()


def test_it_goes_back_to_redis_after_the_pause(redis, shared, monkeypatch):
    monkeypatch.setattr(outage, "PAUSE_SECONDS", 0)
    redis.kill()
    shared.set("where", "memory")
    redis.start()
    shared.set("where", "redis")
    assert SharedCache(redis.url, {}).get("where") == "redis"


def test_a_lock_that_an_outage_leaves_behind_is_gone_before_allauth_gives_up(shared):
    from allauth.core.internal import ratelimit

    with patch.object(ratelimit, "cache", shared), ratelimit.cache_lock("login"):
        [key] = shared._redis._client.keys()
        assert shared._redis._client.ttl(key) <= ratelimit.CACHE_LOCK_WAIT_TIMEOUT
