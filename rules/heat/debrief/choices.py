"""A driver's choices, each beside the autopilot's, and what the difference costs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from rules.game import Json
from rules.heat.debrief.simulation import as_known, play_out
from rules.heat.game import HeatMatch
from rules.heat.schemas import SCHEMAS
from rules.heat.state import Race


class Effort(NamedTuple):
    name: str
    """Seeds the samples, so that a second look is independent of the first."""
    samples: int
    turns: int


class Loss(NamedTuple):
    rounds: float
    error: float
    """The standard error."""


@dataclass(frozen=True)
class Choice:
    known: Race
    seat: int
    played: Json
    instead: Json

    @classmethod
    def at(cls, match: HeatMatch, seat: int, played: Json) -> "Choice":
        known = as_known(match.race, seat)
        return cls(known, seat, _tidied(played), _tidied(HeatMatch(known).autopilot(seat)))

    @property
    def round(self) -> int:
        return self.known.state.round

    @property
    def is_debatable(self) -> bool:
        return self.played != self.instead and self.instead["type"] != "retire"

    def loss(self, effort: Effort, pause: Callable[[], None]) -> Loss:
        """Both actions meet the same shuffles, so that most of the luck cancels out."""

        def finishes(action: Json) -> Iterable[float]:
            for number in range(effort.samples):
                sample = f"{effort.name} {number}"
                yield play_out(
                    self.known, self.seat, action, sample=sample, turns=effort.turns, pause=pause
                )

        pairs = zip(finishes(self.played), finishes(self.instead), strict=True)
        losses = [played - instead for played, instead in pairs]
        return Loss(fmean(losses), stdev(losses) / sqrt(len(losses)))


def _tidied(action: Json) -> Json:
    """One spelling for actions that mean the same."""
    parsed = SCHEMAS.action.validate_python(action)
    tidy: Json = parsed.model_dump(mode="json", exclude_defaults=True)
    return tidy | {"cards": sorted(tidy["cards"])} if "cards" in tidy else tidy
