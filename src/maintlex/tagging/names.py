"""The model for names: people, firms and places, whether or not any corpus has seen them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from maintlex.core.edits import Edit
from maintlex.core.recent import Recent
from maintlex.tagging.name_words import LEGAL_FORMS, MAKES, MODAL_NAMES, STREET_TYPES, TITLES
from maintlex.tagging.network import Floats
from maintlex.tagging.store import SHIPPED
from maintlex.tagging.tagger import Scheme, Tagger
from maintlex.tagging.word_evidence import NEVER, Word, judge_alone, judge_word
from maintlex.tagging.word_model import load_word_model
from maintlex.text.contacts import find_contacts
from maintlex.text.shapes import has_digit
from maintlex.text.spans import Span, join_overlaps, masking, overlapping
from maintlex.text.tokens import TOKEN, WORD
from maintlex.text.words import word_table

SCHEME = Scheme(kinds=("person", "firm", "place"), cased=True)

_CACHE_SIZE = 1 << 15
_REMEMBERED_CHARACTERS = 500_000
_LONGEST_WORD = 20
_ONES = bytes.maketrans(b"023456789", b"1" * 9)
_NUMBERED = re.compile(r"[-_]\d")
_SLASHED = re.compile(r"(?<=\b[a-z]/)[a-z] ", re.I)  # The `s` of `o/s` is no initial.
_LINE = re.compile(r"\w(?:[^\r\n]*\S)?")
_ON_ONE_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_PLAIN_VERB = re.compile(r" (?!(?:to|and|said|\w+(?:[^s]s|ed)|is)\b)[a-z]", re.I)
_ORDERED = re.compile(
    r"([a-z]+),? (?:replace|remove|inspect|install|adjust|tighten|investigate) [a-z]{3}", re.I
)
_CAPITALS_IN_PLACE = re.compile(r"\b(?:by|from|at|with|per)((?: [A-Z][a-z]+){1,3})")
_ANCHORS = TITLES | LEGAL_FORMS | STREET_TYPES


class Bar(NamedTuple):
    """A name is a row of tokens whose chances all reach `edge`, with a word that reaches `peak`."""

    peak: float
    edge: float


CERTAIN, POSSIBLE, DOUBTFUL = Bar(0.9, 0.2), Bar(0.2, 0.02), Bar(0.002, 0.002)
# Names are rarer in real logs than in training, and rarest among the words of the trade.
PLAIN_PEAK = 0.6
_MODAL_PEAK = 0.97  # For the `will` of `operator will check`.
_BEYOND_DOUBT = 0.99


class Reading(NamedTuple):
    """A text's names, and what fell short of being one. A span's score is its chance."""

    names: Sequence[Span] = ()
    doubts: Sequence[Span] = ()
    words: Sequence[Span] = ()
    """Each word that has any chance of being a name, in order."""

    def chance(self, start: int, end: int) -> float:
        """The highest chance among the words in a stretch of the text."""
        first = bisect_right(self.words, start, key=attrgetter("end"))
        last = bisect_left(self.words, end, key=attrgetter("start"))
        return max((word.score for word in self.words[first:last]), default=0.0)


_NOTHING = Reading()


@cache
def names_tagger() -> Tagger:
    return Tagger.load(SHIPPED / "names")


def without_numbers(text: str) -> str:
    """Which digits a text has says nothing of its names, and so more texts are read only once."""
    return text.encode("utf-8", "surrogatepass").translate(_ONES).decode("utf-8", "surrogatepass")


def _tag(texts: list[str]) -> list[Floats | None]:
    """Return each text's tags, or None if no word of it has any chance of being a name."""
    found: list[Floats | None] = []
    for tags, bounds in names_tagger().span_tags(map(TOKEN.findall, texts)):
        doubts = np.flatnonzero((1 - tags[:, 0]).astype(float) >= DOUBTFUL.peak)
        counts = np.diff(np.searchsorted(doubts, bounds)).tolist()
        places = zip(pairwise(bounds.tolist()), counts, strict=True)
        found += [tags[start:end].copy() if count else None for (start, end), count in places]
    return found


# `anonymise` has three finders that read the same texts.
_recent_tags = Recent(_tag, _REMEMBERED_CHARACTERS)


