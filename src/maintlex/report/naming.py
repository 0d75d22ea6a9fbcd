"""The words that say what a text is about, and the names and examples of clusters."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from maintlex.labels.phrases import split_words
from maintlex.labels.taxonomy import Taxonomy
from maintlex.similarity.clusters import Integers, count_cluster_terms
from maintlex.similarity.encoders import Vectors
from maintlex.similarity.vocabulary import find_stop_words

NAME_TERMS = 3
_LISTED_TERMS = 8
# "working" in a cluster's name would say the opposite of "not working".
_TERM = re.compile(r"(?:(?:not|won't|wont|can't|cannot|no) )?\S+")
# Sides say where a part is, not what it is, and would crowd out the words that do.
_SIDES = frozenset({"left", "right", "hand", "side"})


class Cluster(NamedTuple):
    name: str
    terms: list[str]
    examples: list[str]


def content_terms(meanings: Sequence[str]) -> list[list[str]]:
    dull = find_stop_words(meanings) | _SIDES
    return [
        [sys.intern(term) for term in _TERM.findall(meaning) if term.split()[-1] not in dull]
        for meaning in meanings
    ]


def keywords_among(terms: Sequence[Sequence[str]], taxonomy: Taxonomy, role: str) -> set[str]:
    """Return the terms that are by themselves keywords of the faults or of the actions."""
    return {
        term
        for term in {term for own in terms for term in own}
        if any(match.meaning.role == role for match in taxonomy.index.find(split_words(term)))
    }


def describe_clusters(
    terms: Sequence[Sequence[str]],
    examples: Sequence[str],
    vectors: Vectors,
    cluster_of: Integers,
    counts: Integers,
    unnamed: Collection[str],
) -> list[Cluster]:
    """All but `unnamed`, the terms to keep out of names, have one entry for each meaning."""
    tallies = count_cluster_terms(terms, cluster_of, counts)
    overall: Counter[str] = Counter()
    for tally in tallies:
        overall.update(tally)
    clusters = []
    for number, tally in enumerate(tallies):
        members = np.flatnonzero(cluster_of == number)
        offsets = np.linalg.norm(vectors[members] - vectors[members].mean(axis=0), axis=1)
        typical = members[np.lexsort((offsets, -counts[members]))].tolist()
        # Common in the cluster, and particular to it.
        ranked = sorted(tally, key=lambda t: (t in unnamed, -(tally[t] ** 3) / overall[t]))
        pairs: Counter[tuple[str, str]] = Counter()
        for member in typical:
            pairs.update(dict.fromkeys(pairwise(terms[member]), int(counts[member])))
        phrases = _phrases(ranked, tally, pairs, unnamed)
        chosen: list[int] = []
        for phrase in [*phrases[:NAME_TERMS], (), (), ()]:
            showing = (m for m in typical if m not in chosen and set(phrase) <= set(terms[m]))
            chosen += islice(showing, int(len(chosen) < NAME_TERMS))
        names = [" ".join(phrase) for phrase in phrases]
        name = ", ".join(names[:NAME_TERMS]) or examples[chosen[0]]
        clusters.append(Cluster(name[:80], names, [examples[member] for member in chosen]))
    return clusters


def _phrases(
    ranked: Sequence[str],
    tally: Counter[str],
    pairs: Counter[tuple[str, str]],
    unnamed: Collection[str],
) -> list[tuple[str, ...]]:
    """Take the best terms, each with the neighbour that it mostly has: "air conditioner"."""
    phrases: list[tuple[str, ...]] = []
    used: set[str] = set()
    commonest = pairs.most_common(200)
    for term in ranked:
        if len(phrases) == _LISTED_TERMS or (phrases and term in unnamed):
            break
        if _opening(term) not in used:
            usual = (
                pair
                for pair, count in commonest
                if term in pair
                and count > max(1, 0.4 * tally[term])
                and not any(_opening(word) in used for word in pair)
                and pair[0] not in unnamed
                # An action belongs to a word that hardly stands without it: "oil change".
                and (pair[1] not in unnamed or count > 0.8 * tally[term])
            )
            phrases.append(next(usual, (term,)))
            used.update(map(_opening, phrases[-1]))
    return phrases


def _opening(term: str) -> str:
    # "leak" and "leaking" would waste a place.
    return term.rpartition(" ")[2].rstrip("s")[:4]
