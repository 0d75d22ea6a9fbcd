"""Works out what a report shows: each text's labels and cluster, and the map."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maintlex.core.progress import Tracker
from maintlex.labels.classifier import Classifier, with_prediction
from maintlex.labels.label import Label
from maintlex.labels.labeller import Labeller
from maintlex.report.naming import Cluster, content_terms, describe_clusters, keywords_among
from maintlex.report.orders import Orders
from maintlex.report.repeats import days_since_same_fault
from maintlex.similarity.clusters import assign_clusters
from maintlex.similarity.encoders import Encoder
from maintlex.similarity.maps import embed_reduced, lay_out
from maintlex.similarity.meaning import read_texts
from maintlex.similarity.vocabulary import Cooccurrence, cooccurrence
from maintlex.tables.markup import plain_text

# t-SNE, and the browser that draws its points, both slow down beyond this.
MAP_POINTS = 6_000
_CHUNK = 2_000
_COOCCURRING_WORDS = 20


class Text(NamedTuple):
    """A distinct text. Texts that read alike share a `meaning`, which is -1 if it has no words."""

    raw: str
    clean: str
    label: Label
    meaning: int


@dataclass(frozen=True)
class Findings:
    texts: list[Text]
    text_of_row: list[int]
    cluster_of_meaning: list[int]
    clusters: list[Cluster]
    points: dict[int, tuple[float, float]]
    cooccurrence: Cooccurrence
    repeat_gaps: list[int] | None
    repeat_days: int

    def cluster_of(self, text: Text) -> int:
        return self.cluster_of_meaning[text.meaning] if text.meaning >= 0 else -1


def analyse_orders(
    orders: Orders,
    labeller: Labeller,
    encoder: Encoder,
    classifier: Classifier | None = None,
    k: int | None = None,
    seed: int = 0,
    repeat_days: int = 30,
    tracker: Tracker | None = None,
) -> Findings:
    tracker = tracker or Tracker()
    numbers: dict[str, int] = {}
    text_of_row = [numbers.setdefault(text, len(numbers)) for text in orders.texts]
    advance = tracker.step("Cleaning and labelling", lambda: len(numbers))
    texts, meanings = _read(list(numbers), labeller, classifier, advance)
    terms = content_terms(meanings)
    actions = keywords_among(terms, labeller.taxonomy, "actions")
    gaps = None
    if orders.assets and orders.dates:
        keywords = actions | keywords_among(terms, labeller.taxonomy, "faults")
        subjects = [[sys.intern(t.rstrip("s")) for t in own if t not in keywords] for own in terms]
        of_row = [texts[number] for number in text_of_row]
        gaps = days_since_same_fault(
            orders.assets,
            orders.dates,
            [text.label.fault for text in of_row],
            [subjects[text.meaning] if text.meaning >= 0 else () for text in of_row],
            repeat_days,
        )
    if not meanings:
        return Findings(texts, text_of_row, [], [], {}, Cooccurrence([], [], []), gaps, repeat_days)

    meaning_of_row = np.array([text.meaning for text in texts])[text_of_row]
    counts = np.bincount(meaning_of_row[meaning_of_row >= 0])
    advance = tracker.step("Embedding", lambda: len(meanings))
    vectors = embed_reduced(meanings, encoder, seed, advance)
    tracker.step("Clustering")
    cluster_of = assign_clusters(vectors, counts, k, seed)
    shown = np.arange(len(meanings))
    if len(shown) > MAP_POINTS:
        chances = counts / counts.sum()
        shown = np.sort(np.random.default_rng(seed).choice(shown, MAP_POINTS, False, chances))
    tracker.step("Mapping")
    plane = lay_out(vectors[shown], seed).astype(float).round(2).tolist()

    first_text = {text.meaning: text.raw for text in reversed(texts)}
    examples = [first_text[meaning] for meaning in range(len(meanings))]
    clusters = describe_clusters(terms, examples, vectors, cluster_of, counts, actions)
    return Findings(
        texts,
        text_of_row,
        cluster_of.tolist(),
        clusters,
        {meaning: (x, y) for meaning, (x, y) in zip(shown.tolist(), plane, strict=True)},
        cooccurrence(terms, counts.tolist(), _COOCCURRING_WORDS),
        gaps,
        repeat_days,
    )


def _read(
    distinct: Sequence[str],
    labeller: Labeller,
    classifier: Classifier | None,
    advance: Callable[[int], object],
) -> tuple[list[Text], list[str]]:
    texts = []
    meanings: dict[str, int] = {}
    for start in range(0, len(distinct), _CHUNK):
        typed = distinct[start : start + _CHUNK]
        chunk = list(map(plain_text, typed))
        readings = read_texts(chunk, labeller.normaliser)
        labels = labeller.label_all_edited(chunk, [reading.edits for reading in readings])
        if classifier:
            labels = list(map(with_prediction, labels, classifier.predict(chunk)))
        for raw, reading, label in zip(typed, readings, labels, strict=True):
            meaning = meanings.setdefault(reading.meaning, len(meanings)) if reading.meaning else -1
            texts.append(Text(raw, reading.clean, label, meaning))
        advance(len(chunk))
    return texts, list(meanings)
