"""Times the engine's replay of six-car, two-lap races of Heat from their seeds and actions.

Run from the project's root: python -m benchmarks.heat_replay
"""

import statistics
import sys
import time

from rules.game import Json, replay
from rules.heat.game import Heat

GAME = Heat()
CARS = 6
CIRCUITS = ("usa", "italy", "great-britain", "france")
SEEDS = ("first", "second")
REPEATS = 15
BUDGET_MS = 25
MODULES: dict[str, Json] = {
    "base game": {},
    "draft, weather and an event": {"garage": "draft", "weather": True, "event": "on-television"},
}


def recorded(config: Json, seed: str) -> list[tuple[int, Json]]:
    """The actions of a race among autopilots."""
    match, actions = replay(GAME, config, seed, []), []
    while awaited := match.awaited():
        actions.append((awaited[0], match.autopilot(awaited[0])))
        match.apply(*actions[-1])
        match.advance()
    return actions


def replay_time(options: Json, seed: str) -> float:
    """Milliseconds of processor time: the best try, as other work on the machine only adds."""
    config = GAME.configure({**options, "laps": 2}, [{}] * CARS)
    actions, times = recorded(config, seed), []
    for _ in range(REPEATS):
        started = time.process_time()
        replay(GAME, config, seed, actions)
        times.append((time.process_time() - started) * 1000)
    return min(times)


def main() -> None:
    slowest = 0.0
    for name, options in MODULES.items():
        times = [replay_time({**options, "circuit": c}, seed) for c in CIRCUITS for seed in SEEDS]
        print(f"{name}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
        slowest = max(slowest, *times)
    if slowest >= BUDGET_MS:
        sys.exit(f"A replay took {BUDGET_MS} ms or more.")


if __name__ == "__main__":
    main()
