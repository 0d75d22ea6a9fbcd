"""The effect of each glossary entry when it is the only one applied."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from maintlex.normalise.glossary import Glossary
from maintlex.research.study.corpus import Corpus
from maintlex.research.study.spread import summarise
from maintlex.similarity.clusters import Integers
from maintlex.similarity.encoders import Encoder, Vectors
from maintlex.similarity.meaning import only_words

NEIGHBOURS = 10


def single_effects(
    corpus: Corpus,
    glossary: Glossary,
    encoder: Encoder,
    raw: Vectors,
    labels: Mapping[str, Sequence[str]],
) -> list[dict[str, Any]]:
    """For each entry: the texts it changes, how far they move, and whether to better company.

    One entry moves too few points to show through t-SNE's noise, so this works on the embeddings.
    """
    numbered = {name: _number(codes) for name, codes in labels.items()}
    effects: list[dict[str, Any]] = []
    for entry in glossary.entries:
        alone = Glossary([entry])
        changed = {}
        for row, text in enumerate(corpus.originals):
            substituted = alone.substitute(text)
            if substituted != text and only_words(substituted) != corpus.variants["raw"][row]:
                changed[row] = only_words(substituted)
        shift = None
        agreement: dict[str, Any] = dict.fromkeys(labels)
        if changed:
            rows = np.array(list(changed))
            moved = raw.copy()
            moved[rows] = encoder.encode(list(changed.values()))
            shift = float(1 - (moved[rows] * raw[rows]).sum(axis=1).mean())
            for name, codes in numbered.items():
                labelled = rows[codes[rows] >= 0]
                if len(labelled) and (codes >= 0).sum() > 1:
                    change = _agreement(moved, codes, labelled) - _agreement(raw, codes, labelled)
                    agreement[name] = {"texts": len(labelled), **summarise(change.tolist())}
        effects.append(
            {
                "term": entry.term,
                "substitute": entry.description or entry.expansion,
                "texts": len(changed),
                "shift": shift,
                "agreement_change": agreement,
            }
        )
    return sorted(effects, key=lambda effect: -effect["texts"])


def _number(codes: Sequence[str]) -> Integers:
    numbers = {"": -1}
    return np.array([numbers.setdefault(code, len(numbers)) for code in codes])


def _agreement(vectors: Vectors, codes: Integers, rows: Integers) -> Vectors:
    """For each of `rows`, the share of its nearest labelled neighbours that have its label."""
    labelled = np.flatnonzero(codes >= 0)
    similarity = vectors[rows] @ vectors[labelled].T
    similarity[rows[:, None] == labelled] = -np.inf
    count = min(NEIGHBOURS, len(labelled) - 1)
    nearest = labelled[np.argpartition(-similarity, count - 1, axis=1)[:, :count]]
    return np.asarray((codes[nearest] == codes[rows, None]).mean(axis=1), dtype=np.float32)
