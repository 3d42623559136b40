"""Each key's allowance of requests, counted across all API processes."""

import math
import time

from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from dispositive.core.errors import DispositiveError, Problem

REDIS_RETRY_SECONDS = 5


class Rates:
    def __init__(self, redis_url: str, prefix: str) -> None:
        self._shared = FixedWindowRateLimiter(
            RedisStorage(
                redis_url,
                key_prefix=f"{prefix}:rate",
                wrap_exceptions=True,
                socket_timeout=1,
                socket_connect_timeout=1,
            )
        )
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._redis_failed = -math.inf

    def spend(self, key_id: str, per_minute: int) -> None:
        """Count one request. Search outlives Redis: without it, each process counts alone."""
        if time.monotonic() > self._redis_failed + REDIS_RETRY_SECONDS:
            try:
                return _spend(self._shared, key_id, per_minute)
            except StorageError:
                self._redis_failed = time.monotonic()
        return _spend(self._local, key_id, per_minute)


def _spend(limiter: FixedWindowRateLimiter, key_id: str, per_minute: int) -> None:
    allowance = RateLimitItemPerMinute(per_minute)
    if not limiter.hit(allowance, key_id):
        wait = math.ceil(limiter.get_window_stats(allowance, key_id).reset_time - time.time())
        raise DispositiveError(
            Problem.rate_limited,
            f"This key may make {per_minute:,} requests a minute. Wait, or use a key with more.",
            retry_after=max(wait, 1),
        )
