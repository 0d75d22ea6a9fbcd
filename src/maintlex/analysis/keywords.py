"""Where the pickles of version 0.1.0 look for `Label`."""

from maintlex.labels.label import Label

__all__ = ["Label"]
