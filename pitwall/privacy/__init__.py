"""Exporting a person's data, and deleting their account."""
