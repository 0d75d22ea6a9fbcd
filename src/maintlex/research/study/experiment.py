"""Runs every part of a study, and gathers the results as plain data."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from maintlex.core.errors import InputError, option
from maintlex.normalise.glossary import Glossary
from maintlex.research.study.corpus import Corpus
from maintlex.research.study.jargon import find_jargon
from maintlex.research.study.planes import describe_map, score_planes
from maintlex.research.study.real_labels import score_against, usable_rows
from maintlex.research.study.substitutions import single_effects
from maintlex.similarity.encoders import Encoder
from maintlex.similarity.maps import fit_pca, lay_out
from maintlex.similarity.vocabulary import cooccurrence, find_stop_words

if TYPE_CHECKING:
    from maintlex.research.study.lstm import TokenEncoder

KEYWORD_LABEL = "keyword fault"
_COOCCURRING_WORDS = 20
_TSNE_STEPS = 500


def run_study(
    corpus: Corpus,
    glossary: Glossary,
    encoder: Encoder,
    token_encoder: "TokenEncoder | None",
    seeds: Sequence[int],
    epochs: int,
    tell: Callable[[str], object],
) -> dict[str, Any]:
    """`tell` is given a line as each stage starts, and each warning."""
    for column, codes in corpus.real_labels.items():
        if not len(usable_rows(codes, corpus.groups)):
            raise InputError(
                f"Column {column!r} cannot serve as labels: it needs two classes that each hold "
                "three different texts and 1% of the labelled ones. "
                f"Give {option('labels')} another column."
            )
    raw = corpus.variants["raw"]
    jargon = find_jargon(raw, glossary, encoder)
    for chopped in jargon["chopped_substitutes"] if jargon else ():
        tell(
            f"Warning: the tokenizer chops {chopped['word']!r}, in the substitute for "
            f"{chopped['term']!r}, into {' '.join(chopped['pieces'])}. Try a commoner word."
        )

    tell(f"Embedding {len(raw):,} texts in four variants")
    everything = [text for texts in corpus.variants.values() for text in texts]
    encoder.fit(everything)
    embedded = encoder.encode(everything).reshape(len(corpus.variants), len(raw), -1)
    vectors = dict(zip(corpus.variants, embedded, strict=True))
    planes = {}
    for variant, own in vectors.items():
        tell(f"Mapping the variant '{variant}'")
        reduced = fit_pca(own)(own)
        # From a PCA start every seed gives nearly the same map, which would hide the spread.
        planes[variant] = [lay_out(reduced, seed, "random", _TSNE_STEPS) for seed in seeds]

    tell("Scoring the maps, the labels and each substitution")
    stop_words = find_stop_words(raw)
    words = [[word for word in text.split() if word not in stop_words] for text in raw]
    labels = {
        KEYWORD_LABEL: [x.fault if x.status == "clear" else "" for x in corpus.keywords],
        **corpus.real_labels,
    }
    results = {
        "profile": corpus.profile,
        "variants": {
            variant: {
                "changed": sum(map(str.__ne__, texts, raw)),
                "distinct_texts": len(set(texts)),
                "distinct_words": len({word for text in texts for word in text.split()}),
            }
            for variant, texts in corpus.variants.items()
        },
        "jargon": jargon,
        "cooccurrence": cooccurrence(words, [1] * len(raw), _COOCCURRING_WORDS)._asdict(),
        "kmeans": score_planes(planes, seeds),
        "real_labels": {
            column: score_against(codes, corpus.groups, vectors, planes, seeds)
            for column, codes in corpus.real_labels.items()
        },
        "substitutions": single_effects(corpus, glossary, encoder, vectors["raw"], labels),
        "lstm": None,
        "maps": {
            variant: describe_map(planes[variant][0], texts, stop_words, seeds[0])
            for variant, texts in corpus.variants.items()
        },
        "texts": {"original": corpus.originals, **corpus.variants},
        "labels": labels,
        "keyword_actions": [x.action if x.status == "clear" else "" for x in corpus.keywords],
    }
    if token_encoder:
        from maintlex.research.study.lstm import run_lstm

        results["lstm"] = run_lstm(corpus, token_encoder, seeds, epochs, tell)
    return results
