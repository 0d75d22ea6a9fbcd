"""`InputError` under the name that released tracebacks and docs show."""

from maintlex.core.errors import InputError

__all__ = ["InputError"]
