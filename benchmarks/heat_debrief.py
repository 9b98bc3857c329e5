"""Processor time of one driver's debrief: `python -m benchmarks.heat_debrief [RACES]`.

The driver makes half of their plans and discards without thought, which is near the worst case.
"""

import random
import sys
from statistics import median
from time import process_time

from rules.game import Json, Match
from rules.heat.circuits import CIRCUITS
from rules.heat.debrief import HeatCoach
from rules.heat.game import Heat

MODULES = {"garage": "draft", "weather": True, "event": "record-crowds"}


def careless(match: Match, dice: random.Random) -> Json:
    choices = match.view(0)["me"]["choices"]
    gears = [gear["gear"] for gear in choices["gears"] if not gear["cluttered"]]
    if gears and dice.random() < 0.5:
        gear = dice.choice(gears)
        return {"type": "plan", "gear": gear, "cards": dice.sample(choices["playable"], gear)}
    if choices["decision"] == "discard" and dice.random() < 0.5:
        return {"type": "discard", "cards": []}
    return match.autopilot(0)


def seconds_for(number: int) -> float:
    game, seed, dice = Heat(), str(number), random.Random(number)
    options = {"circuit": list(CIRCUITS)[number % len(CIRCUITS)], "laps": 2}
    config = game.configure(options | (MODULES if number % 2 else {}), [{}] * 6)
    match, actions = game.start(config, seed), []
    match.advance()
    while awaited := match.awaited():
        seat = awaited[0]
        actions.append((seat, match.autopilot(seat) if seat else careless(match, dice)))
        match.apply(*actions[-1])
        match.advance()
    started = process_time()
    HeatCoach().debrief(config, seed, actions, 0)
    return process_time() - started


if __name__ == "__main__":
    times = [seconds_for(number) for number in range(int(sys.argv[1]) if sys.argv[1:] else 8)]
    print(f"{len(times)} debriefs: median {median(times):.1f} s, slowest {max(times):.1f} s")
