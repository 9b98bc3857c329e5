import json

import pytest

from rules.game import REFEREE, replay
from rules.kessel.table.match import UNDO_DEPTH
from tests.rules.kessel.table.tables import FIELD, GAME, random_race

CONFIG = GAME.configure({"round_limit": 6}, FIELD)
seeds = pytest.mark.parametrize("seed", range(8))


@seeds
def test_a_replay_and_a_resumed_dump_are_exact(seed):
    log = []
    for match, before, action, events in random_race(seed):
        if events is not None:
            log.append((REFEREE, action))
            resumed = GAME.resume(CONFIG, str(seed), json.loads(json.dumps(before)))
            assert resumed.apply(REFEREE, action) == events
            assert resumed.dump() == match.dump()
    assert replay(GAME, CONFIG, str(seed), log).dump() == match.dump()
    assert sorted(placing.seat for placing in match.result()) == [0, 1, 2, 3]


@seeds
def test_a_refusal_changes_nothing_and_an_undo_restores(seed):
    standing, steps = [], set()
    for match, before, action, events in random_race(seed):
        if events is None:
            assert match.dump() == before
            continue
        if action["type"] == "undo":
            assert match.dump()["table"] == standing.pop()
        else:
            standing.append(before["table"])
        assert len(match.dump()["journal"]["history"]) <= UNDO_DEPTH
        assert match.step(REFEREE) not in steps
        steps.add(match.step(REFEREE))


@seeds
def test_all_that_is_told_has_its_published_shape(seed):
    for match, before, action, events in random_race(seed):
        if events is None:
            continue
        view = GAME.schemas.view.validate_python(match.view(None))
        assert view["turn"] is None or view["turn"]["actions_left"] >= 0
        for event in events:
            GAME.schemas.event.validate_python(event.data)
        previews = [GAME.resume(CONFIG, key, before).preview(REFEREE, action) for key in "ab"]
        assert GAME.schemas.preview.validate_python(previews[0]) == previews[1]
