"""The work on one batch of texts, which may run in another process."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from maintlex.core.edits import Edit, Mask, apply_edits, token_targets
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.normaliser import Normaliser
from maintlex.normalise.store import load_engine

# Planned jobs repeat their texts all through an export. This many characters are remembered.
_REMEMBERED = 1_000_000

# start, end, original, replacement, reason, confidence
Change = tuple[int, int, str, str, str, float]


class CleanedColumn(NamedTuple):
    """One item for each text. `changes` and `targets` are empty unless the recipe asks for them."""

    texts: Sequence[str]
    changes: Sequence[Sequence[Change]]
    targets: Sequence[Sequence[str]]
    masks: Counter[str]


@dataclass(frozen=True)
class Recipe:
    """All that a process needs to make the same cleaner as the others."""

    model: Path | None
    glossary: Glossary | None
    masked: frozenset[str]
    with_changes: bool
    with_targets: bool

    def make_cleaner(self) -> "BatchCleaner":
        return BatchCleaner(Normaliser(load_engine(self.model), self.glossary, self.masked), self)


_Outcome = tuple[str, tuple[Change, ...], tuple[str, ...], tuple[str, ...]]


class BatchCleaner:
    def __init__(self, normaliser: Normaliser, recipe: Recipe) -> None:
        self.normaliser = normaliser
        self._recipe = recipe
        self._known: dict[str, _Outcome] = {}
        self._known_characters = 0

    def __call__(self, columns: Sequence[Sequence[str]]) -> list[CleanedColumn]:
        return list(map(self._clean_column, columns))

    def _clean_column(self, texts: Sequence[str]) -> CleanedColumn:
        if self._known_characters > _REMEMBERED:
            self._known, self._known_characters = {}, 0
        known = self._known
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(
            zip(new, map(self._outcome, new, self.normaliser.explain_all(new)), strict=True)
        )
        self._known_characters += sum(map(len, new))
        cleaned, changes, targets, masks = zip(*map(known.__getitem__, texts), strict=True)
        return CleanedColumn(cleaned, changes, targets, Counter(chain.from_iterable(masks)))

    def _outcome(self, text: str, edits: list[Edit]) -> _Outcome:
        kinds: list[str] = []

        def show(mask: Mask) -> str:
            kinds.append(mask.kind)
            return f"<{mask.kind}>"

        return (
            apply_edits(text, edits, show),
            _changes(text, edits) if self._recipe.with_changes else (),
            tuple(token_targets(text, edits)) if self._recipe.with_targets else (),
            tuple(kinds),
        )


def _changes(text: str, edits: list[Edit]) -> tuple[Change, ...]:
    return tuple(
        (start, end, text[start:end], replacement, reason, round(float(confidence), 3))
        for start, end, pieces, reason, confidence in edits
        if (replacement := "".join(map(str, pieces))) != text[start:end]
    )
