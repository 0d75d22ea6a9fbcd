"""Says what an order is about: its fault and its action."""
