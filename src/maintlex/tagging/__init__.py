"""A small trained tagger that runs in NumPy, and its models for equipment and names."""
