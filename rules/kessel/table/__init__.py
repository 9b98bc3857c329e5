"""Refereeing at a real table: the same rules, with the measuring left to the Game Master."""
