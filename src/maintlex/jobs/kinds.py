"""What an option's annotation allows. The command line makes its flags from the same."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from maintlex.core.errors import InputError, option


class Between(NamedTuple):
    least: int
    most: int | None = None


Count = Annotated[int, Between(1)]
Seed = Annotated[int, Between(0, 2**31)]
Workers = Annotated[int, Between(1, 61)]  # The most that Windows can wait for.
# Text, for which a value of the second type may stand.
NameOrPath = Annotated[str, os.PathLike]
NameOrNumber = Annotated[str, Integral]
Day = Annotated[str, date]
Passphrase = Annotated[str, Callable]

_WANTED = {str: "text", float: "a number", bool: "True or False", Callable: "a function"}


class Kind(NamedTuple):
    """The type of one value, what `Annotated` adds to it, and whether there may be several."""

    base: Any
    extra: Any = None
    repeats: bool = False

    @classmethod
    def of(cls, annotation: Any) -> "Kind":
        origin, inner = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            return cls.of(next(each for each in inner if each is not NoneType))
        if origin in (Sequence, list):
            return cls.of(inner[0])._replace(repeats=True)
        if origin is Annotated:
            return cls.of(inner[0])._replace(extra=inner[1])
        return cls(annotation)


def checked(name: str, value: object, annotation: Any) -> Any:
    """Return a caller's value as the annotation has it. One value may stand for a list."""
    kind = Kind.of(annotation)
    if not kind.repeats:
        return _one(name, value, kind)
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    items: Any = value if is_many else [value]
    return tuple(_one(name, item, kind) for item in items)


def _one(name: str, value: Any, kind: Kind) -> Any:
    base, extra, _ = kind
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if base is int:
        least, most = extra
        if is_whole and least <= value <= (most or value):
            return int(value)
        wanted = f"a whole number from {least:,}" + (f" to {most:,}" if most else " up")
    elif get_origin(base) is Literal:
        if isinstance(value, str) and value in get_args(base):
            return value
        wanted = " or ".join(map(repr, get_args(base)))
    elif base is Path or extra is os.PathLike:
        text = os.fspath(value) if isinstance(value, os.PathLike) else value
        if isinstance(text, str) and text and "\0" not in text:
            return base(text)
        wanted = "a path" if base is Path else "a name or a path"
    elif (extra is Integral and is_whole) or (extra is date and isinstance(value, date)):
        return str(value)
    elif base is float and isinstance(value, Real) and not isinstance(value, bool):
        return float(value)
    else:
        base = get_origin(base) or base
        if isinstance(value, base) or (extra is Callable and callable(value)):
            return value
        wanted = _WANTED.get(base, "a threading.Event")
    # A passphrase of the wrong type is still a secret.
    shown = type(value).__name__ if extra is Callable else " ".join(repr(value)[:40].split())
    raise InputError(f"Give {option(name)} {wanted}, not {shown}.")
