"""Make maintenance work-order text readable and safe to share."""

from maintlex.core.edits import Edit, Mask
from maintlex.core.errors import InputError
from maintlex.normalise.normaliser import Normaliser, clean

__all__ = ["Edit", "InputError", "Mask", "Normaliser", "clean"]
