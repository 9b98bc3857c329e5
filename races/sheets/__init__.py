"""Spreadsheets in and out. Reading one needs no database; matching it to a season does."""
