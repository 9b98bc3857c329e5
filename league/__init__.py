"""Leagues, drivers, seasons, entries, rounds, results and standings."""
