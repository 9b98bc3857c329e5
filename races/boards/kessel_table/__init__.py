"""Kessel-futam on the Game Master's phone."""

from races.boards.kessel_table.board import TableBoard

BOARD = TableBoard()
