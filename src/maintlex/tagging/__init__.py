"""A small trained tagger that runs in NumPy, and its model for equipment."""
