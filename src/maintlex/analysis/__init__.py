"""Label, embed and search work orders. Keyword labelling needs only the base install."""

from maintlex.analysis.keywords import Label
from maintlex.analysis.labeller import Labeller

__all__ = ["Label", "Labeller"]
