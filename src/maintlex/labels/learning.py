"""Fits a classifier to coded rows, and measures it by cross-validation."""

import random
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold
from sklearn.svm import LinearSVC

from maintlex.core.errors import InputError
from maintlex.labels.classifier import (
    Classifier,
    Evidence,
    Floats,
    feature_matrix,
    gather_evidence,
    new_ngrams,
)
from maintlex.labels.labeller import Labeller
from maintlex.similarity.encoders import Encoder

FOLDS = 5
MAX_CODES = 1_000
MAX_EXAMPLES = 30_000
# Far below any margin: the score of a code that a fold's training rows lack.
_UNSEEN_SCORE = -3.0
_BLIND_SHARE = 1 / 3


class Validation(NamedTuple):
    """Results on held-out texts. An example is one distinct pair of text and code."""

    examples: int
    available: int
    folds: int
    accuracy: float
    macro_f1: float
    commonest_share: float

    def __str__(self) -> str:
        sampled = self.available > MAX_EXAMPLES
        summary = (
            f"Learnt from {self.examples:,} distinct coded texts"
            f"{f', a sample of {self.available:,}' if sampled else ''}. "
            f"Cross-validated accuracy: {self.accuracy:.1%} over {self.folds} folds (macro F1 "
            f"{self.macro_f1:.2f}). Always giving the commonest code: {self.commonest_share:.1%}."
        )
        if self.accuracy > self.commonest_share:
            return summary
        return f"{summary}\nWarning: the model does no better than that. Do not rely on its codes."


def learn_classifier(
    texts: Sequence[str], codes: Sequence[str], labeller: Labeller, encoder: Encoder, seed: int = 0
) -> tuple[Classifier, Validation]:
    """Learn from the rows whose code is not empty."""
    pairs = Counter(pair for pair in zip(texts, codes, strict=True) if pair[0].strip() and pair[1])
    if (count := len({code for _, code in pairs})) > MAX_CODES:
        raise InputError(
            f"The column to learn has {count:,} different values, and the limit is {MAX_CODES:,}. "
            "Give a column of codes."
        )
    chosen = random.Random(seed).sample(list(pairs), min(len(pairs), MAX_EXAMPLES))
    evidence = gather_evidence([text for text, _ in chosen], labeller, encoder)
    worded = [row for row, meaning in enumerate(evidence.meanings) if meaning]
    evidence, chosen = _rows(evidence, worded), [chosen[row] for row in worded]
    names = sorted({code for _, code in chosen})
    folds = min(FOLDS, len(set(evidence.meanings)))
    if len(names) < 2 or folds < 2:
        raise InputError(
            "There is too little to learn from: at least two different texts with two different "
            f"codes are needed, and the coded rows have {len(set(evidence.meanings))} text(s) and "
            f"{len(names)} code(s). Code more rows."
        )
    number_of = {name: number for number, name in enumerate(names)}
    targets = np.array([number_of[code] for _, code in chosen])
    # Where one text was coded two ways, the usual way should win, without drowning other texts.
    emphasis = 1 + np.log([pairs[pair] for pair in chosen])

    held_out = np.empty((len(chosen), len(names)))
    # Texts that are the same once cleaned stay in one fold.
    splitter = GroupKFold(folds, shuffle=True, random_state=seed)
    for train, test in splitter.split(targets, groups=np.array(evidence.meanings, dtype=object)):
        ngrams, weights, biases = _fit(
            _rows(evidence, train), targets[train], emphasis[train], len(names)
        )
        held_out[test] = feature_matrix(_rows(evidence, test), ngrams) @ weights.T + biases
    guesses = held_out.argmax(axis=1)
    validation = Validation(
        len(chosen),
        len(pairs),
        folds,
        float((guesses == targets).mean()),
        float(f1_score(targets, guesses, average="macro")),
        float(np.bincount(targets).max() / len(targets)),
    )

    ngrams, weights, biases = _fit(evidence, targets, emphasis, len(names))
    scale = _calibration(held_out, targets)
    return Classifier(labeller, encoder, ngrams, names, weights * scale, biases * scale), validation


def _rows(evidence: Evidence, rows: Sequence[int]) -> Evidence:
    meanings, keywords, vectors = evidence
    return Evidence([meanings[row] for row in rows], keywords[list(rows)], vectors[list(rows)])


def _fit(
    evidence: Evidence, targets: NDArray[np.int64], emphasis: Floats, code_count: int
) -> tuple[TfidfVectorizer, Floats, Floats]:
    ngrams = new_ngrams().fit(evidence.meanings)
    width = len(ngrams.idf_) + evidence.keywords.shape[1] + evidence.vectors.shape[1]
    weights = np.zeros((code_count, width), dtype=np.float32)
    biases = np.full(code_count, _UNSEEN_SCORE, dtype=np.float32)
    present = np.unique(targets)
    biases[present] = 0
    if len(present) == 1:
        return ngrams, weights, biases
    # For two classes the library keeps one score, that of the second.
    signs = np.array([-1, 1]) if len(present) == 2 else np.ones(len(present))
    # Where keywords explain the training texts, little is learnt from anything else. A second
    # model, blind to them, carries the new texts in which the taxonomy finds nothing.
    blind = evidence._replace(keywords=np.zeros_like(evidence.keywords))
    for seen, share in ((evidence, 1 - _BLIND_SHARE), (blind, _BLIND_SHARE)):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            model = LinearSVC(dual=True, tol=0.01, random_state=0)
            model.fit(feature_matrix(seen, ngrams), targets, emphasis)
        weights[present] += share * signs[:, None] * model.coef_
        biases[present] += share * signs * model.intercept_
    return ngrams, weights, biases


def _calibration(held_out: NDArray[np.float64], targets: NDArray[np.int64]) -> float:
    """Find the factor that makes a softmax over the margins as sure as it is right."""
    # Smoothing by one example keeps a few clean examples from claiming certainty.
    doubt = 1 / (len(targets) + 2)

    def loss(scale: float) -> float:
        logs = log_softmax(scale * held_out, axis=1)
        return float(-(1 - doubt) * logs[range(len(targets)), targets].mean() - doubt * logs.mean())

    return float(minimize_scalar(loss, bounds=(0.5, 10), method="bounded").x)
