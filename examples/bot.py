"""A cautious Heat driver that uses only Pitwall's public API and Python's standard library.

    PITWALL_TOKEN=... python examples/bot.py http://127.0.0.1:8000 [RACE]

It plays your seat in that race, or else opens a one-lap race against the autopilot.
"""

import argparse
import json
import os
import sys
import time
from dataclasses import dataclass
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Refused(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: str = error["code"]


@dataclass(frozen=True)
class Api:
    site: str
    token: str

    def call(self, path: str, body: Json | None = None) -> Json:
        """GET, or POST if there is a body. Waits out a rate limit or an outage."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.site}/api/v1/{path}", data, headers)
        while True:
            try:
                with urlopen(request, timeout=30) as response:
                    return dict(json.load(response))
            except HTTPError as response:
                if response.code not in (429, 503):
                    raise Refused(json.load(response)["error"]) from None
                time.sleep(int(response.headers["Retry-After"]))


def cautious_action(me: Json) -> Json:
    """Keep to second gear, cool when possible, and take no risks. For a race with stock cards."""
    choices = me["choices"]
    if choices["decision"] == "plan":
        gear = min(choices["gears"], key=lambda gear: (gear["cost"], abs(gear["gear"] - 2)))
        cards = [*choices["playable"], *["heat"] * gear["cards"]][: gear["cards"]]
        return {"type": "plan", "gear": gear["gear"], "cards": cards}
    if choices["decision"] == "discard":
        return {"type": "discard", "cards": []}
    if choices["cooldown"]:
        return {"type": "cooldown", "count": choices["cooldown"]}
    return {"type": "slipstream", "spaces": 0}


def open_race(api: Api) -> int:
    race = api.call("races/", {"game": "heat", "cars": 3, "options": {"laps": 1}})
    api.call(f"races/{race['id']}/start/", {})
    return int(race["id"])


def play(api: Api, race: int, pause: float) -> None:
    while (shown := api.call(f"races/{race}/view/"))["status"] == "running":
        if shown["seat"] not in shown["awaited"]:
            time.sleep(pause)
            continue
        answer = {"step": shown["step"], "action": cautious_action(shown["view"]["me"])}
        try:
            api.call(f"races/{race}/actions/", answer)
        except Refused as refusal:
            if refusal.code != "stale_step":
                raise


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a Heat race on a Pitwall site.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("race", type=int, nargs="?", help="a started race in which you have a seat")
    parser.add_argument("--pause", type=float, default=1, help="seconds between looks at the race")
    arguments = parser.parse_args()
    if "PITWALL_TOKEN" not in os.environ:
        parser.error("set PITWALL_TOKEN to a token from your account page")
    api = Api(arguments.site.rstrip("/"), os.environ["PITWALL_TOKEN"])
    try:
        race = arguments.race or open_race(api)
        play(api, race, arguments.pause)
        shown = api.call(f"races/{race}/")
    except (Refused, URLError) as error:
        sys.exit(str(error))
    print(f"Race {race} is {shown['status']}.")
    for seat in sorted(shown["seats"], key=lambda seat: seat["place"] or sys.maxsize):
        print(seat["place"] or "-", seat["name"])


if __name__ == "__main__":
    main()
