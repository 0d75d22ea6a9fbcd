"""Learning a new site from its unlabelled text and from a few decisions."""
