"""Spreadsheets in and out. Only `planning` and `exporting` need a database."""
