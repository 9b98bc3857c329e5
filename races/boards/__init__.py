"""How each game is shown. The package named for its rules' key holds its `BOARD`."""

from importlib import import_module

from races.boards.board import Board, CourseEditor, DebriefBoard, KitBoard, OptionsForm


def board_for(key: str) -> Board:
    board: Board = import_module(f"{__name__}.{key}").BOARD
    return board


def editor_for(key: str) -> CourseEditor:
    editor: CourseEditor = import_module(f"{__name__}.{key}.editor").EDITOR
    return editor


def kits_for(key: str) -> KitBoard:
    kits: KitBoard = import_module(f"{__name__}.{key}.kits").KITS
    return kits


def debrief_board_for(key: str) -> DebriefBoard:
    board: DebriefBoard = import_module(f"{__name__}.{key}.debrief").DEBRIEFS
    return board


def solo_form_for(key: str) -> type[OptionsForm]:
    """The options that set one person against the game's own rivals."""
    form: type[OptionsForm] = import_module(f"{__name__}.{key}.solo").SoloOptionsForm
    return form
