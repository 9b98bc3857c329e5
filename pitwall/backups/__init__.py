"""One archive of a whole site: taking it, and putting it back. docs/backups.md has the format."""
