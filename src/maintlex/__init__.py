"""Make maintenance work-order text readable and safe to share."""

from typing import TYPE_CHECKING

from maintlex.core.errors import InputError
from maintlex.core.lazy import lazy_exports

if TYPE_CHECKING:
    from maintlex.core.edits import Edit, Mask
    from maintlex.normalise.normaliser import Normaliser, clean
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        dict.fromkeys(["Edit", "Mask"], "core.edits")
        | dict.fromkeys(["Normaliser", "clean"], "normalise.normaliser"),
    )

__all__ = ["Edit", "InputError", "Mask", "Normaliser", "clean"]
