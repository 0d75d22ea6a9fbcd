"""The local page on which a person settles terms and corrects texts."""
