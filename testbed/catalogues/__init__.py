"""Keeping the translations in step with the source, without GNU gettext."""
