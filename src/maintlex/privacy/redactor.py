"""Decide what to hide in a text, failing closed: a word is shown only if it is known to be safe."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from maintlex.edits import Edit, Mask, apply_edits
from maintlex.engines.base import Engine
from maintlex.engines.store import load_engine
from maintlex.glossary import Glossary
from maintlex.privacy.known_words import KnownWords, SeenWords
from maintlex.privacy.redaction import Hidden, Part, Redaction, hide_spans
from maintlex.privacy.rules import Rules, overlapping
from maintlex.privacy.values import Span, ValueList, is_whole_word
from maintlex.recognisers import cues
from maintlex.recognisers.evidence import SLIP
from maintlex.recognisers.sensitive import SensitiveFinder

SURE_CORRECTION = 0.9
UNKNOWN = "unknown word"

# Anything but space and common punctuation is part of a word, so no script or symbol slips by.
_MARKS = r"\s!-/:-@\[-`{-~¡-©«¬®-±´¶-¸»¿×÷\u2010-\u2027\u2030-\u205e€™\u2190-\u22ff✓✔\u3000-\u3002"
_LETTER = rf"[^{_MARKS}\d]"
SHOWN_WORD = re.compile(
    rf"\d+(?:[.,]\d+)+(?![^{_MARKS}])|[^{_MARKS}]+(?:['’]{_LETTER}+(?![^{_MARKS}]))*"
)
_LETTERS = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)*")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"[\d.,¼½¾²³]+|\d+(?i:st|nd|rd|th)")
_POSSESSIVE = re.compile(r"(?<=..)['’][sS]$")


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
        hidden, allowed = self._rules.find_all(text, self._finder.find(text))
        edits = [Edit(a, b, (Mask(kind, text[a:b]),), why, 1.0) for a, b, kind, why in hidden]
        terms = self._glossary.edits(text) if self._glossary else []
        terms = [term for term in terms if not overlapping(term.start, term.end, hidden)]
        taken = [Span(term.start, term.end, "", "") for term in terms]
        edits += [
            Edit(start, end, (text[start:end],), reason, 1.0)
            for start, end, _, reason in allowed
            if not overlapping(start, end, taken)
        ]
        taken = sorted(Span(edit.start, edit.end, "", "") for edit in edits + terms)
        terms += [
            Edit(start, end, (text[start:end].lower(),), "case", 1.0)
            for start, end, _, _ in self._named_things.find(text)
            if is_whole_word(text, start, end) and not overlapping(start, end, taken)
        ]
        if not self._normalise:
            terms = [term._replace(pieces=(text[term.start : term.end],)) for term in terms]
        return sorted(edits + terms)

    def _close(self, text: str, fixed: list[Edit], edits: list[Edit]) -> Redaction:
        """Keep the engine's edits that are safe, and mask whatever else is not known."""
        trusted = set(fixed)
        safe: list[Edit] = []
        corrected: list[tuple[str, str]] = []
        position = 0
        for edit in edits:
            if edit in trusted:
                accepted: list[Edit] | None = [edit]
            else:
                accepted = self._accept(text, edit, corrected)
            if accepted is not None:
                if edit.start > position and not text[position : edit.start].isspace():
                    safe += self._mask_unknown(text, position, edit.start)
                safe += accepted
                position = edit.end
        safe += self._mask_unknown(text, position, len(text))
        return Redaction(tuple(self._parts(text, safe)), tuple(corrected))

    def _accept(self, text: str, edit: Edit, corrected: list[tuple[str, str]]) -> list[Edit] | None:
        source = text[edit.start : edit.end]
        if len(edit.pieces) == 1 and edit.pieces[0] == source.lower() and source in self._known:
            return [edit] if self._normalise else []
        stretches, masks = _align(source, edit)
        shown = " ".join(piece for piece in edit.pieces if isinstance(piece, str))
        if masks is None or not all(word in self._known for word in SHOWN_WORD.findall(shown)):
            return None
        unknown = [
            word for part in stretches for word in _LETTERS.findall(part) if word not in self._known
        ]
        if unknown:
            if edit.confidence < SURE_CORRECTION or not all(map(self._may_be_slip, unknown)):
                return None
            corrected += [(word, edit.replacement) for word in unknown]
        if self._normalise:
            return [edit]
        return None if any(map(_DIGIT.search, stretches)) else masks

    def _may_be_slip(self, written: str) -> bool:
        word = self._finder.word(written)
        return word.is_work_word or (word.alone < SLIP and len(word.folded) > 3)

    def _mask_unknown(self, text: str, start: int, end: int) -> Iterator[Edit]:
        for match in SHOWN_WORD.finditer(text, start, end):
            if match[0] not in self._known:
                value = _POSSESSIVE.sub("", match[0])
                if _NUMBER.fullmatch(value):
                    kind, reason = "num", "mask"
                elif _DIGIT.search(value):
                    kind, reason = "id", "mask"
                else:
                    kind, reason = "sensitive", UNKNOWN
                yield Edit(
                    match.start(), match.start() + len(value), (Mask(kind, value),), reason, 1.0
                )

    def _parts(self, text: str, edits: list[Edit]) -> Iterator[Part]:
        hidden = iter(
            [
                Hidden(piece.kind, piece.hidden, edit.reason)
                for edit in edits
                for piece in edit.pieces
                if not isinstance(piece, str)
            ]
        )
        # A NUL is never shown, since it is no known word, so it can hold the place of a mask.
        for index, plain in enumerate(apply_edits(text, edits, lambda _: "\0").split("\0")):
            if index:
                yield next(hidden)
            if self._normalise and len(plain) > 1 and (spans := self._spelt_out(plain)):
                yield from hide_spans(plain, spans)
            else:
                yield plain

    def _spelt_out(self, plain: str) -> list[Span]:
        """Find values that a correction has produced, as `Blue Ridge` from `blu ridge`."""
        return self._rules.find_all(plain, [])[0]


def _align(source: str, edit: Edit) -> tuple[list[str], list[Edit] | None]:
    """Split an edit's source into what its masks leave, and an edit for each mask alone."""
    stretches, masks, position = [], [], 0
    for piece in edit.pieces:
        if not isinstance(piece, str):
            start = source.find(piece.hidden, position)
            if start < 0 or not piece.hidden.strip():
                return [], None
            stretches.append(source[position:start])
            position = start + len(piece.hidden)
            masks.append(
                edit._replace(start=edit.start + start, end=edit.start + position, pieces=(piece,))
            )
    return [*stretches, source[position:]], masks
