"""A broker that delivers everything twice."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from redis import Redis

PUSHES = ("LPUSH celery ", "LPUSH turns ")
AGAIN, END = "again-", "end of the echo"


@contextmanager
def echoing(url):
    """Watch Redis, and push each task's message once more. Yields the tasks' names by id."""
    tasks = {}

    def repeat():
        while (command := monitor.next_command()["command"]) != f"ECHO {END}":
            if command.startswith(PUSHES) and AGAIN not in command:
                _push, queue, text = command.split(" ", 2)
                message = json.loads(text)
                # A redelivery is the same task under a new tag.
                properties = message["properties"]
                properties["delivery_tag"] = AGAIN + properties["delivery_tag"]
                redis.lpush(queue, json.dumps(message))
                tasks[message["headers"]["id"]] = message["headers"]["task"]

    with Redis.from_url(url, socket_timeout=None) as redis, redis.monitor() as monitor:
        with ThreadPoolExecutor(1) as pool:
            repeating = pool.submit(repeat)
            try:
                yield tasks
            finally:
                redis.echo(END)
        repeating.result()
