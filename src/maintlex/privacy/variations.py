"""Random values with the form of a real one. Each generator offers choices without end."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from importlib import import_module
from itertools import count, product
from math import prod
from random import Random
from string import ascii_lowercase, digits

from maintlex.text.language import load_language

_SEARCHED_WHOLE = 1000
_TRIES = 40
_MONTHS = load_language("en").months[:12]
_DATE_PART = re.compile(
    r"(?P<time>\d\d?(?::\d\d){1,2})|(?P<number>\d+)(?P<ordinal>st|nd|rd|th)?|(?P<word>[^\W\d_]+)"
)
_SHORT_YEAR = re.compile(r"^(\d\d?[-./ ]?(?:\d\d?[-./]|[a-z]{3,9}[-./ ]?))\d\d\b(?!:)")
_COMPACT_DATE = re.compile(r"((?:19|20)\d\d|\d\d)(\d\d)((?:19|20)\d\d|\d\d)")
_NAME_LOCALES = ("en", "en_GB", "en_IE", "en_IN", "en_NZ", "en_US", "es_ES", "it_IT", "nl_NL")


def alphabets(run: str) -> list[str]:
    """What each character of a run may become. Leading zeros stay, and no new ones appear."""
    if not run.isdecimal():
        return [ascii_lowercase] * len(run)
    if len(run) == 1:
        return [digits]
    zeros = min(len(run) - len(run.lstrip("0")), len(run) - 1)
    first = digits[1:] if run.strip("0") else digits
    return ["0"] * zeros + [first] + [digits] * (len(run) - zeros - 1)


def all_of_shape(shape: Sequence[str]) -> list[str] | None:
    """Every value of a shape, unless there are many."""
    if len(shape) > 30 or prod(map(len, shape)) > _SEARCHED_WHOLE:
        return None
    return list(map("".join, product(*shape)))


def vary_run(run: str, random: Random) -> Iterator[str]:
    """Runs of letters or digits like `run`, and longer ones once those are used up."""
    strict = alphabets(run)
    yield from (choice for choice in _draw(strict, random) if choice != run)
    yield run
    for extra in count():
        yield from _draw([strict[-1] if run.isalpha() else digits] * (len(run) + extra), random)


def _draw(shape: Sequence[str], random: Random) -> Iterator[str]:
    for _ in range(_TRIES):
        yield "".join(map(random.choice, shape))
    rest = all_of_shape(shape) or []
    yield from random.sample(rest, len(rest))


def vary_name(role: str, random: Random) -> Iterator[str]:
    """Real `first` or `last` names, and then blends of them."""
    names = _names(role)
    for attempt in count():
        parts = [random.choice(names) for _ in range(1 + attempt // _TRIES)]
        yield "".join([part[:4] for part in parts[:-1]] + parts[-1:])


@cache
def _names(role: str) -> list[str]:
    providers = [import_module(f"faker.providers.person.{code}").Provider for code in _NAME_LOCALES]
    names = {name.lower() for provider in providers for name in getattr(provider, f"{role}_names")}
    return sorted(name for name in names if name.isascii() and name.isalpha() and len(name) > 3)


def vary_date(date: str, random: Random) -> Iterator[str]:
    """Dates written like the lower-case `date`, valid whether the day or the month comes first."""
    short_year = _SHORT_YEAR.match(date)
    for attempt in count():
        varied = _DATE_PART.sub(partial(_vary_date_part, random=random, attempt=attempt), date)
        if short_year and attempt > _TRIES:
            varied = _SHORT_YEAR.sub(rf"\g<1>{random.randrange(100):02}", varied)
        # There are only so many dates without a year.
        yield varied if attempt < 10 * _TRIES else f"{varied}/{random.randint(1000, 2999)}"


def _vary_date_part(part: re.Match[str], random: Random, attempt: int) -> str:
    if part["time"]:
        hour, *rest = part["time"].split(":")
        low, high = (13, 23) if int(hour) > 12 else (1, 12 if len(hour) > 1 else 9)
        minutes = [f"{random.randrange(60):02}" for _ in rest]
        return ":".join([str(random.randint(low, high)).zfill(len(hour)), *minutes])
    if word := part["word"]:
        if len(word) < 3 or not any(month.startswith(word) for month in _MONTHS):
            return word
        month = random.choice(_MONTHS)
        return month if word in _MONTHS and word != "may" else month[:3]
    compact = _COMPACT_DATE.fullmatch(part["number"])
    fields = compact.groups() if compact else [part["number"]]
    number = "".join(_vary_field(field, random, attempt) for field in fields)
    if not part["ordinal"]:
        return number
    endings = {"1": "st", "2": "nd", "3": "rd"}
    return number + ("th" if number[-2:-1] == "1" else endings.get(number[-1], "th"))


def _vary_field(field: str, random: Random, attempt: int) -> str:
    if len(field) == 4 and 1900 <= int(field) < 2100:
        low, high = int(field) - 5 - min(attempt, 400), int(field) + min(attempt, 100)
    elif len(field) > 2:
        return "".join(map(random.choice, alphabets(field)))
    elif len(field) == 1:
        low, high = 1, 9
    elif 1 <= int(field) <= 12:
        low, high = 1, 12
    else:
        low, high = (13, 28) if 13 <= int(field) <= 31 else (32, 99)
    return str(random.randint(low, high)).zfill(len(field))


def in_case_of(model: str, word: str) -> str:
    """Write a lower-case word in the case of `model`."""
    if model.isupper():
        return word.upper()
    if model[:1].isupper() and (model[1:].islower() or len(model) != len(word)):
        return word.capitalize()
    if len(model) != len(word):
        return word
    return "".join(
        new.upper() if old.isupper() else new for old, new in zip(model, word, strict=True)
    )
