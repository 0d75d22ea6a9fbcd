"""The error that users are meant to see, and how a message names an option.

A message calls `option("date_order", "day-first")` as it is made, and gets the words of whoever
runs the job. Nothing is searched or replaced afterwards, so users' own text is never touched.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the place and says what to do."""


class Wording:
    """How a Python program names things. Each front end has a subclass."""

    sample_taxonomy = "Start from a built-in one, in the package's folder data/taxonomies."

    def option(self, name: str, value: str | int | None, quote: bool) -> str:
        return f"{name}=" if value is None else f"{name}={value!r}"

    def argument(self, value: str) -> str:
        return repr(value)

    def job(self, name: str, *arguments: str) -> str:
        return f"jobs.{name}({', '.join(arguments)})"


_WORDING: ContextVar[Wording] = ContextVar("wording")


def wording() -> Wording:
    return _WORDING.get(Wording())


@contextmanager
def worded_by(front_end: Wording) -> Iterator[None]:
    """Word this thread's errors and notes for a front end. A new thread starts with Python's."""
    token = _WORDING.set(front_end)
    try:
        yield
    finally:
        _WORDING.reset(token)


def option(name: str, value: str | int | None = None, *, quote: bool = False) -> str:
    """Name an option, given by its keyword. `quote` is for a value that may hold spaces."""
    return wording().option(name, value, quote)


def job_call(name: str, source: str | None = None, *options: str) -> str:
    """Show how to run a job, with options that `option` has named."""
    return wording().job(name, *([wording().argument(source)] if source else []), *options)


def file_error(error: OSError) -> InputError:
    place = f"{error.filename}: " if error.filename else ""
    advice = ". Check the name and its folder." * isinstance(error, FileNotFoundError)
    return InputError(f"{place}{error.strerror or error}{advice}")
