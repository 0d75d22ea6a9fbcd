"""Engines turn texts into edits."""
