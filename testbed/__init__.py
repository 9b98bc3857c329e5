"""Real servers on loopback, for tests and benchmarks. It is not part of the installed package.

Each is a context manager that starts it, and ends all that it started:

    with Redis(folder) as redis, Site(folder, REDIS_URL=redis.url) as site, Worker(site):
        httpx.get(site.url)

Each prints its output as it ends, which pytest shows when a test fails.
"""
