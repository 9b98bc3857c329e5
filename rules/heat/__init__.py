"""Heat: Pedal to the Metal, a card-driven racing game."""
