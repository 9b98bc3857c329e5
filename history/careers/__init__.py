"""What drivers and vehicles have done over the seasons, and their ratings."""
