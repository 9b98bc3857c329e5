"""Two servers with a data folder each, as on two machines, and one worker and one beat."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest
from celery import Celery
from django.conf import settings
from redis import Redis as RedisClient

from core.queue import BACKLOG_LIMIT
from testbed.players import PASSWORD, Person, answer_of
from testbed.processes import Process, wait_for
from testbed.services import S3, Postgres, Redis
from testbed.site import Beat, Site, Worker
from tests.garage.pictures import phone_jpeg
from tests.sites import QuickSite

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    redis, postgres, s3 = Redis(folder), Postgres(folder, fsync="off"), S3(folder)
    env = s3.env | {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url}
    env |= {"PITWALL_SECRET_KEY": "shared", "PITWALL_SWEEP_SECONDS": 1}
    first, second = QuickSite(folder / "1", "--workers", 2, **env), QuickSite(folder / "2", **env)
    worker, beat = Worker(first), Beat(first)
    worker.command[1:2] = ["-m", "tests.pitwall.stuck_worker"]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        # Both servers find the database empty, and set out to migrate it at once.
        for group in [(redis, postgres, s3), (first, second), (worker, beat)]:
            for program in group:
                stack.push(program)
            list(threads.map(lambda program: program.start(), group))
        driver = Person(first, "driver")
        yield SimpleNamespace(**locals())


def children(program: Process):
    return psutil.Process(program.popen.pid).children()


def see_a_turn_resolve(driver):
    race = driver.post("races/", game="heat", cars=2)["id"]
    driver.post(f"races/{race}/start/")
    for _ in range(3):  # Between decisions, only a worker moves the race on.
        wait_for(lambda: driver.take_decision(race), "a decision")


def test_a_photo_goes_in_at_one_server_and_comes_out_of_the_other(cluster):
    driver = cluster.driver
    league = driver.post("leagues/", name="Club", time_zone="UTC", is_public=False)
    season = driver.post("seasons/", league=league["id"], name="Cup", game="heat")
    entry = driver.post("entries/", season=season["id"])
    vehicle = driver.post("vehicles/", driver=entry["driver"], name="Car", game="heat")["id"]
    files = {"files": ("car.jpg", phone_jpeg())}
    answer_of(driver.send("POST", "photos/", data={"vehicle": vehicle}, files=files))
    [photo] = wait_for(
        lambda: [p for p in driver.get("photos/")["results"] if p["status"] == "ready"], "the photo"
    )

    url = cluster.second.url + httpx.URL(photo["large"]).path
    assert driver.send("GET", url).content[8:12] == b"WEBP"
    assert httpx.get(url).status_code == 404
    assert not list(cluster.folder.rglob("media/*"))


@contextmanager
def slow_queues_stuck(cluster):
    flag = cluster.first.data_dir / "stuck"
    flag.touch()
    seen = len(cluster.worker.output)
    try:
        with Celery(broker=cluster.redis.url, set_as_current=False, fixups=[]) as app:
            app.conf.task_routes = settings.CELERY_TASK_ROUTES
            for _ in range(10):
                app.send_task("garage.tasks.process_photo", [0])
                app.send_task("inbox.tasks.send_mail")
                app.send_task("history.tasks.work_out_debrief", [0])
                app.send_task("league.tasks.update_standings", [0])
        wait_for(lambda: cluster.worker.output[seen:].count("stuck in") == 5, "all five to stick")
        yield
    finally:
        flag.unlink()


def test_a_turn_resolves_while_photos_mail_debriefs_and_standings_are_stuck(cluster):
    with slow_queues_stuck(cluster):
        see_a_turn_resolve(cluster.driver)


def test_a_repeated_poll_sees_a_change_made_at_the_other_server(cluster):
    driver = cluster.driver
    race = driver.post("races/", game="heat", cars=2)["id"]
    driver.post(f"races/{race}/start/")
    submission = wait_for(lambda: driver.decide(race), "the first plan")
    view = f"{cluster.second.url}/api/v1/races/{race}/view/"

    def poll():
        return driver.send("GET", view, headers=held).status_code

    wait_for(lambda: driver.get(f"races/{race}/view/")["awaited"] == [0], "the autopilot")
    held = {"If-None-Match": driver.send("GET", view).headers["ETag"]}
    assert [poll(), poll(), poll()] == [304, 304, 304]
    driver.submit(race, submission)
    assert poll() == 200


def test_two_servers_and_their_workers_behave_as_one_site(cluster, listen):
    """Each driver acts at one server and listens at the other. Two processes resolve turns."""
    first, second = Person(cluster.first, "first"), Person(cluster.second, "second")
    made = first.post("races/", game="heat", cars=2, options={"circuit": "usa", "laps": 1})
    race = made["id"]
    second.post(f"races/{race}/join/", invitation=made["invitation"])
    first.post(f"races/{race}/start/")
    elsewhere = {first: cluster.second, second: cluster.first}
    streams = {
        driver: listen(
            f"{site.url}/api/v1/races/{race}/stream/",
            {"Authorization": driver.http.headers["Authorization"]},
        )
        for driver, site in elsewhere.items()
    }
    assert all(stream.next() for stream in streams.values())
    logs = {driver: driver.get(f"races/{race}/events/")["results"] for driver in streams}

    def settled():
        shown = first.get(f"races/{race}/view/")
        return shown if shown["awaited"] else None

    for _ in range(12):
        assert any(driver.take_decision(race) for driver in streams)
        version = wait_for(settled)["version"]
        for driver, stream in streams.items():
            shown = {"version": 0}
            while shown["version"] < version:
                shown = stream.next().data
                logs[driver] += shown.pop("events")
            assert shown == driver.get(f"races/{race}/view/")
    for driver, log in logs.items():
        assert log == driver.get(f"races/{race}/events/")["results"]

    [token] = first.get("tokens/")["results"]
    first.send("DELETE", f"tokens/{token['id']}/")
    assert streams[first].next() is None  # No sweep ends a stream, so this came through Redis.


def test_wrong_passwords_are_counted_across_servers_even_without_redis(cluster):
    def log_in(site, name, password):
        given = {"username": name, "password": password, "name": "Token"}
        return httpx.post(f"{site.url}/api/v1/tokens/", json=given, timeout=60).status_code

    Person(cluster.first, "guessed")
    most, _seconds = settings.WRONG_PASSWORDS["program"]
    cluster.redis.kill()
    try:
        assert 429 not in [log_in(cluster.first, "guessed", "wrong") for _ in range(most)]
        assert log_in(cluster.second, "guessed", "wrong") == 429
        assert log_in(cluster.second, "driver", PASSWORD) == 201
    finally:
        cluster.redis.start()


def test_killed_children_are_replaced(cluster):
    for program, count in [(cluster.worker, 7), (cluster.first, 2)]:
        before = children(program)
        assert len(before) == count
        before[0].kill()
        wait_for(lambda: set(children(program)) - set(before), "a new process")  # noqa: B023
    wait_for(lambda: all(child.net_connections("tcp") for child in children(cluster.first)))


def test_everything_reconnects_by_itself(cluster):
    before = children(cluster.worker)
    cluster.postgres.start()
    cluster.redis.start()
    see_a_turn_resolve(cluster.driver)

    warnings = cluster.beat.output.count("Could not queue")
    with slow_queues_stuck(cluster):  # So that some tasks end while Redis hangs.
        cluster.redis.send(signal.SIGSTOP)
    try:
        wait_for(lambda: cluster.beat.output.count("Could not queue") > warnings)
        assert cluster.driver.get("races/")["results"]
    finally:
        cluster.redis.send(signal.SIGCONT)
    RedisClient.from_url(cluster.redis.url).flushall()
    see_a_turn_resolve(cluster.driver)

    seen = len(cluster.worker.output)
    sweeps = settings.CELERY_BEAT_SCHEDULE
    wait_for(lambda: all(task in cluster.worker.output[seen:] for task in sweeps), "every sweep")
    assert children(cluster.worker) == before


def test_sweeps_do_not_pile_up_without_a_worker(tmp_path):
    with (
        Redis(tmp_path) as redis,
        Beat(Site(tmp_path, REDIS_URL=redis.url, PITWALL_SWEEP_SECONDS=0.01)) as beat,
    ):
        client = RedisClient.from_url(redis.url)
        wait_for(lambda: client.llen("photos") >= BACKLOG_LIMIT)
        seen = client.info("commandstats")["cmdstat_llen"]["calls"]
        wait_for(lambda: client.info("commandstats")["cmdstat_llen"]["calls"] > seen + 200)
        assert client.llen("celery") == client.llen("photos") == BACKLOG_LIMIT
        beat.popen.terminate()
        assert beat.popen.wait(60) == 0


def test_a_worker_takes_its_children_with_it(cluster):
    started = children(cluster.worker)
    cluster.worker.popen.terminate()
    assert cluster.worker.popen.wait(60) == 0
    assert not any(child.is_running() for child in started)
