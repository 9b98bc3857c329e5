"""How each game is shown. The package named for its rules' key holds its `BOARD`."""

from importlib import import_module

from races.boards.board import Board, CourseEditor, KitBoard


def board_for(key: str) -> Board:
    board: Board = import_module(f"{__name__}.{key}").BOARD
    return board


def editor_for(key: str) -> CourseEditor:
    editor: CourseEditor = import_module(f"{__name__}.{key}.editor").EDITOR
    return editor


def kits_for(key: str) -> KitBoard:
    kits: KitBoard = import_module(f"{__name__}.{key}.kits").KITS
    return kits
