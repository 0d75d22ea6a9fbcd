"""One pass over a site's rows: which terms it uses, how often, and a sample to study."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, pairwise
from zlib import crc32

from maintlex.site.terms import ANY_NUMBER, find_terms, locate

EXAMPLES = 6
SAMPLE_CHARACTERS = 1_000_000
_MOST_FORMS = 200
_MOST_TERMS = 400_000


@dataclass(slots=True)
class Term:
    """`forms` counts the ways it is typed. `drawn` holds examples under their lots."""

    key: str
    rows: int = 0
    forms: dict[str, int] = field(default_factory=dict)
    drawn: dict[int, str] = field(default_factory=dict)
    highest_lot: int = 1 << 32

    @property
    def examples(self) -> list[str]:
        return [self.drawn[lot] for lot in sorted(self.drawn)]

    @property
    def written(self) -> list[str]:
        """The forms, the commonest first."""
        return sorted(self.forms, key=lambda form: (-self.forms[form], form))

    def draw(self, lot: int, text: str) -> None:
        self.drawn[lot] = text
        if len(self.drawn) > EXAMPLES:
            del self.drawn[max(self.drawn)]
            self.highest_lot = max(self.drawn)


class Survey:
    """Texts are drawn by a hash, so the result does not depend on the order of the rows.

    Terms then share their examples too, and few texts need cleaning to judge them all.
    """

    def __init__(self, batches: Iterable[Mapping[str, int]]) -> None:
        """Each batch gives texts with their numbers of rows."""
        self.rows = 0
        self.terms: dict[str, Term] = {}
        self.pairs: Counter[tuple[str, str]] = Counter()  # the rows that hold each phrase
        self._sample: dict[int, str] = {}
        self._highest_lot = 1 << 32
        for batch in batches:
            for text, rows in batch.items():
                self._add(text, rows)
            self._trim()
        self.terms = {term.key: term for term in map(_narrowed, self.terms.values())}

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Survey":
        return cls([Counter(texts)])

    @property
    def sample(self) -> list[str]:
        """Distinct texts in a fixed random order: all of them, for a small site."""
        return [self._sample[lot] for lot in sorted(self._sample)]

    def phrases(self, wanted: Collection[tuple[str, str]]) -> list[Term]:
        """Return the phrases with these words, with examples and forms from the sample."""
        found = {pair: Term(" ".join(pair), self.pairs[pair]) for pair in wanted}
        firsts = {first for first, _ in wanted}
        for lot, text in sorted(self._sample.items()):
            if firsts.isdisjoint(text.lower().replace("-", " ").split()):
                continue
            for pair in contents(text)[1]:
                if (term := found.get(pair)) and len(term.drawn) < EXAMPLES:
                    for start, end, _, _ in islice(locate(text, term.key), 1):
                        term.drawn[lot] = text
                        term.forms[text[start:end]] = term.forms.get(text[start:end], 0) + 1
        return [term for term in found.values() if term.drawn]

    def rows_of(self, key: str) -> int:
        return self.terms[key].rows if key in self.terms else 0

    def _add(self, text: str, rows: int) -> None:
        self.rows += rows
        lot = crc32(text.encode("utf-8", "surrogatepass"))
        if lot < self._highest_lot and text.strip():
            self._sample[lot] = text
        forms, pairs = contents(text)
        for pair in pairs:
            self.pairs[pair] += rows
        for pattern, form in forms.items():
            term = self.terms.get(pattern) or self.terms.setdefault(pattern, Term(pattern))
            term.rows += rows
            if form in term.forms or len(term.forms) < _MOST_FORMS:
                term.forms[form] = term.forms.get(form, 0) + rows
            if lot < term.highest_lot:
                term.draw(lot, text)

    def _trim(self) -> None:
        """Keep memory bounded, however many rows there are."""
        size = sum(map(len, self._sample.values()))
        if size > SAMPLE_CHARACTERS:
            lots = sorted(self._sample)
            while size > SAMPLE_CHARACTERS and len(lots) > 1:
                self._highest_lot = lots.pop()
                size -= len(self._sample.pop(self._highest_lot))
        if len(self.terms) > _MOST_TERMS:
            kept = sorted(self.terms.values(), key=lambda term: -term.rows)[: _MOST_TERMS // 2]
            self.terms = {term.key: term for term in kept}
        if len(self.pairs) > _MOST_TERMS:
            self.pairs = Counter(dict(self.pairs.most_common(_MOST_TERMS // 2)))


def contents(text: str) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """Return how each pattern in a text is typed there, and the words of each phrase."""
    forms: dict[str, str] = {}
    words: list[str] = []
    for typed, run in map(_token_contents, text.split()):
        forms.update(typed)
        words += run
    return forms, [pair for pair in dict.fromkeys(pairwise(words)) if pair[0] and pair[1]]


@lru_cache(maxsize=1 << 16)
def _token_contents(token: str) -> tuple[dict[str, str], list[str]]:
    """An empty word stands for whatever keeps two words from being a phrase."""
    forms, words, position = {}, [], 0
    for start, end, key, pattern in find_terms(token):
        forms[pattern] = token[start:end]
        if token[position:start] != ("-" if position else ""):
            words.append("")
        words.append(key if key.isalpha() else "")
        position = end
    return forms, words if position == len(token) else [*words, ""]


def _narrowed(term: Term) -> Term:
    """`CO2` is no pattern if it only ever has that number."""
    if ANY_NUMBER in term.key and len(keys := set(map(str.lower, term.forms))) == 1:
        term.key = keys.pop()
    return term
