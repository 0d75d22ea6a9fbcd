"""The public home of `Labeller` and `Label`."""

from maintlex.labels.keywords import Label
from maintlex.labels.labeller import Labeller

__all__ = ["Label", "Labeller"]
