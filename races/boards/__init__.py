"""How each game is shown. The package named for a game's key holds its `BOARD`."""

from importlib import import_module

from races.boards.board import Board


def board_for(game: str) -> Board:
    board: Board = import_module(f"{__name__}.{game}").BOARD
    return board
