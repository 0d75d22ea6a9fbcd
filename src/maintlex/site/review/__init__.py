"""A review: its questions, its answers and the folder that keeps them."""
