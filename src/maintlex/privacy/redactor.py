"""Decide what to hide in a text, failing closed: a word is shown only if it is known to be safe."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from maintlex.core.edits import Edit, Mask, Piece, apply_edits
from maintlex.normalise.engine import Engine
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.store import load_engine
from maintlex.privacy.known_words import KnownWords, SeenWords
from maintlex.privacy.redaction import Hidden, Part, Redaction, hide_spans
from maintlex.privacy.rules import Rules
from maintlex.privacy.values import ValueList
from maintlex.recognisers import cues
from maintlex.recognisers.evidence import SLIP
from maintlex.recognisers.sensitive import SensitiveFinder
from maintlex.text.shapes import has_digit
from maintlex.text.spans import (
    Span,
    masking,
    placed_masks,
    uncovered,
    without_overlaps,
)
from maintlex.text.tokens import is_whole_word

SURE_CORRECTION = 0.9
UNKNOWN = "unknown word"
_CACHE_SIZE = 200_000

# Anything but space and common punctuation is part of a word, so no script or symbol slips by.
_MARKS = r"\s!-/:-@\[-`{-~¡-©«¬®-±´¶-¸»¿×÷\u2010-\u2027\u2030-\u205e€™\u2190-\u22ff✓✔\u3000-\u3002"
_LETTER = rf"[^{_MARKS}\d]"
SHOWN_WORD = re.compile(
    rf"\d+(?:[.,]\d+)+(?![^{_MARKS}])|[^{_MARKS}]+(?:['’]{_LETTER}+(?![^{_MARKS}]))*"
)
_LETTERS = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)*")
_NUMBER = re.compile(r"[\d.,¼½¾²³]+|\d+(?i:st|nd|rd|th)")
_POSSESSIVE = re.compile(r"(?<=..)['’][sS]$")


class _Verdict(NamedTuple):
    """What an edit does: the unknown words that it corrects, and its masks' places in it."""

    slips: list[str]
    masks: list[Span]


