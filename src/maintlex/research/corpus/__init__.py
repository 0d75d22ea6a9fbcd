"""Fetches, profiles and splits labelled corpora."""
