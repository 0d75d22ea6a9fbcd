"""Taxonomy files: the classes of fault and action, and the keywords that show them."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from maintlex.core.errors import InputError, wording
from maintlex.labels.phrases import PhraseIndex
from maintlex.tables.readers.source import TextFile
from maintlex.text.phrases import GAP

FORMAT_VERSION = 1
MAX_BYTES = 2_000_000
SHIPPED = Path(__file__).parents[1] / "data" / "taxonomies"

Role = Literal["faults", "actions", "ignore", "before", "after", "joiners"]
_SECTIONS = ("format", "groups", "ignore", "negation", "faults", "actions")
# "low...flow" as people type it, or with the one character that autocorrect makes of three dots.
_TYPED_GAP = re.compile(r"\.\.\.|…")


class Keyword(NamedTuple):
    """What a phrase means. A negation `reaches` past other words if its phrase ends in a gap.

    `rank` is its class's place in the file.
    """

    role: Role
    rank: int = 0
    name: str = ""
    hint: bool = False
    reaches: bool = False


@dataclass(frozen=True)
class Taxonomy:
    """Class names in order of precedence, an index of all phrases, and the file's text."""

    faults: tuple[str, ...]
    actions: tuple[str, ...]
    index: PhraseIndex[Keyword]
    source: str


def taxonomy_path(source: str | PathLike[str]) -> Path:
    """Return the file behind a shipped taxonomy's name or a path."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    path = shipped.get(str(source).lower(), Path(source))
    if not path.is_file():
        raise InputError(f"There is no taxonomy {source}. Give a file, or {' or '.join(shipped)}.")
    return path


def load_taxonomy(source: str | PathLike[str]) -> Taxonomy:
    path = taxonomy_path(source)
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES:,} bytes, which is too large for a taxonomy.")
    source_text = TextFile.beside_input(path).read_whole()
    try:
        return _parse(source_text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"Cannot read the taxonomy {path}: {error}. {wording().sample_taxonomy}"
        ) from error


def _load_toml(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        hint = 'names and phrases go in straight quotes, as in [faults."Low flow"]'
        raise ValueError(f"{error}; {hint}") from error


def _parse(source: str) -> Taxonomy:
    # Windows PowerShell's > reads a printed taxonomy in the console's code page.
    if "├" in source:
        raise ValueError("PowerShell's > has garbled its accents; make the copy in Command Prompt")
    document = _load_toml(source)
    version = document.get("format", FORMAT_VERSION)
    if str(version) != str(FORMAT_VERSION):
        raise ValueError(f"it has format {version!r}, and this maintlex reads {FORMAT_VERSION}")
    _refuse_unknown(document, _SECTIONS, "the file")
    groups = {
        name: _phrases(members, f"the group {name}")
        for name, members in _table(document.get("groups", {}), "groups").items()
    }
    index: PhraseIndex[Keyword] = PhraseIndex(groups)
    for rank, (place, role, name, lists) in enumerate(_keyword_lists(document)):
        for language, phrases in _table(lists, place).items():
            if len(language) != 2:
                raise ValueError(f"{language} under [{place}] is not a language code such as en")
            for phrase in _phrases(phrases, f"{language} under [{place}]"):
                words = phrase.removeprefix("?")
                reaches = role == "before" and words.endswith(GAP)
                keyword = Keyword(role, rank, name, phrase.startswith("?"), reaches)
                words = words.removesuffix(GAP) if reaches else words
                try:
                    index.add(words, language.lower(), keyword)
                except ValueError as error:
                    raise ValueError(f"{phrase!r} under [{place}]: {error}") from error
    if not document.get("faults"):
        raise ValueError("it has no [faults.NAME] section")
    return Taxonomy(tuple(document["faults"]), tuple(document.get("actions", ())), index, source)


def _keyword_lists(document: dict[str, Any]) -> Iterator[tuple[str, Role, str, object]]:
    roles: tuple[Role, ...] = ("faults", "actions")
    for role in roles:
        for name, lists in _table(document.get(role, {}), role).items():
            if not name.strip():
                raise ValueError(f"a class under [{role}] has no name")
            yield f"{role}.{name}", role, name, lists
    yield "ignore", "ignore", "", document.get("ignore", {})
    negation = _table(document.get("negation", {}), "negation")
    roles = ("before", "after", "joiners")
    _refuse_unknown(negation, roles, "[negation]")
    for role in roles:
        yield f"negation.{role}", role, "", negation.get(role, {})


def _refuse_unknown(table: dict[str, Any], known: tuple[str, ...], place: str) -> None:
    for key in table:
        if key not in known:
            raise ValueError(f"{place} has {key!r}, which is not one of {', '.join(known)}")


def _table(value: object, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f'{place} must be a section, as in [faults.Leaking] then en = ["leak"]')
    return value


def _phrases(value: object, place: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(phrase, str) for phrase in value):
        raise ValueError(f'{place} must be a list of quoted phrases, as in ["leak", "oil loss"]')
    for phrase in value:
        # A phrase stops at punctuation, so this one could never be found.
        if "," in phrase or ";" in phrase:
            raise ValueError(f'{phrase!r} in {place}: quote each phrase, as in ["leak", "drip"]')
    return [" ".join(_TYPED_GAP.sub(f" {GAP} ", phrase).split()) for phrase in value]
