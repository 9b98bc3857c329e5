"""The bridge between a stored race and the rules."""

from django.utils.translation import gettext as _

from core.errors import Conflict
from races.models import Race
from rules.game import Game, Match
from rules.games import GAMES


def game_of(race: Race) -> Game:
    return GAMES[race.game]


def match_of(race: Race) -> Match:
    if not race.has_begun:
        raise Conflict("not_started", _("This race has not been started on the site."))
    return game_of(race).resume(race.config, race.seed, race.state)
