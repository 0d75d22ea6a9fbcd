"""Make maintenance work-order text readable and safe to share."""

from maintlex.edits import Edit, Mask
from maintlex.errors import InputError
from maintlex.normaliser import Normaliser, clean

__all__ = ["Edit", "InputError", "Mask", "Normaliser", "clean"]
