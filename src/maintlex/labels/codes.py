"""Moved to `maintlex.tables.codes`."""

from maintlex.tables.codes import is_code, read_codes

__all__ = ["is_code", "read_codes"]
