"""Scores of engines against labelled corpora."""