class NameFinder:
    """Finds names and contact details in texts.

    By default only what is nearly certain is found, and only with a word that is like a name by
    itself. The lower-case words of `vocabulary` then count as words first. A `cautious` finder
    takes whatever may well be a name.
    """

    def __init__(self, vocabulary: Container[str] = frozenset(), *, cautious: bool = False) -> None:
        self._cautious = cautious
        self.word = lru_cache(_CACHE_SIZE)(partial(judge_word, vocabulary=vocabulary))
        self._is_telling = lru_cache(_CACHE_SIZE)(self._has_telling_word)
        self._recent = Recent(self._read, _REMEMBERED_CHARACTERS)

    def find_all(self, texts: Sequence[str]) -> list[list[Edit]]:
        """Return each text's edits, in order and apart, each with one `sensitive` mask."""
        return list(map(self.edits, texts, self.read(texts)))

    def edits(self, text: str, reading: Reading) -> list[Edit]:
        contacts = find_contacts(text, self._cautious)
        if not (contacts or reading.names):
            return []
        return [
            masking(text, Span(*part.span(), "sensitive", round(score, 3), kind))
            for start, end, kind, score, _ in join_overlaps([*contacts, *reading.names])
            for part in _ON_ONE_LINE.finditer(text, start, end)
        ]

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return self._recent(list(map(without_numbers, texts)))

    def _read(self, texts: list[str]) -> list[Reading]:
        wanted = texts
        if not self._cautious:
            # An ASCII word is judged alike in any case.
            lower = [text.lower() if text.isascii() else text for text in texts]
            telling = set(filter(self._is_telling, set(" ".join(lower).split())))
            pairs = zip(texts, lower, strict=True)
            wanted = [text for text, plain in pairs if not telling.isdisjoint(plain.split())]
        readings = {
            text: self._decide(text, tags)
            for text, tags in zip(wanted, _recent_tags(wanted), strict=True)
            if tags is not None
        }
        return [readings.get(text, _NOTHING) for text in texts]

    def is_name_like(self, written: str) -> bool:
        """Tell whether a word is so like a name that "correcting" it could destroy one."""
        word = self.word(written)
        return not word.is_ordinary and word.alone >= 1.5

    def _has_telling_word(self, token: str) -> bool:
        return any(map(_is_telling, map(self.word, WORD.findall(token))))

    def _decide(self, text: str, tags: Floats) -> Reading:
        chances = (1 - tags[:, 0]).tolist()
        if not self._cautious and max(chances) < CERTAIN.edge:
            return _NOTHING
        tokens = list(TOKEN.finditer(text))
        words = [at for at, token in enumerate(tokens) if token[0] != "."]
        for before, at in pairwise(words):
            if tokens[before][0].lower() in TITLES and chances[at] >= CERTAIN.edge:
                chances[before], chances[at] = 0.0, max(chances[at], CERTAIN.peak)
            elif chances[before] >= CERTAIN.peak and self.is_name_like(tokens[at][0]):
                chances[at] = max(chances[at], CERTAIN.edge)
            elif chances[at] < POSSIBLE.peak <= chances[before] and _is_inflected(tokens[at][0]):
                chances[at] = 0.0
        if self._cautious:
            if _is_addressed(text, chances[0]):
                chances[0] = max(chances[0], PLAIN_PEAK)
            names = [
                name
                for name in _spans(tokens, chances, tags, POSSIBLE)
                if name.score >= self._least_chance(text, name)
            ]
            rest = _doubts(text, tokens, chances, names)
            each = [
                Span(*token.span(), "", p)
                for token, p in zip(tokens, chances, strict=True)
                if p >= DOUBTFUL.peak
            ]
            return Reading(names, list(_spans(tokens, rest, tags, DOUBTFUL)), each)
        names = [
            name._replace(start=line.start(), end=line.end())
            for name in _spans(tokens, chances, tags, CERTAIN)
            for line in _LINE.finditer(text, name.start, name.end)
        ]
        return Reading([n for n in names if self._is_certain(text, n) and not _is_make(text, n)])

    def _least_chance(self, text: str, name: Span) -> float:
        """Ask more of `valve spring` and `R.H` than of `Rusty` and `J.T`."""
        words = WORD.findall(text, name.start, name.end)
        if " ".join(words).lower() in MODAL_NAMES:
            return _MODAL_PEAK if _PLAIN_VERB.match(text, name.end) else POSSIBLE.peak
        if all(len(word) == 1 for word in words):
            words = ["".join(words)]
        is_plain = all(word.is_work_word and word.alone < -2 for word in map(self.word, words))
        return PLAIN_PEAK if is_plain else POSSIBLE.peak

    def _is_certain(self, text: str, name: Span) -> bool:
        """The less a name looks like one by itself, the surer the model must be."""
        before = map(self.word, WORD.findall(text, max(name.start - 8, 0), name.start)[-1:])
        words = list(map(self.word, WORD.findall(text, name.start, name.end)))
        if name.score >= _BEYOND_DOUBT and any(map(_is_telling, words)):
            return True
        return any(word.folded in TITLES for word in before) or any(map(_is_listed, words))


