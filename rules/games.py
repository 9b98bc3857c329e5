"""The games that can be raced, by key."""

from rules.game import Game
from rules.heat.game import Heat

GAMES: dict[str, Game] = {Heat.key: Heat()}
