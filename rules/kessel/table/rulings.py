"""From an action to the rule that it calls for."""

from typing import Any

from rules.kessel.dice import Log
from rules.kessel.table import actions, rounds, turns
from rules.kessel.table.schemas import Phase
from rules.kessel.table.state import Table
from rules.refusal import Refusal, gettext_noop

AWAITED: dict[Phase, str] = {
    "initiative": gettext_noop("Roll this round’s initiative first."),
    "compulsory": gettext_noop("Roll this turn’s compulsory steps first."),
    "turn": gettext_noop("A turn is being played. End it first."),
    "flag": gettext_noop("There are no turns left to play. End the race."),
    "over": gettext_noop("The race is over."),
}


def out_of_turn(phase: Phase) -> Refusal:
    return Refusal("not-now", AWAITED[phase])


def rule(table: Table, log: Log, action: Any) -> None:
    """It may change the table and then refuse, so give it a copy."""
    state = table.state
    match action:
        case actions.KesselTableFinish():
            rounds.finish(table, log, action.seat)
        case actions.KesselTableRetire():
            rounds.put_out(table, log, action.seat, "retired")
        case actions.KesselTableSanction():
            rounds.sanction(table, log, action)
        case actions.KesselTableEnd():
            rounds.end(table, log, action.order)
        case actions.KesselTableInitiative():
            if state.phase != "initiative":
                raise out_of_turn(state.phase)
            rounds.begin_round(table, log)
        case actions.KesselTableCompulsory():
            if state.up is None or state.move:
                raise out_of_turn(state.phase)
            rounds.take_compulsory_steps(table, log, state.up)
        case _:
            if state.up is None or state.move is None:
                raise out_of_turn(state.phase)
            turns.play(table, log, table.vehicle(state.up), state.move, action)
