"""The adjudicator: every game's rules in plain Python, with no Django and no storage."""
