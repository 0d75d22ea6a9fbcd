"""What reproduces the two papers."""
