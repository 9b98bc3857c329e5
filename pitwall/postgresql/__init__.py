"""A database backend: Django's own, but quick to recover from a restart, and able to prepare."""
