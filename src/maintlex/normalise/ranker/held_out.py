"""What training learns from texts that a network and its counts have not seen."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from maintlex.core.edits import Edit, token_targets
from maintlex.core.errors import option
from maintlex.normalise.baselines import MostFrequentReplacement
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.calibration import fit_calibration, judged
from maintlex.normalise.ranker.engine import Ranker
from maintlex.normalise.ranker.memory import Memory
from maintlex.normalise.ranker.network import Network
from maintlex.normalise.ranker.setting import Setting

# Caution pays in trades that the corpus lacks, so it may cost this much ERR in its own.
_PRICE_OF_CAUTION = 1.0


class HeldOut:
    """The first folds, one for each network and memory that left it out."""

    def __init__(
        self,
        folds: Sequence[Sequence[LabelledText]],
        memories: Sequence[Memory],
        networks: Sequence[Network],
    ) -> None:
        self._folds = folds
        self._trials = list(zip(folds, memories, networks, strict=False))
        self._texts = [labelled for fold, _, _ in self._trials for labelled in fold]
        self._needed = self._wrong_tokens([] for _ in self._texts)

    def settle(self, setting: Setting, report: Callable[[str], None]) -> Setting:
        """Decide how far to trust the corpus, fit the confidence, and compare with the baseline."""
        edits = self._edits(setting)
        trusting = self._edits(replace(setting, trusts_corpus=True))
        if self._err(trusting) > self._err(edits) + _PRICE_OF_CAUTION:
            setting, edits = replace(setting, trusts_corpus=True), trusting
        results = chain.from_iterable(map(judged, self._texts, edits))
        setting = replace(setting, calibration=fit_calibration(results))

        ours, theirs = self._err(self._edits(setting)), self._err(self._baseline_edits())
        scores = f"ERR {ours:.1f}, against {theirs:.1f} for most frequent replacement"
        report(f"On {len(self._texts):,} held-out texts: {scores}.")
        if ours < theirs:
            warnings.warn(
                f"This model loses to a simpler one on held-out texts: {scores}. "
                f"Train with {option('engine', 'mfr')}, or label more texts.",
                stacklevel=2,
            )
        return setting

    def _edits(self, setting: Setting) -> list[list[Edit]]:
        return [
            edits
            for fold, memory, network in self._trials
            for edits in Ranker(setting, memory, [network]).edits([text.text for text in fold])
        ]

    def _baseline_edits(self) -> Iterable[list[Edit]]:
        for fold, _, _ in self._trials:
            others = chain.from_iterable(other for other in self._folds if other is not fold)
            yield from MostFrequentReplacement.train(others).edits([text.text for text in fold])

    def _err(self, edits: Iterable[Sequence[Edit]]) -> float:
        return 100 - 100 * self._wrong_tokens(edits) / max(self._needed, 1)

    def _wrong_tokens(self, edits: Iterable[Sequence[Edit]]) -> int:
        return sum(
            given.split() != wanted.split()
            for labelled, own in zip(self._texts, edits, strict=True)
            for given, wanted in zip(
                token_targets(labelled.text, own), labelled.targets, strict=True
            )
        )
