"""Words and brackets as a tokenizer's pieces, with no character lost on the way."""

import re
import sys
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, Self

from maintlex.core.edits import MASK_KINDS, TAG
from maintlex.core.errors import InputError, option

Pieces = tuple[int, ...]

_ESCAPE = re.compile(r"%([0-9a-f]{1,6});")
_SYMBOL_CHOICES = "«|»*•$£€[{}]^~§®©°=@()_!?"


class Symbols(NamedTuple):
    """How a model writes brackets, masks and case. Without case marks, words keep their case."""

    open: str = "{"
    middle: str = "} ["
    close: str = "]"
    upper: str = ""
    title: str = ""
    id: str = "<id>"
    sensitive: str = "<sensitive>"
    num: str = "<num>"
    date: str = "<date>"


class Codec:
    """Spells each word by itself, so that its pieces are the same in the input and the output.

    A byte tokenizer gets the paper's encoding as it stands. A subword tokenizer gets one-piece
    symbols for the brackets and tags, and a word in capitals as a mark and its lower-case form,
    which is shorter and is the form that the model knows. A character that the tokenizer lacks,
    or that serves as a symbol, is written `%e5;`, with its code point in hexadecimal.
    """

    def __init__(self, tokenizer: Any, symbols: Symbols) -> None:
        self.tokenizer = tokenizer
        self.symbols = symbols
        self.end: int = tokenizer.eos_token_id
        self._special = frozenset(tokenizer.all_special_ids)
        self.open, self.middle, self.close = map(self._marker, symbols[:3])
        self._tags = {kind: getattr(symbols, kind) for kind in MASK_KINDS}
        self._brackets = frozenset("".join(symbols[:3])) - {" "}
        self._reserved = self._brackets | {symbol for symbol in symbols if len(symbol) == 1}
        self._tag_symbol = re.compile(f"({'|'.join(map(re.escape, self._tags.values()))})")
        self.word = lru_cache(maxsize=65_536)(self._spell)
        self._has_character = cache(self._survives)

    @classmethod
    def suited_to(cls, tokenizer: Any) -> Self:
        """Choose the symbols for a new model."""
        plain = cls(tokenizer, Symbols())
        if _is_bytewise(tokenizer):
            return plain
        usable = [
            symbol for symbol in _SYMBOL_CHOICES if plain.text(plain._marker(symbol)) == symbol
        ]
        usable.sort(key=lambda symbol: len(plain._encode(symbol)))
        if len(usable) < len(Symbols._fields) or not plain._survives("%0123456789abcdef;"):
            raise InputError(
                f"The tokenizer of {tokenizer.name_or_path} lacks too much punctuation to write "
                f"brackets and masks. Choose another {option('base')}."
            )
        return cls(tokenizer, Symbols(*usable[: len(Symbols._fields)]))

    def encode(self, words: Sequence[str]) -> list[int]:
        return [piece for word in words for piece in self.word(word)]

    def decode(self, pieces: Sequence[int]) -> list[str] | None:
        """Return the words that `pieces` spell, or None if there is a bracket among them."""
        if not self._bracket_pieces.isdisjoint(pieces):
            return None
        text = self.text(pieces)
        marks = re.escape(self.symbols.upper + self.symbols.title)
        pattern = rf"(?:([{marks}])\s*)?([^\s{marks}]+)" if marks else r"()(\S+)"
        return [self._read_word(mark, written) for mark, written in re.findall(pattern, text)]

    def text(self, pieces: Sequence[int]) -> str:
        # A model may have more rows of output than its tokenizer has pieces.
        known = [piece for piece in pieces if piece < self._size and piece not in self._special]
        return str(self.tokenizer.decode(known, clean_up_tokenization_spaces=False)).strip()

    @cached_property
    def word_pieces(self) -> list[int]:
        """Every piece that may be part of a target."""
        return sorted(set(range(self._size)) - self._special - self._bracket_pieces)

    @cached_property
    def _bracket_pieces(self) -> frozenset[int]:
        return frozenset(
            piece for piece in range(self._size) if self._brackets.intersection(self.text([piece]))
        )

    @cached_property
    def _size(self) -> int:
        return len(self.tokenizer)

    def _marker(self, symbol: str) -> Pieces:
        pieces = self._encode(symbol)
        return pieces if _is_bytewise(self.tokenizer) else pieces[-1:]

    def _spell(self, word: str) -> Pieces:
        mark = ""
        if self.symbols.upper and word != word.lower() and not TAG.search(word.lower()):
            if word == word.lower().upper():
                mark, word = self.symbols.upper, word.lower()
            elif word == word.lower().capitalize():
                mark, word = self.symbols.title, word.lower()
        # Characters that survive alone may still merge or form a special token in a word.
        for thorough in (False, True):
            written = "".join(
                self._tags[part] if index % 2 else self._escape(part, thorough)
                for index, part in enumerate(TAG.split(word))
            )
            if self._survives(written):
                break
        return self._encode(f"{mark} {written}".strip())

    def _escape(self, text: str, thorough: bool) -> str:
        reserved = self._reserved | {"%"} if _ESCAPE.search(text) else self._reserved
        return "".join(
            f"%{ord(character):x};"
            if character in reserved
            or not character.isprintable()
            or (thorough and not (character.isascii() and character.isalnum()))
            or not self._has_character(character)
            else character
            for character in text
        )

    def _read_word(self, mark: str, written: str) -> str:
        kinds = {symbol: kind for kind, symbol in self._tags.items()}
        parts = self._tag_symbol.split(written)
        parts[::2] = [_ESCAPE.sub(_character, part) for part in parts[::2]]
        parts[1::2] = [f"<{kinds[symbol]}>" for symbol in parts[1::2]]
        if mark == self.symbols.upper != "":
            parts[::2] = [part.upper() for part in parts[::2]]
        elif mark:
            parts[0] = parts[0].capitalize()
        return "".join(parts)

    def _survives(self, text: str) -> bool:
        return self.text(self._encode(text)) == text

    def _encode(self, text: str) -> Pieces:
        return tuple(self.tokenizer.encode(f" {text}", add_special_tokens=False, verbose=False))


def _is_bytewise(tokenizer: Any) -> bool:
    return len(tokenizer.encode("the engine", add_special_tokens=False)) == len("the engine")


def _character(escape: re.Match[str]) -> str:
    code = int(escape[1], 16)
    return chr(code) if code <= sys.maxunicode else escape[0]
