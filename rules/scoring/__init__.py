"""Turning the results of any game into a championship table."""
