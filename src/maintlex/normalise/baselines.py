"""The two baselines of lexical normalisation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from maintlex.core.edits import Edit
from maintlex.core.targets import edits_from_targets
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.engine import Engine


class LeaveAsIs(Engine):
    """Changes nothing, so its error reduction is zero by definition."""

    name = "leave-as-is"

    def edits(self, texts: Sequence[str]) -> list[list[Edit]]:
        return [[] for _ in texts]

    def has_seen(self, token: str) -> bool:
        return False

    def write(self, folder: Path) -> dict[str, Any]:
        return {}

    @classmethod
    def read(cls, folder: Path, saved: dict[str, Any]) -> Self:
        return cls()


class MostFrequentReplacement(Engine):
    """Gives each token its commonest target in training. Unseen tokens stay; case matters."""

    name = "mfr"

    def __init__(self, replacements: dict[str, tuple[str, float]]) -> None:
        """`replacements` gives each token its target, and the share of cases that had it."""
        self.replacements = replacements

    @classmethod
    def train(cls, texts: Iterable[LabelledText]) -> Self:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            for token, target in zip(*text, strict=True):
                counts[token][" ".join(target.split())] += 1
        replacements = {}
        for token, targets in sorted(counts.items()):
            target, count = targets.most_common(1)[0]  # A tie goes to the target seen first.
            replacements[token] = (target, round(count / targets.total(), 4))
        return cls(replacements)

    def edits(self, texts: Sequence[str]) -> list[list[Edit]]:
        found = []
        for text in texts:
            answers = [self.replacements.get(token, (token, 1.0)) for token in text.split()]
            targets = [target for target, _ in answers]
            found.append(edits_from_targets(text, targets, [share for _, share in answers]))
        return found

    def has_seen(self, token: str) -> bool:
        return token in self.replacements

    def write(self, folder: Path) -> dict[str, Any]:
        return {"replacements": self.replacements}

    @classmethod
    def read(cls, folder: Path, saved: dict[str, Any]) -> Self:
        return cls(
            {
                token: (target.strip(), float(share))
                for token, (target, share) in saved["replacements"].items()
            }
        )
