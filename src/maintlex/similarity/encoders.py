"""Sentence encoders: each turns texts into vectors of length 1."""

import logging
import os
import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from maintlex.core.errors import InputError, option
from maintlex.core.extras import require_extra

Vectors = NDArray[np.float32]

DEFAULT_ENCODER = "minilm"
MINILM_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Stored classifiers and caches hold this revision's vectors.
MINILM_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MINILM_FILES = ("tokenizer.json", "onnx/model.onnx")
MAX_TOKENS = 256
_TOKENS_PER_RUN = 1024


class Encoder(ABC):
    name: str

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return one row for each text. Each distinct text is embedded once."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors = self._encode(list(distinct) or [""])
        return vectors[[distinct[text] for text in texts]]

    def fit(self, texts: Sequence[str]) -> None:  # noqa: B027
        """Adapt to a collection before encoding it. Pretrained encoders need nothing."""

    def word_pieces(self, word: str) -> list[str] | None:
        """Return what the tokenizer makes of a word, or None if the encoder has no tokenizer."""
        return None

    @abstractmethod
    def _encode(self, texts: list[str]) -> Vectors: ...


class OnnxEncoder(Encoder):
    """A mean-pooled transformer in ONNX Runtime.

    The weights are not the quantised ones, whose vectors depend on the rest of the batch.
    """

    def __init__(self, name: str, tokenizer_file: Path, model_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _thread_limit()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            model_file, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def word_pieces(self, word: str) -> list[str]:
        return list(self._tokenizer.encode(word, add_special_tokens=False).tokens)

    def _encode(self, texts: list[str]) -> Vectors:
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]
        wanted = [entry.name for entry in self._session.get_inputs()]
        pooled: dict[int, Vectors] = {}
        for rows in batches_of_equal_length(tokens):
            ids = np.array([tokens[row] for row in rows], dtype=np.int64)
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            states = self._session.run(None, {name: feed[name] for name in wanted})[0]
            pooled.update(zip(rows, states.mean(axis=1), strict=True))
        return unit_length(np.array([pooled[row] for row in range(len(texts))]))


class SentenceTransformerEncoder(Encoder):
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar

        disable_progress_bar()
        self.name = name
        if _has_local_settings(name):
            with suppress(OSError):
                self._model = SentenceTransformer(name, device="cpu", local_files_only=True)
                return
        self._model = SentenceTransformer(name, device="cpu")

    def word_pieces(self, word: str) -> list[str]:
        return list(self._model.tokenizer.tokenize(word))

    def _encode(self, texts: list[str]) -> Vectors:
        return unit_length(np.asarray(self._model.encode(texts, show_progress_bar=False)))


class TfidfEncoder(Encoder):
    """Character n-grams weighted by rarity. It needs no download and suits any language."""

    name = "tfidf"
    _FEATURES = 2**18
    _DIMENSIONS = 1024
    _FIT_TEXTS = 50_000

    def __init__(self) -> None:
        from scipy.sparse import csr_array
        from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

        self._counts = HashingVectorizer(
            analyzer="char_wb",
            ngram_range=(3, 5),
            n_features=self._FEATURES,
            alternate_sign=False,
            norm=None,
        )
        self._weights = TfidfTransformer(sublinear_tf=True)
        # Folding with random signs keeps cosines and, unlike an SVD, rare words.
        features = np.arange(self._FEATURES)
        signs = np.random.default_rng(0).choice([-1.0, 1.0], self._FEATURES)
        self._fold = csr_array((signs, (features, features % self._DIMENSIONS)))
        self.fit([])

    def fit(self, texts: Sequence[str]) -> None:
        distinct = list(dict.fromkeys(texts)) or [""]
        sample = random.Random(0).sample(distinct, min(len(distinct), self._FIT_TEXTS))
        self._weights.fit(self._counts.transform(sample))

    def _encode(self, texts: list[str]) -> Vectors:
        weighted = self._weights.transform(self._counts.transform(texts))
        return unit_length((weighted @ self._fold).toarray())


def load_encoder(name: str = DEFAULT_ENCODER) -> Encoder:
    """Open `minilm`, `tfidf`, a folder, or a sentence-transformers model by its hub name."""
    require_extra("report", "sklearn")
    if name.lower() == "tfidf":
        return TfidfEncoder()
    require_extra("report", "onnxruntime", "tokenizers", "huggingface_hub")
    advice = (
        f"With no network, use {option('encoder', 'tfidf')}, "
        "or give a model folder copied from elsewhere."
    )
    with explained_load_failure(name, advice):
        if name.lower() in (DEFAULT_ENCODER, MINILM_REPOSITORY.lower()):
            return OnnxEncoder(DEFAULT_ENCODER, *map(_minilm_file, MINILM_FILES))
        folder = Path(name)
        if folder.is_dir():
            name = str(folder.resolve())
            files = [folder / file for file in MINILM_FILES]
            if all(map(Path.is_file, files)) and not (folder / "modules.json").exists():
                return OnnxEncoder(name, *files)
        require_extra("neural", "sentence_transformers")
        return SentenceTransformerEncoder(name)


def best_encoder(notes: list[str]) -> Encoder:
    """Open MiniLM, or else TF-IDF with a note that says so."""
    try:
        return load_encoder()
    except InputError:
        notes.append(
            "Compared the texts by TF-IDF, which knows spelling but not synonyms, since MiniLM is "
            f"not installed or cannot be downloaded. {option('encoder', DEFAULT_ENCODER)} says why."
        )
        return load_encoder("tfidf")


@contextmanager
def explained_load_failure(name: str, advice: str) -> Iterator[None]:
    """Turn a failed download or a damaged model into one line, without the hub's retry notes."""
    logging.disable(logging.WARNING)
    try:
        yield
    except InputError:
        raise
    # The hub, its HTTP client and the runtimes share no narrower base class.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:160].rstrip(". ") or type(error).__name__
        raise InputError(f"Cannot load the encoder {name} ({cause}). {advice}") from error
    finally:
        logging.disable(logging.NOTSET)


def batches_of_equal_length(tokens: Sequence[Sequence[Any]]) -> Iterator[list[int]]:
    """Group rows so that no batch needs padding."""
    by_length: dict[int, list[int]] = {}
    for row, sequence in enumerate(tokens):
        by_length.setdefault(len(sequence), []).append(row)
    for length, rows in by_length.items():
        size = max(1, _TOKENS_PER_RUN // length)
        for start in range(0, len(rows), size):
            yield rows[start : start + size]


def unit_length(vectors: NDArray[np.floating[Any]]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def _minilm_file(file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    # Once the files are here, nothing asks the network about them again.
    cached = try_to_load_from_cache(MINILM_REPOSITORY, file, revision=MINILM_REVISION)
    if isinstance(cached, str):
        return Path(cached)
    return Path(hf_hub_download(MINILM_REPOSITORY, file, revision=MINILM_REVISION))


def _has_local_settings(name: str) -> bool:
    """Transformers caches weights alone, which would load with the wrong pooling and length."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    repositories = [name] if "/" in name else [name, f"sentence-transformers/{name}"]
    try:
        return any(try_to_load_from_cache(each, "modules.json") for each in repositories)
    except HFValidationError:  # A path, not a name on the hub.
        return True


def _thread_limit() -> int:
    """Follow OMP_NUM_THREADS, as NumPy and scikit-learn do. Zero means every core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() else 0
