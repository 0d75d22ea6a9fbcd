"""Make an export safe to share, and put the real values back."""