def _spans(
    tokens: list[re.Match[str]], chances: list[float], tags: Floats, bar: Bar
) -> Iterator[Span]:
    if max(chances) < bar.peak:
        return
    for is_inside, run in groupby(range(len(tokens)), lambda at: chances[at] >= bar.edge):
        if not is_inside:
            continue
        places = [at for at in run if tokens[at][0][0].isalnum()]
        if places and _SLASHED.match(tokens[0].string, tokens[places[0]].start()):
            del places[0]
        # A code beside a name has a mask of its own, but a house number is part of it.
        words = [at for at in places if not _is_in_code(tokens[at])]
        if words and chances[peak := max(words, key=chances.__getitem__)] >= bar.peak:
            kind = SCHEME.kinds[int(tags[peak, 1:].argmax()) // 2]
            first = tokens[places[0] if kind == "place" else words[0]]
            last = tokens[words[-1]]
            yield Span(first.start(), last.end() - judge_alone(last[0]).ending, kind, chances[peak])


def _is_in_code(token: re.Match[str]) -> bool:
    """Tell `P101`, and the `FN` of `FN_712`."""
    is_short = len(token[0]) <= 3
    return has_digit(token[0]) or (is_short and bool(_NUMBERED.match(token.string, token.end())))


def _doubts(
    text: str, tokens: list[re.Match[str]], chances: list[float], names: list[Span]
) -> list[float]:
    """Return the chances of the words outside the names.

    The model can be sure and wrong of a word beside a name, and of `tested by Sure Check`.
    """
    places = [Span(name.start - 2, name.end + 2) for name in names]
    capitals = [Span(*match.span(1)) for match in _CAPITALS_IN_PLACE.finditer(text)]
    doubts = [0.0] * len(tokens)
    for at, chance in enumerate(chances):
        if chance < DOUBTFUL.peak and not (chance and capitals):
            continue
        written, span = tokens[at][0], Span(*tokens[at].span())
        if (names and overlapping(span, names)) or _is_filler(written):
            continue
        if names and chance >= DOUBTFUL.peak and overlapping(span, places):
            chance = max(chance, POSSIBLE.peak / 4)
        is_capital = capitals and overlapping(span, capitals)
        doubts[at] = max(chance, POSSIBLE.peak / 2) if is_capital else chance
    return doubts


def _is_filler(written: str) -> bool:
    return len(written) > 1 and judge_alone(written).alone == NEVER


def _is_addressed(text: str, chance: float) -> bool:
    """Tell `mark replace seal`, where a given name comes before a word that is only ever a verb."""
    match = _ORDERED.match(text)
    if not match or chance < DOUBTFUL.peak or match[1].lower() in MODAL_NAMES:
        return False
    usage = load_word_model().usage(match[1].lower())
    return usage is not None and usage.given == 3


def _is_make(text: str, name: Span) -> bool:
    """Tell `Yamaha`, `Kenwood mixer` and the `Henry` of `Henry hoover`."""
    words = WORD.findall(text[name.start : name.end].lower())
    after = WORD.findall(text[name.end : name.end + _LONGEST_WORD].lower())[:1]
    if name.kind == "firm" and "_".join(words[:-1]) in MAKES and words[-1] not in _ANCHORS:
        return judge_alone(words[-1]).alone < 0
    return "_".join(words) in MAKES or "_".join(words + after) in MAKES


def _is_telling(word: Word) -> bool:
    """The model has met few words in other scripts, and takes any of them for a name."""
    looks_named = word.alone > (0 if word.is_work_word else -1) or word.as_given > -2
    return (looks_named and word.folded.isascii()) or word.folded in _ANCHORS


def _is_listed(word: Word) -> bool:
    """`Strom` is a name in English, and an everyday word elsewhere."""
    return word.alone >= 5 and word_table("en").frequency_elsewhere(word.folded) < 4.5


def _is_inflected(written: str) -> bool:
    """Tell the `leaks` after a name from the last word of one."""
    word = judge_alone(written)
    return word.is_ordinary and not word.name_level and word.folded.endswith(("s", "ed", "ing"))
