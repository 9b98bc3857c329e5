"""The bridge between a stored race and the rules."""

from django.utils.translation import gettext as _

from core.errors import Conflict, Invalid
from races.boards import board_for
from races.boards.board import Board
from races.models import Race
from rules.game import STOP, Game, Json, Match
from rules.games import GAMES, TABLE_GAMES


def game_of(race: Race) -> Game:
    return rules_for(race.game, race.mode)


def rules_for(game: str, mode: str) -> Game:
    if mode != Race.Mode.REFEREED:
        return GAMES[game]
    if game not in TABLE_GAMES:
        message = _("%(game)s needs no referee. Type in the result instead.")
        raise Invalid("not_refereed", message % {"game": GAMES[game].name}, field="mode")
    return TABLE_GAMES[game]


def can_be_stopped(race: Race) -> bool:
    return STOP["type"] in game_of(race).site_actions


def board_of(race: Race) -> Board:
    return board_for(game_of(race).key)


def match_of(race: Race) -> Match:
    if not race.has_begun:
        raise Conflict("not_started", _("This race has not been started on the site."))
    return game_of(race).resume(race.config, race.seed, race.state)


def plan_summary(game: str, options: Json) -> str:
    """Options that a season has stored in part, in a few words."""
    return board_for(game).summary(GAMES[game].check_options(options))
