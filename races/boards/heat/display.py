"""Turns a seat's view of the race into what the templates show."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from django.utils.translation import gettext

from races.boards.board import Scene
from races.boards.heat.cards import Face, face, faces
from races.boards.heat.drawing import Drawing, draw, place
from races.boards.heat.glossary import EVENTS, Term
from races.boards.heat.orders import OrdersForm, orders_form
from races.boards.heat.reactions import Reaction, reactions
from races.boards.heat.track import Track
from rules.heat.legal import GEARS
from rules.heat.schemas.view import HeatCar, HeatGearChoice, HeatOwnSeat, HeatView


@dataclass(frozen=True, slots=True)
class Car:
    facts: HeatCar
    driver: str
    is_mine: bool
    is_awaited: bool
    gap: int
    """Spaces behind the leader."""
    space: int
    """Where it is drawn."""
    offset: int
    at: str
    heading: int
    revealed: list[Face]
    top_discard: Face | None
    upgrades: list[Face]

    @property
    def number(self) -> int:
        return self.facts["seat"] + 1


@dataclass(frozen=True, slots=True)
class HandCard:
    face: Face
    selectable: bool
    planned: bool


@dataclass(frozen=True, slots=True)
class Gear:
    number: int
    choice: HeatGearChoice | None
    """Nothing if the gear cannot be reached or paid for."""


@dataclass(frozen=True, slots=True)
class NextCorner:
    distance: int
    limit: int


@dataclass(frozen=True, slots=True)
class Cockpit:
    car: Car
    seat: HeatOwnSeat
    hand: list[HandCard]
    orders: OrdersForm
    gears: list[Gear]
    reactions: list[Reaction]
    offered: list[Face]
    """By the draft."""
    salvageable: list[Face]
    refreshable: list[Face]
    engine: list[bool]
    """One light for each Heat that the engine can hold."""
    next_corner: NextCorner | None
    to_flag: int
    deck: list[tuple[Face, int]]
    discard: list[tuple[Face, int]]


@dataclass(frozen=True, slots=True)
class Display:
    view: HeatView
    circuit_name: str
    drawing: Drawing
    cars: list[Car]
    """Leader first."""
    cockpit: Cockpit | None
    event: Term | None
    market: list[Face]
    """The draft, for whoever is not choosing from it just now."""

    @property
    def upgraded(self) -> list[Car]:
        """By number, so that an overtake does not redraw the list and fold it."""
        return sorted((car for car in self.cars if car.upgrades), key=lambda car: car.number)


def display(scene: Scene) -> Display:
    view = cast(HeatView, scene.view)
    circuit, me = view["circuit"], view["me"]
    track = Track(circuit["spaces"], tuple((c["space"], c["limit"]) for c in circuit["corners"]))
    cars = [_car(view, track, car, scene.names[car["seat"]]) for car in view["cars"]]
    mine = next((car for car in cars if car.is_mine and car.facts["on_track"]), None)
    racing = view["phase"] != "over"
    choosing = me is not None and me["choices"]["decision"] is not None
    return Display(
        view=view,
        circuit_name=gettext(circuit["name"]),
        drawing=draw(track, len(cars)),
        cars=sorted(cars, key=lambda car: car.facts["place"]),
        cockpit=_cockpit(view, track, me, mine) if me and mine and racing else None,
        event=EVENTS.get(view["conditions"]["event"] or ""),
        market=faces(view["draft"]["market"]) if view["draft"] and not choosing else [],
    )


def _car(view: HeatView, track: Track, car: HeatCar, driver: str) -> Car:
    space, spot = car["space"], car["spot"]
    if view["phase"] == "over":
        # Cars that finished in different rounds may share a spot, so all are parked in order.
        space, spot = view["laps"] * track.spaces + len(view["cars"]) - car["place"], "inside"
    middle, offset = space + 0.5, track.offset(space, spot)
    leader = min(view["cars"], key=lambda other: other["place"])
    return Car(
        facts=car,
        driver=driver,
        is_mine=view["me"] is not None and view["me"]["seat"] == car["seat"],
        is_awaited=car["seat"] in view["awaited"],
        gap=leader["space"] - car["space"],
        space=space,
        offset=round(offset),
        at=place(track, middle, offset),
        heading=round(track.heading(middle)),
        revealed=faces(car["revealed"]),
        upgrades=faces(car["upgrades"]),
        top_discard=face(car["top_discard"]) if car["top_discard"] else None,
    )


def _cockpit(view: HeatView, track: Track, me: HeatOwnSeat, car: Car) -> Cockpit:
    space, engine = car.facts["space"], car.facts["engine"]
    to_flag = max(0, view["laps"] * track.spaces - space)
    gears = {choice["gear"]: choice for choice in me["choices"]["gears"]}
    return Cockpit(
        car=car,
        seat=me,
        hand=_hand(me),
        orders=orders_form(view, me),
        gears=[Gear(number, gears.get(number)) for number in GEARS],
        reactions=reactions(me["choices"]),
        offered=faces(me["choices"]["upgrades"]),
        salvageable=faces(sorted(me["discard"])) if me["choices"]["salvage"] else [],
        refreshable=faces(me["choices"]["refresh"]),
        engine=[light < engine for light in range(max(engine, view["circuit"]["heat"]))],
        next_corner=_next_corner(view, track, space, to_flag),
        to_flag=to_flag,
        deck=_tally(me["deck"]),
        discard=_tally(me["discard"]),
    )


def _next_corner(view: HeatView, track: Track, space: int, to_flag: int) -> NextCorner | None:
    """Nothing if the flag comes first, since a corner past it does not count."""
    coming = track.next_corner(space)
    if coming is None or coming[0] + 1 >= to_flag:
        return None
    distance, corner = coming
    limits = {each["space"]: each["limit"] for each in view["conditions"]["corners"]}
    return NextCorner(distance, limits[corner])


def _hand(me: HeatOwnSeat) -> list[HandCard]:
    selectable = {*me["choices"]["playable"], *me["choices"]["discardable"]}
    planned = Counter(me["plan"]["cards"] if me["plan"] else ())
    hand = []
    for card in me["hand"]:
        hand.append(HandCard(face(card), card in selectable, planned[card] > 0))
        planned[card] -= 1
    return hand


def _tally(cards: list[str]) -> list[tuple[Face, int]]:
    return [(face(card), count) for card, count in sorted(Counter(cards).items())]
