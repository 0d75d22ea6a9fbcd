"""Turns texts into edits: engines, glossaries and the normaliser that joins them."""
