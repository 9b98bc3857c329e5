"""Campaigns: purses, shops, repairs and a journal. These are Pitwall's house rules."""
