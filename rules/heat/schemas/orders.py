"""Standing orders: how a driver wants the rest of the round played."""

from typing import Annotated, Literal, cast

from pydantic import Field

from rules.heat.schemas.base import CardId
from rules.shapes import Incoming, Outgoing

MOST_HEAT = 20
MOST_DISCARDS = 20

Cooling = Literal["all", "ask"]
Boosting = Literal["never", "safe", "ask"]
Discards = Annotated[list[CardId], Field(max_length=MOST_DISCARDS)] | Literal["ask"]
HeatLimit = Annotated[int, Field(ge=0, le=MOST_HEAT)] | Literal["never", "ask"]


class HeatOrders(Incoming):
    """Secret, and good for one round. With no `ask` among them, the driver is asked nothing."""

    cool: Cooling = "ask"
    boost: Boosting = "ask"
    """`safe` boosts when no flip could cause a spin."""
    adrenaline: HeatLimit = "ask"
    """The most Heat that it may add to the cost of this turn's corners."""
    slipstream: HeatLimit = "ask"
    """The most Heat that it may add to the cost of this turn's corners."""
    discard: Discards = "ask"
    """Cards of the hand that the plan does not play."""

    @property
    def are_full(self) -> bool:
        return "ask" not in (self.cool, self.boost, self.adrenaline, self.slipstream, self.discard)

    def shown(self) -> "HeatOrdersShown":
        return cast(HeatOrdersShown, self.model_dump())


class HeatOrdersShown(Outgoing):
    """A driver's own orders, with the defaults filled in."""

    cool: Cooling
    boost: Boosting
    adrenaline: HeatLimit
    slipstream: HeatLimit
    discard: Discards


class HeatOrderedEvent(Outgoing):
    """Secret: the driver's standing orders made a choice. If it is taken, its events follow."""

    type: Literal["ordered"]
    action: str
    """The type of the action that was open to the driver."""
    taken: bool
