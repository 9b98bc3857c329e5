"""Vehicles, their photos, registrations and inspections."""
