"""Rules and trade knowledge for one language, read from `data/languages`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

TODAY = Path(__file__).parents[1] / "data" / "languages"
FORMAT_1 = TODAY.parent / "format-1" / "languages"


@dataclass(frozen=True)
class Sense:
    """What a word means after or before certain others."""

    means: str
    after: Sequence[str] = ()
    before: Sequence[str] = ()
    unless_beside: Sequence[str] = ()


@dataclass(frozen=True)
class Language:
    """`data/languages/en/rules.toml` explains the fields. A language without files has none.

    A model folder holds these as they were in training, so a new field needs an empty default.
    """

    negations: Sequence[str] = ()
    negative_endings: Sequence[str] = ()
    negative_prefixes: Sequence[str] = ()
    number_labels: Mapping[str, str] = field(default_factory=dict)
    units: Sequence[str] = ()
    periods: Sequence[str] = ()
    round_units: Mapping[str, str] = field(default_factory=dict)
    counted: Sequence[str] = ()
    months: Sequence[str] = ()
    doubtful_months: Sequence[str] = ()
    ordinal_endings: Sequence[str] = ()
    spelling_variants: Sequence[Sequence[str]] = ()
    prefixes: Sequence[str] = ()
    suffixes: Sequence[str] = ()
    plural: str = ""
    vowels: str = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûü"
    spelt_numbers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    senses: Mapping[str, Sense] = field(default_factory=dict)
    abbreviations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    trade_words: Mapping[str, str] = field(default_factory=dict)  # lower case to usual case

    def __hash__(self) -> int:
        return hash(tuple(self.trade_words))

    @classmethod
    def read(cls, saved: dict[str, Any]) -> Self:
        senses: Any = {word: Sense(**sense) for word, sense in saved.get("senses", {}).items()}
        return cls(**saved | {"senses": senses})


@cache
def load_language(code: str | None, edition: Path = TODAY) -> Language:
    if not code or not (edition / code).is_dir():
        return Language()
    folder = edition / code
    rules = tomllib.loads((folder / "rules.toml").read_text(encoding="utf-8"))
    rules["abbreviations"] = {row[0]: row[1:] for row in _rows(folder / "abbreviations.tsv")}
    rules["trade_words"] = {word.lower(): word for (word,) in _rows(folder / "words.txt")}
    return Language.read(rules)


def _rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
