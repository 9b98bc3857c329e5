"""Heat as a player sees it."""

from races.boards.heat.board import HeatBoard

BOARD = HeatBoard()
