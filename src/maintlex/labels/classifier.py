"""A classifier of work orders, learnt from a site's own codes, and the folder that holds it."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer

from maintlex.core.errors import InputError, job_call, option
from maintlex.labels.label import Label, Status
from maintlex.labels.labeller import Labeller
from maintlex.labels.taxonomy import load_taxonomy
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.normalise.normaliser import Normaliser
from maintlex.normalise.store import FORMAT_1_MODEL, load_engine, write_engine
from maintlex.similarity.encoders import Encoder, TfidfEncoder, load_encoder
from maintlex.similarity.meaning import only_words, read_texts
from maintlex.tables.codes import is_code
from maintlex.text.tokens import MARK

FORMAT_VERSION = 2
MANIFEST = "classifier.json"
_WEIGHTS = "weights.npz"
_TAXONOMY = "taxonomy.toml"
_CLEANER = "cleaner"
# Chosen by cross-validation on the failure-mode training phrases.
_KEYWORD_WEIGHT = 0.8
_CHUNK = 2_000

Floats = NDArray[np.float32]


class Prediction(NamedTuple):
    """The likeliest code and its probability. A text without words gets "" and None."""

    code: str
    confidence: float | None


class Evidence(NamedTuple):
    """What is known of some texts before any fitting: their meanings, keywords and embeddings."""

    meanings: list[str]
    keywords: Floats
    vectors: Floats


def gather_evidence(
    texts: Sequence[str], labeller: Labeller, encoder: Encoder, version: int = FORMAT_VERSION
) -> Evidence:
    readings = read_texts(texts, labeller.normaliser)
    meanings = [reading.meaning for reading in readings]
    if version == 1:  # It learnt from words that were cut at each combining mark.
        meanings = [only_words(re.sub(MARK, " ", meaning)) for meaning in meanings]
    faults, actions = labeller.taxonomy.faults, labeller.taxonomy.actions
    keywords = np.zeros((len(texts), len(faults) + len(actions)), dtype=np.float32)
    for row, (text, reading) in enumerate(zip(texts, readings, strict=True)):
        label = labeller.label_edited(text, reading.edits)
        if label.fault:
            keywords[row, faults.index(label.fault)] = _KEYWORD_WEIGHT
        if label.action:
            keywords[row, len(faults) + actions.index(label.action)] = _KEYWORD_WEIGHT / 2
    # The classifier has n-grams of its own, so the tfidf encoder would add nothing.
    if isinstance(encoder, TfidfEncoder):
        return Evidence(meanings, keywords, keywords[:, :0])
    return Evidence(meanings, keywords, encoder.encode(meanings))


def new_ngrams(vocabulary: Sequence[str] | None = None) -> TfidfVectorizer:
    return TfidfVectorizer(
        analyzer="char_wb",
        ngram_range=(2, 5),
        sublinear_tf=True,
        max_features=30_000,
        vocabulary=vocabulary,
        dtype=np.float32,
    )


def feature_matrix(evidence: Evidence, ngrams: TfidfVectorizer) -> csr_matrix:
    dense = np.hstack([evidence.keywords, evidence.vectors])
    return hstack([ngrams.transform(evidence.meanings), csr_matrix(dense)], format="csr")


@dataclass(frozen=True)
class Classifier:
    """A linear model over character n-grams, keyword labels and a sentence embedding."""

    labeller: Labeller
    encoder: Encoder
    ngrams: TfidfVectorizer
    codes: list[str]
    weights: Floats
    biases: Floats
    version: int = FORMAT_VERSION

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        texts = list(texts)
        distinct = list(dict.fromkeys(texts))
        predicted: dict[str, Prediction] = {}
        for start in range(0, len(distinct), _CHUNK):
            chunk = distinct[start : start + _CHUNK]
            evidence = gather_evidence(chunk, self.labeller, self.encoder, self.version)
            scores = feature_matrix(evidence, self.ngrams) @ self.weights.T + self.biases
            for text, meaning, row in zip(
                chunk, evidence.meanings, softmax(scores, 1), strict=True
            ):
                best = Prediction(self.codes[row.argmax()], round(float(row.max()), 3))
                predicted[text] = best if meaning and is_code(text) else Prediction("", None)
        return [predicted[text] for text in texts]

    def write(self, folder: Path) -> None:
        """Fill `folder`, which exists, with everything but the encoder."""
        glossary = self.labeller.normaliser.glossary
        manifest = {
            "format": FORMAT_VERSION,
            "encoder": self.encoder.name,
            "codes": self.codes,
            "glossary": [list(entry) for entry in glossary.entries] if glossary else [],
            "ngrams": self.ngrams.get_feature_names_out().tolist(),
        }
        (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False), encoding="utf-8")
        (folder / _TAXONOMY).write_text(self.labeller.taxonomy.source, encoding="utf-8")
        (folder / _CLEANER).mkdir()
        write_engine(self.labeller.normaliser.engine, folder / _CLEANER)
        np.savez_compressed(
            folder / _WEIGHTS, weights=self.weights, biases=self.biases, rarity=self.ngrams.idf_
        )

    @classmethod
    def load(
        cls, folder: Path, clean_model: Path | None = None, encoder: str | None = None
    ) -> Self:
        """Open a saved model. `encoder` says where its encoder is now, if that has moved.

        It cleans texts with the model that it was learnt with, unless it is given another.
        """
        if not (folder / MANIFEST).is_file():
            raise InputError(
                f"{folder} is not a label model: it has no {MANIFEST}. Give a folder that "
                f"'{job_call('label', None, option('learn'))}' wrote. "
                f"A model for cleaning goes to {option('clean_model')}."
            )
        try:
            saved: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            if saved["format"] > FORMAT_VERSION:
                raise InputError(
                    f"The model in {folder} has format {saved['format']}, and this maintlex "
                    f"reads up to {FORMAT_VERSION}. Upgrade maintlex."
                )
            entries = [Entry(*entry) for entry in saved["glossary"]]
            learnt_with = FORMAT_1_MODEL if saved["format"] == 1 else folder / _CLEANER
            engine = load_engine(clean_model or learnt_with)
            normaliser = Normaliser(engine, Glossary(entries) if entries else None)
            ngrams = new_ngrams(saved["ngrams"])
            with (folder / _WEIGHTS).open("rb") as file, np.load(file) as arrays:
                ngrams.idf_, weights, biases = arrays["rarity"], arrays["weights"], arrays["biases"]
            labeller = Labeller(load_taxonomy(folder / _TAXONOMY), normaliser)
            found = load_encoder(encoder or saved["encoder"])
            width = feature_matrix(gather_evidence([""], labeller, found), ngrams).shape[1]
            if (weights.shape, biases.shape) != ((len(saved["codes"]), width), weights.shape[:1]):
                raise InputError(
                    f"The model in {folder} does not fit its taxonomy or the encoder {found.name}. "
                    f"It was learnt with {saved['encoder']}. Use that, or learn it again."
                )
        except InputError:
            raise
        except (OSError, EOFError, BadZipFile, ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"The model in {folder} is damaged ({type(error).__name__}). "
                "Copy or learn it again."
            ) from error
        return cls(labeller, found, ngrams, saved["codes"], weights, biases, saved["format"])


def with_prediction(label: Label, prediction: Prediction) -> Label:
    """Put the classifier's code in place of the keywords' fault. Their action stays."""
    if prediction.confidence is None:
        return label._replace(fault="", status="none")
    status: Status = "clear" if prediction.confidence > 0.5 else "ambiguous"
    return label._replace(fault=prediction.code, status=status)
