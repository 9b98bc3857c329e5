"""Kessel-futam."""
