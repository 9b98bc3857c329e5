"""Caches that can count, in one process's memory or in Redis."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from core.outage import Outage

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

_outage = Outage()  # For the process, whereas Django gives each thread a cache object of its own.


class MemoryCache(LocMemCache):
    def count(self, key: str, timeout: int, by: int = 1) -> int:
        """Add to a counter, and return it."""
        return by if self.add(key, by, timeout) else self.incr(key, by)


class CountingRedisCache(RedisCache):
    @cached_property
    def _client(self) -> "Redis":
        client: Redis = self._cache.get_client(write=True)
        return client

    def count(self, key: str, timeout: int, by: int = 1) -> int:
        """As `MemoryCache.count`, in one round trip."""
        key = self.make_key(key)
        pipeline = self._client.pipeline(transaction=False)
        pipeline.incr(key, by)
        pipeline.expire(key, timeout)
        return int(pipeline.execute()[0])

    def clear(self) -> None:
        """Only this site's keys. Django would flush the whole database, which others may share."""
        for key in self._client.scan_iter(f"{self.key_prefix}:*"):
            self._client.delete(key)


def _on_redis_or_memory(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        return self._call(name, *args, **kwargs)

    return method


class SharedCache(BaseCache):
    """Redis, or while that fails this process's memory, so that limits hold and requests go on."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = CountingRedisCache([url], params)
        self._memory = MemoryCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    count = _on_redis_or_memory("count")
    get = _on_redis_or_memory("get")
    set = _on_redis_or_memory("set")
    touch = _on_redis_or_memory("touch")
    incr = _on_redis_or_memory("incr")
    delete = _on_redis_or_memory("delete")
    clear = _on_redis_or_memory("clear")

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        # allauth waits a second for a lock that lasts ten, so one left behind by an outage
        # would turn logins away.
        timeout = 1 if key.endswith(":lock") else timeout
        return bool(self._call("add", key, value, timeout, version))

    def _call(self, name: str, *args: Any, **kwargs: Any) -> Any:
        from redis import RedisError  # A site without Redis never loads its client.

        if _outage.should_try():
            try:
                result = getattr(self._redis, name)(*args, **kwargs)
            except (RedisError, OSError) as error:
                _outage.begin()
                logger.warning("Redis failed, so this process keeps its own cache: %r", error)
            else:
                _outage.end()
                return result
        return getattr(self._memory, name)(*args, **kwargs)
