"""Turning an upload into clean WebP pictures. Nothing here touches the database."""
