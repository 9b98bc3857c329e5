"""Races, seats, the action log, deadlines and boards."""
