"""Which runs of atoms get candidates, with bounded caches so that each is worked out once."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from maintlex.normalise.ranker.atoms import ANY_DIGIT, COVERED, COVERS, Atom, squash, untypeset
from maintlex.normalise.ranker.candidates import Origin, Proposals, Proposer
from maintlex.normalise.ranker.caution import Caution
from maintlex.normalise.ranker.choices import KEEP, Choice, make_choice
from maintlex.normalise.ranker.features import Describer
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.text.shapes import has_digit

_CACHED = 1 << 14
_LONGEST_RUN = 7
_LONG_NUMBER = re.compile(r"\d{3,}")
_PLAIN_ID = re.compile(r"(?<![\w/&+.'’])([A-Za-z]{1,4}+)(\d{2,})(?!\w|[.,]\d)")
# Zeros stay, since round numbers and padded ones are clues.
_ANY_DIGITS = str.maketrans("123456789", ANY_DIGIT * 9)


class Chunk(NamedTuple):
    """A chunk's atoms, and for each of its spans the atoms `start:end` that it covers."""

    atoms: list[Atom]
    ranges: list[tuple[int, int]]
    spans: list[Choice]
    head: str  # the first atom, if it may join the chunk before
    tail: str
    is_strange: bool = False  # no word, so perhaps a piece of one


class SpanFinder:
    def __init__(self, knowledge: Knowledge) -> None:
        self._known = knowledge
        self._proposer = Proposer(knowledge)
        self._describer = Describer(knowledge)
        self._lexicon = knowledge.lexicon
        self.caution = Caution(knowledge)
        self.guards = self._proposer.guards
        self._chunk = lru_cache(_CACHED)(self._build_chunk)
        self._atom = lru_cache(_CACHED)(self._build_atom)
        self._run = lru_cache(_CACHED)(self._build_run)
        self.id_form = lru_cache(_CACHED)(self._build_id_form)
        self.unit = lru_cache(_CACHED)(self._describer.unit)
        self.cut_off = lru_cache(_CACHED)(self._build_cut_off)

    def chunk(self, text: str) -> Chunk:
        return self._chunk(text if text.isalpha() else _LONG_NUMBER.sub(self._general_form, text))

    def without_id_digits(self, text: str) -> str:
        """Give one form to texts that differ only in the digits of ids that are beyond doubt."""
        if not has_digit(text):
            return text
        return _PLAIN_ID.sub(lambda code: self.id_form(code[1], len(code[2])) or code[0], text)

    def rows(self, span: Choice) -> tuple[bytes, bytes]:
        if span.rows is None:
            span.rows = self._describer.span(span)
        return span.rows

    def across(self, any_strange: bool, *parts: str) -> Choice | None:
        """The span for the end of one chunk and the start of the next, if they may be one thing."""
        known = self._known
        letters = "".join(parts).lower()
        if (
            (any_strange and self._proposer.may_be_respaced(letters))
            or letters in known.by_letters
            or letters in known.phrases
            or known.lexicon.in_dictionary(letters)
            or (len(parts[0]) <= 3 and parts[1].isdigit())
            or ((parts[1] in "-/" or parts[0][0] in "'\"") and squash(letters) in known.by_letters)
        ):
            return self._run(" ".join(parts), len(parts))
        return None

    def _general_form(self, number: re.Match[str]) -> str:
        """Unseen ids of one pattern get the same candidates, so they share a cache entry."""
        digits = number.group()
        return digits if digits in self._known.numbers else digits.translate(_ANY_DIGITS)

    def _build_id_form(self, letters: str, digits: int) -> str | None:
        form = letters + ANY_DIGIT * digits
        return form if "<id>" in self._proposer.for_code(form) else None

    def _build_chunk(self, text: str) -> Chunk:
        atoms = self._known.splitter.atoms(text)
        if len(atoms) == 1 and text[0] not in COVERED:
            is_strange = text.isalpha() and not self._known.is_ordinary(text.lower())
            return Chunk(atoms, [(0, 1)], [self._atom(text)], text, text, is_strange)
        sources = [text[atom.start : atom.end] for atom in atoms]
        codes = self._codes(text, atoms)
        settled = {index for first, stop in codes for index in range(first, stop)}
        inside = {index for first, stop in codes for index in range(first + 1, stop)}
        found: dict[tuple[int, int], Choice | None] = {}
        for first, source in enumerate(sources):
            if first and sources[first - 1][0] == COVERS["num"] and (unit := self._unit(source)):
                found[first, first + 1] = unit
                settled.add(first)
                continue
            if first not in settled:
                found[first, first + 1] = self._atom(source)
            for stop in range(first + 2, min(first + _LONGEST_RUN, len(atoms)) + 1):
                if (first, stop) in codes:
                    found[first, stop] = codes[first, stop]
                elif first not in inside and stop not in inside:
                    run = text[atoms[first].start : atoms[stop - 1].end]
                    found[first, stop] = self._run(run, stop - first)
        spans = {atoms_: span for atoms_, span in found.items() if span}
        head, tail = (
            "" if index in settled or sources[index][0] in COVERED else sources[index]
            for index in (0, len(atoms) - 1)
        )
        return Chunk(atoms, list(spans), list(spans.values()), head, tail)

    def _codes(self, text: str, atoms: list[Atom]) -> dict[tuple[int, int], Choice]:
        """Find whole runs of letters and digits that are beyond doubt. No span may cut them."""
        codes = {}
        first = 0
        for is_word, group in groupby(atoms, key=lambda atom: bool(atom.as_left)):
            run = list(group)
            source = text[run[0].start : run[-1].end]
            if is_word and 1 < len(run) <= 3 and (proposals := self._proposer.for_code(source)):
                span = make_choice(source, proposals, self._lexicon, len(run))
                codes[first, first + len(run)] = span
            first += len(run)
        return codes

    def _unit(self, source: str) -> Choice | None:
        """A letter that made a quantity of the number before it has only that one reading."""
        proposals = Proposals()
        if reading := self._known.language.round_units.get(source.lower()):
            proposals.add(Origin.LISTED, [reading])
        return make_choice(source, proposals, self._lexicon) if proposals else None

    def _build_atom(self, source: str) -> Choice:
        plain = untypeset(source)
        if not plain:
            return make_choice(source, Proposals({"": (1 << Origin.DELETION, 0)}), self._lexicon)
        choice = make_choice(plain, self._proposer.for_atom(plain), self._lexicon)
        if plain != source:
            as_typed = KEEP._replace(target=plain)
            choice.candidates = [as_typed if c is KEEP else c for c in choice.candidates]
        return choice

    def _build_run(self, source: str, atoms: int) -> Choice | None:
        if not COVERED.keys().isdisjoint(source):
            return None
        proposals = self._proposer.for_run(source)
        return make_choice(source, proposals, self._lexicon, atoms) if proposals else None

    def _build_cut_off(self, source: str) -> Choice | None:
        proposals = self._proposer.for_cut_off(source)
        return make_choice(source, proposals, self._lexicon, 1, True) if proposals else None
