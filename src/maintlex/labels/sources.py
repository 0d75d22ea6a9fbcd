"""Moved to `maintlex.tables.sources`."""

from maintlex.tables.sources import joined_texts, replayable, rows_at

__all__ = ["joined_texts", "replayable", "rows_at"]
