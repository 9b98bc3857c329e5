"""The games that can be raced, by key."""

from rules.game import Game
from rules.heat.game import Heat

GAMES: dict[str, Game] = {Heat.key: Heat()}

TABLE_GAMES: dict[str, Game] = {}
"""For the games that can be refereed at a real table, the rules without a board."""