class Redactor:
    """Turns texts into redactions. Without `normalise`, the words that stay are as typed."""

    def __init__(
        self,
        engine: Engine,
        rules: Rules | None = None,
        glossary: Glossary | None = None,
        normalise: bool = True,
    ) -> None:
        self._engine = engine
        self._rules = rules or Rules()
        self._glossary = glossary
        self._normalise = normalise
        self._known = KnownWords(engine.vocabulary)
        self._judge = lru_cache(_CACHE_SIZE)(self._judge_change)
        self._is_safe_token = lru_cache(_CACHE_SIZE)(self._has_only_known_words)
        # `Allen` is a name, except in `Allen key`.
        self._named_things = ValueList()
        for phrase in cues.NOT_NAMES:
            if not all(word in self._known for word in phrase.split()):
                self._named_things.add(phrase, "", "")
        self._finder = SensitiveFinder(
            SeenWords(engine, frozenset(self._rules.allowed)), cautious=True
        )

    @classmethod
    def load(
        cls, model: Path | None, rules: Rules, glossary: Glossary | None, normalise: bool
    ) -> "Redactor":
        return cls(load_engine(model), rules, glossary, normalise)

    def __call__(self, texts: Sequence[str]) -> list[Redaction]:
        fixed = [self._fixed_edits(text) for text in texts]
        edited = self._engine.edits_around(texts, fixed)
        return list(map(self._close, texts, fixed, edited))

    def _fixed_edits(self, text: str) -> list[Edit]:
        """Settle what is recognised, listed or defined, before the engine can change it."""
        hidden, allowed = self._rules.find_all(text, self._finder.find(text))
        things = self._named_things.find(text)
        terms = self._glossary.edits(text) if self._glossary else []
        if not (hidden or allowed or things or terms):
            return []
        shown = terms + [Edit(a, b, (text[a:b],), "allowed", 1.0) for a, b, *_ in allowed]
        shown += [
            Edit(a, b, (text[a:b].lower(),), "case", 1.0)
            for a, b, *_ in things
            if is_whole_word(text, a, b)
        ]
        if not self._normalise:
            shown = [edit._replace(pieces=(text[edit.start : edit.end],)) for edit in shown]
        return without_overlaps(shown, [masking(text, span) for span in hidden])

    def _close(self, text: str, fixed: list[Edit], edits: list[Edit]) -> Redaction:
        """Keep the engine's edits that are safe, and mask whatever else is not known."""
        trusted = set(fixed)
        safe: list[Edit] = []
        corrected: list[tuple[str, str]] = []
        position = 0
        for edit in edits:
            start, end, pieces, _, confidence = edit
            if fixed and edit in trusted:
                accepted = [edit]
            else:
                verdict = self._judge(text[start:end], pieces)
                if verdict is None or (verdict.slips and confidence < SURE_CORRECTION):
                    continue
                if verdict.slips:
                    corrected += [(word, edit.replacement) for word in verdict.slips]
                accepted = [edit] if self._normalise else list(_masks_alone(text, edit, verdict))
            if start > position and not self._is_safe(text[position:start]):
                safe += self._mask_unknown(text, position, start)
            safe += accepted
            position = end
        if position < len(text) and not self._is_safe(text[position:]):
            safe += self._mask_unknown(text, position, len(text))
        return Redaction(self._parts(text, safe), tuple(corrected))

    def _is_safe(self, stretch: str) -> bool:
        return all(map(self._is_safe_token, stretch.split()))

    def _has_only_known_words(self, token: str) -> bool:
        return all(word in self._known for word in SHOWN_WORD.findall(token))

    def _judge_change(self, source: str, pieces: tuple[Piece, ...]) -> _Verdict | None:
        """Return None for a change that is unsafe however sure the engine is."""
        if not self._is_safe(" ".join(piece for piece in pieces if isinstance(piece, str))):
            return None
        if (masks := placed_masks(source, pieces)) is None:
            return None
        rest = " ".join(source[a:b] for a, b in uncovered(Span(0, len(source)), masks))
        slips = [word for word in _LETTERS.findall(rest) if word not in self._known]
        if not all(map(self._may_be_slip, slips)) or (not self._normalise and has_digit(rest)):
            return None
        return _Verdict(slips, masks)

    def _may_be_slip(self, written: str) -> bool:
        word = self._finder.word(written)
        return word.is_work_word or (word.alone < SLIP and len(word.folded) > 3)

    def _mask_unknown(self, text: str, start: int, end: int) -> Iterator[Edit]:
        for match in SHOWN_WORD.finditer(text, start, end):
            if match[0] not in self._known:
                value = _POSSESSIVE.sub("", match[0])
                if _NUMBER.fullmatch(value):
                    kind, reason = "num", "mask"
                elif has_digit(value):
                    kind, reason = "id", "mask"
                else:
                    kind, reason = "sensitive", UNKNOWN
                yield masking(
                    text, Span(match.start(), match.start() + len(value), kind, 1.0, reason)
                )

    def _parts(self, text: str, edits: list[Edit]) -> tuple[Part, ...]:
        # A NUL is never shown, since it is no known word, so it can hold the place of a mask.
        plains = apply_edits(text, edits, lambda _: "\0").split("\0")
        parts = self._screen(plains[0])
        if len(plains) > 1:
            masks = ((p, edit.reason) for edit in edits for p in edit.pieces if type(p) is Mask)
            for ((kind, value), reason), plain in zip(masks, plains[1:], strict=True):
                parts += Hidden(kind, value, reason), *self._screen(plain)
        return tuple(parts)

    def _screen(self, plain: str) -> list[Part]:
        """Hide values that a correction has produced, as `Blue Ridge` from `blu ridge`."""
        spans = self._rules.find_all(plain, [])[0] if self._normalise and len(plain) > 1 else []
        return list(hide_spans(plain, spans)) if spans else [plain]


def _masks_alone(text: str, edit: Edit, verdict: _Verdict) -> Iterator[Edit]:
    for start, end, kind, *_ in verdict.masks:
        yield masking(
            text, Span(edit.start + start, edit.start + end, kind, edit.confidence, edit.reason)
        )
