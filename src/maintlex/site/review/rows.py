"""The texts under review, and which of them still hold an open question."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from maintlex.core.errors import InputError
from maintlex.site.review.answers import Standing
from maintlex.site.survey import EXAMPLES, Survey, Term, contents
from maintlex.site.terms import ANY_NUMBER, locate

MOST_TEXTS = 1_000_000
MOST_CHARACTERS = 100_000_000


class Rows:
    """Each distinct text once, in the file's order, with its number of rows."""

    def __init__(self, name: str, batches: Iterable[Mapping[str, int]]) -> None:
        counts: Counter[str] = Counter()
        characters = 0
        for batch in batches:
            characters += sum(len(text) for text in batch if text not in counts)
            counts.update(batch)
            if len(counts) > MOST_TEXTS or characters > MOST_CHARACTERS:
                raise InputError(
                    f"{name} has over {MOST_TEXTS:,} different texts or {MOST_CHARACTERS:,} "
                    "characters. Review a part of it; the model will serve for all of it."
                )
        self.name = name
        self.texts = list(counts)
        self.counts = np.fromiter(counts.values(), np.int64, len(counts))
        self.number = {text: number for number, text in enumerate(self.texts)}
        self.survey = Survey([counts])

    def recall(self, texts: Iterable[str]) -> None:
        """Number the texts of an earlier export too, with no rows, so that they can be opened."""
        for text in texts:
            if self.number.setdefault(text, len(self.texts)) == len(self.texts):
                self.texts.append(text)
        self.counts = np.pad(self.counts, (0, len(self.texts) - len(self.counts)))
        vars(self).pop("_lower", None)

    def holding(self, key: str) -> Iterator[str]:
        """Yield the texts that hold a term, and perhaps a few more."""
        words = re.split(f"[ '{ANY_NUMBER}]", key)
        whole = re.compile(rf"(?<![^\W\d_]){'[^a-z]+'.join(map(re.escape, words))}(?![^\W\d_])")
        longest = max(words, key=len)
        for text, lower in zip(self.texts, self._lower, strict=True):
            if longest in lower and whole.search(lower):
                yield text

    def term(self, key: str) -> Term:
        """Return a term that the survey lists under another key, or not at all."""
        term = Term(key)
        for text in self.holding(key):
            for start, end, _, _ in islice(locate(text, key), 1):
                rows, form = int(self.counts[self.number[text]]), text[start:end]
                term.rows += rows
                term.forms[form] = term.forms.get(form, 0) + rows
                if len(term.drawn) < EXAMPLES:
                    term.drawn[len(term.drawn)] = text
        return term

    def containing(self, query: str) -> list[int]:
        words = query.lower().split()
        found: Iterable[int] = range(len(self.texts))
        for word in words:
            found = [number for number in found if word in self._lower[number]]
        return list(found)

    def phrase(self, key: str) -> Term | None:
        """Return any two words that stand together in a row, whether or not they are in doubt."""
        first, _, second = key.partition(" ")
        pair = first, second
        if pair not in self.survey.pairs:
            return None
        found = self.survey.phrases([pair])
        if not found:  # It is too rare to be in the sample.
            holding = {self.texts[n]: int(self.counts[n]) for n in self.containing(key)}
            found = Survey([holding]).phrases([pair])
        return found[0] if found else None

    @cached_property
    def _lower(self) -> list[str]:
        return [text.lower() for text in self.texts]


class Progress:
    """A row is settled once its text is corrected, or every question in it is answered."""

    def __init__(self, rows: Rows, keys: Sequence[str]) -> None:
        self._rows = rows
        self._question = {key: number for number, key in enumerate(keys)}
        self._text, self._asked = np.fromiter(self._links(), np.dtype((np.int32, 2))).T

    def open_questions(self, standing: Standing) -> NDArray[np.int64]:
        """Return their number in each text."""
        number = self._rows.number
        is_open = np.array([not standing.answered_as(key) for key in self._question], bool)
        left = np.bincount(self._text[is_open[self._asked]], minlength=len(number))
        for text, key in standing.exceptions:
            if text in number and key in self._question and not standing.answered_as(key):
                left[number[text]] -= 1
        left[[number[text] for text in standing.corrected if text in number]] = 0
        return left.clip(0)

    def _links(self) -> Iterator[tuple[int, int]]:
        question = self._question
        phrases = {tuple(key.split()): number for key, number in question.items() if " " in key}
        for number, text in enumerate(self._rows.texts):
            forms, pairs = contents(text)
            for pattern, form in forms.items():
                if (asked := question.get(pattern, question.get(form.lower()))) is not None:
                    yield number, asked
            for pair in pairs:
                if pair in phrases:
                    yield number, phrases[pair]
