"""Kessel-futam as an online pilot sees it."""

from races.boards.kessel.board import KesselBoard

BOARD = KesselBoard()
