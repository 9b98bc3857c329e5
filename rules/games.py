"""The games that can be raced, by key."""

from collections.abc import Sequence

from rules.game import Coach, Game, GameWithKits, GameWithSeasons, Programme
from rules.heat.debrief import HeatCoach
from rules.heat.game import Heat
from rules.kessel.game import Kessel
from rules.kessel.table.game import KesselTable
from rules.records import GameWithVenues

GAMES: dict[str, Game] = {Heat.key: Heat(), Kessel.key: Kessel()}

TABLE_GAMES: dict[str, Game] = {"kessel": KesselTable()}
"""For the games that can be refereed at a real table, the rules without a board."""

SEASON_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, GameWithSeasons)}
KIT_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, GameWithKits)}
VENUE_GAMES = {key: game for key, game in GAMES.items() if isinstance(game, GameWithVenues)}

DAMAGE_GAMES = frozenset({Kessel.key})
"""Those whose kit is lasting damage, which only a campaign carries from race to race."""

COACHES: dict[str, Coach] = {Heat.key: HeatCoach()}
"""For the games whose drivers get a debrief."""


def programmes_of(game: str) -> Sequence[Programme]:
    """A game's ready-made seasons, if it has any."""
    return SEASON_GAMES[game].programmes() if game in SEASON_GAMES else ()
