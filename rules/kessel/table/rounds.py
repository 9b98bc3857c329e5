"""Whose turn it is, and the Game Master's rulings on a vehicle or the whole race."""

from contextlib import suppress
from copy import deepcopy

from rules.game import Event
from rules.kessel.dice import DiceNeeded, Log
from rules.kessel.initiative import roll_initiative
from rules.kessel.orders import Turn
from rules.kessel.schemas.events import Exit
from rules.kessel.table.actions import KesselTableSanction
from rules.kessel.table.dice import DiceInOrder
from rules.kessel.table.schemas import KesselTableEvent
from rules.kessel.table.state import Move, Table
from rules.kessel.vehicle import Damage, begin_turn
from rules.refusal import Refusal, gettext_noop


def tell(log: Log, seat: int | None, data: KesselTableEvent) -> None:
    log.events.append(Event(log.round, seat, dict(data)))


def begin_round(table: Table, log: Log) -> None:
    table.state.order = roll_initiative(log, table.state.racing)
    _call_up(table, log, table.state.order[0])


def take_compulsory_steps(table: Table, log: Log, seat: int) -> None:
    vehicle = table.vehicle(seat)
    figures = begin_turn(log, vehicle)
    table.state.move = Move(Turn.of(vehicle, figures))


def pass_on(table: Table, log: Log, seat: int) -> None:
    """If it is this seat's turn, go on to the next vehicle or round."""
    state = table.state
    if seat != state.up:
        return
    state.up = state.move = None
    waiting = [each for each in state.order[state.order.index(seat) + 1 :] if each in state.racing]
    if waiting:
        _call_up(table, log, waiting[0])
    elif state.round == table.round_limit:
        state.out_of_rounds = True
    elif state.racing:
        state.round, state.order = state.round + 1, []


def finish(table: Table, log: Log, seat: int) -> None:
    table.racer(seat)
    table.state.finished.append(seat)
    log.tell(seat, {"type": "finish", "place": len(table.state.finished)})
    pass_on(table, log, seat)


def put_out(table: Table, log: Log, seat: int, reason: Exit) -> None:
    table.racer(seat)
    table.state.out.append(seat)
    log.tell(seat, {"type": "out", "reason": reason})
    pass_on(table, log, seat)


def sanction(table: Table, log: Log, action: KesselTableSanction) -> None:
    state, seat, penalty = table.state, action.seat, action.penalty
    table.vehicle(seat)
    if seat in state.disqualified:
        raise Refusal("disqualified", gettext_noop("That vehicle is already disqualified."))
    lost = action.actions if penalty == "actions" else 0
    tell(
        log,
        seat,
        {"type": "sanction", "penalty": penalty, "actions": lost, "reason": action.reason},
    )
    if penalty == "warning":
        state.records[seat].warnings += 1
    elif penalty == "actions":
        table.racer(seat).condition.passing += Damage(actions=lost)
    else:
        state.finished = [each for each in state.finished if each != seat]
        state.out = [each for each in state.out if each != seat]
        state.disqualified.append(seat)
        pass_on(table, log, seat)


def end(table: Table, log: Log, order: list[int]) -> None:
    state = table.state
    if sorted(order) != state.racing:
        message = gettext_noop("The order must name each vehicle that is still racing, once.")
        raise Refusal("wrong-order", message)
    if state.phase != "flag":
        tell(log, None, {"type": "stop"})
    state.stopped, state.up, state.move = list(order), None, None
    log.tell(
        None,
        {
            "type": "end",
            "reason": "round_limit" if state.out_of_rounds and order else "flag",
            "order": state.classification,
        },
    )


def _call_up(table: Table, log: Log, seat: int) -> None:
    """The turn begins at once, unless its compulsory steps call for dice."""
    table.state.up = seat
    with suppress(DiceNeeded):
        begin_turn(Log(DiceInOrder([])), deepcopy(table.vehicle(seat)))
        take_compulsory_steps(table, log, seat)
