"""The texts of a study: filtered, made unique, labelled, and written in four variants."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from maintlex.core.errors import InputError
from maintlex.labels.label import Label
from maintlex.labels.labeller import Labeller
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.normaliser import Normaliser
from maintlex.similarity.clusters import Integers
from maintlex.similarity.meaning import only_words, read_texts
from maintlex.tables import Table, cell_text
from maintlex.tables.codes import read_codes
from maintlex.tables.sources import joined_texts

MIN_TEXTS = 10


@dataclass(frozen=True)
class Corpus:
    """One entry for each unique text. Texts that are equal in any variant share a group."""

    originals: list[str]
    variants: dict[str, list[str]]
    keywords: list[Label]
    real_labels: dict[str, list[str]]
    groups: Integers
    profile: list[dict[str, Any]]
    unique_count: int


def read_columns(
    table: Table, text_columns: Sequence[str] | None, label_columns: Sequence[str]
) -> tuple[list[str], dict[str, list[str]]]:
    """Return each row's text, and its code in each column of real labels."""
    chosen = table.text_columns(text_columns)
    texts: list[str] = []
    cells: dict[str, list[str]] = {table.column(name): [] for name in label_columns}
    for batch in table.batches():
        texts += map(sys.intern, joined_texts(batch, chosen))
        for name, column in cells.items():
            column += map(sys.intern, map(cell_text, batch.cells[name]))
    return texts, {name: read_codes(column) for name, column in cells.items()}


def build_corpus(
    texts: Sequence[str],
    real_labels: Mapping[str, Sequence[str]],
    glossary: Glossary,
    labeller: Labeller,
    max_texts: int,
    seed: int,
) -> Corpus:
    """`labeller` must have no glossary, so that the labels owe nothing to the substitution."""
    filter_of = {text: only_words(text) for text in dict.fromkeys(texts)}
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, text in enumerate(texts):
        if filter_of[text]:
            rows_of[filter_of[text]].append(row)
    if len(rows_of) < MIN_TEXTS:
        raise InputError(
            f"A study needs at least {MIN_TEXTS} different texts, and there are {len(rows_of)} "
            "once digits and special characters are removed. Give a larger file."
        )
    raw = list(rows_of)
    if len(raw) > max_texts:
        raw = random.Random(seed).sample(raw, max_texts)
    originals = [texts[rows_of[text][0]] for text in raw]

    cleaned = read_texts(originals, labeller.normaliser)
    with_glossary = read_texts(originals, Normaliser(labeller.normaliser.engine, glossary))
    variants = {
        "raw": raw,
        # Before filtering, since terms such as "u/s" hold special characters.
        "substituted": [only_words(glossary.substitute(text)) for text in originals],
        "normalised": [reading.meaning for reading in cleaned],
        "both": [reading.meaning for reading in with_glossary],
    }
    keywords = list(map(labeller.label_edited, originals, (reading.edits for reading in cleaned)))
    is_clear = [label.status == "clear" for label in keywords]
    stages = {
        "original": [text for text in texts if text.strip()],
        "filtered": [filter_of[text] for text in texts if filter_of[text]],
        "unique": list(rows_of),
        **({"sampled": raw} if len(raw) < len(rows_of) else {}),
        "clearly defined": [text for text, clear in zip(raw, is_clear, strict=True) if clear],
        "unclear": [text for text, clear in zip(raw, is_clear, strict=True) if not clear],
    }
    return Corpus(
        originals,
        variants,
        keywords,
        {
            column: [_commonest([codes[row] for row in rows_of[text]]) for text in raw]
            for column, codes in real_labels.items()
        },
        _group_identical(list(variants.values())),
        [{"stage": stage, **_profile(members)} for stage, members in stages.items()],
        len(rows_of),
    )


def split_by_group(groups: Integers, shares: Sequence[float], seed: int) -> list[Integers]:
    """Split positions at random into parts of about these shares. No group is divided."""
    names, position = np.unique(groups, return_inverse=True)
    place = np.random.default_rng(seed).permutation(len(names))[position]
    part = np.searchsorted(np.cumsum(shares)[:-1] * len(names), place, side="right")
    return [np.flatnonzero(part == number) for number in range(len(shares))]


def _group_identical(variants: Sequence[Sequence[str]]) -> Integers:
    links = []
    for texts in variants:
        first: dict[str, int] = {}
        links += [(row, first.setdefault(text, row)) for row, text in enumerate(texts)]
    size = len(variants[0])
    graph = coo_array((np.ones(len(links)), tuple(np.array(links).T)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.int64)


def _commonest(codes: Sequence[str]) -> str:
    counts = Counter(filter(None, codes))
    return max(counts, key=counts.__getitem__, default="")


def _profile(texts: Sequence[str]) -> dict[str, Any]:
    lengths = np.array([len(text.split()) for text in texts] or [0])
    return {
        "texts": len(texts),
        "mean_words": float(lengths.mean()),
        "deviation": float(lengths.std()),
        "distinct_words": len({word for text in texts for word in text.split()}),
    }
