"""Recognisers find values by their form or context, whatever a corpus has seen."""
