"""What finished races add up to: replays, records, careers, ratings and debriefs."""
