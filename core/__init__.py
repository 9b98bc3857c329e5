"""Plumbing that the apps share: errors, the audit trail, the queue, limits and API basics."""
