"""A finished race in figures, and the records that each circuit's races add up to."""
