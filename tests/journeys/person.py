"""Someone who knows a running site only through its public API."""

import httpx

from examples.bot import cautious_action
from testbed.processes import wait_for
from tests.people import PASSWORD


class Person:
    def __init__(self, site, username):
        self.http = httpx.Client(base_url=f"{site.url}/api/v1/", timeout=30, trust_env=False)
        login = {"username": username, "password": PASSWORD}
        self.post("accounts/", **login, email=f"{username}@example.org")
        token = self.post("tokens/", **login, name="Journey")["token"]
        self.http.headers["Authorization"] = f"Bearer {token}"

    def get(self, path, **query):
        return answer_of(self.http.get(path, params=query))

    def post(self, path, **body):
        return answer_of(self.http.post(path, json=body))

    def take_decision(self, race):
        """Answer the current step of a Heat race, if awaited, and return the accepted action."""
        shown = self.get(f"races/{race}/view/")
        if shown["seat"] not in shown["awaited"]:
            return None
        action = cautious_action(shown["view"]["me"])
        return self.post(f"races/{race}/actions/", step=shown["step"], action=action)


def answer_of(response):
    assert response.is_success, f"{response.request.url}: {response.status_code} {response.text}"
    return response.json()


def race_to_the_flag(race, people):
    """Returns the finished race."""

    def play_a_little():
        while [person for person in people if person.take_decision(race)]:
            pass
        shown = people[0].get(f"races/{race}/")
        return shown["status"] == "finished" and shown

    return wait_for(play_a_little, "the flag")
