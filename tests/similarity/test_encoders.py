import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from maintlex import InputError, Normaliser
from maintlex.similarity.embedding_cache import CachedEncoder
from maintlex.similarity.encoders import (
    DEFAULT_ENCODER,
    MINILM_FILES,
    MINILM_REPOSITORY,
    MINILM_REVISION,
    Encoder,
    load_encoder,
)
from maintlex.similarity.meaning import read_texts
from maintlex.similarity.vocabulary import find_stop_words
from maintlex.tables import open_table

TEXTS = ["hydraulic hose leaking", "leak in hydraulic hose", "cabin radio silent", "", "x " * 900]


class Counting(Encoder):
    name = "counting"

    def __init__(self):
        self.seen = Counter()

    def _encode(self, texts):
        self.seen.update(texts)
        return np.array([[len(text), 1] for text in texts], dtype=np.float32)


@pytest.mark.parametrize("name", ["minilm", "tfidf"])
def test_like_texts_are_near_whatever_their_batch(name):
    encoder = load_encoder(name)
    encoder.fit(TEXTS)
    vectors = encoder.encode(TEXTS)
    assert vectors[0] @ vectors[0] == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > 0.5 > vectors[0] @ vectors[2]
    np.testing.assert_allclose(encoder.encode(TEXTS[:1]), vectors[:1], atol=1e-5)
    assert len(encoder.encode([])) == 0


def test_onnx_gives_the_vectors_of_sentence_transformers(minilm):
    reference = load_encoder("sentence-transformers/all-MiniLM-L6-v2")
    np.testing.assert_allclose(minilm.encode(TEXTS), reference.encode(TEXTS), atol=1e-4)
    assert minilm.word_pieces("bpfo") == reference.word_pieces("bpfo") == ["bp", "##fo"]


def test_weights_cached_without_their_settings_are_completed(minilm, tmp_path, monkeypatch):
    """`study --token-encoder` leaves such a copy in the hub's cache."""
    name = "sentence-transformers/all-MiniLM-L6-v2"
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        assert Path(hf_hub_download(name, file)).is_relative_to(tmp_path)
    np.testing.assert_allclose(load_encoder(name).encode(TEXTS), minilm.encode(TEXTS), atol=1e-4)


def test_a_copied_onnx_folder_works(minilm, tmp_path):
    (tmp_path / "onnx").mkdir()
    for file in MINILM_FILES:
        shutil.copy(hf_hub_download(MINILM_REPOSITORY, file), tmp_path / file)
    np.testing.assert_allclose(load_encoder(str(tmp_path)).encode(TEXTS), minilm.encode(TEXTS))


def test_telemetry_is_off_before_the_libraries_that_send_it_are_imported():
    program = """
import os, sys
SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
def watch(event, arguments):
    if event == "import" and arguments[0] in SWITCHES:
        print(arguments[0], os.environ.get(SWITCHES[arguments[0]]))
for switch in SWITCHES.values():
    os.environ.pop(switch, None)
sys.addaudithook(watch)
from maintlex.similarity.encoders import MINILM_REVISION, load_encoder
load_encoder()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert set(done.stdout.splitlines()) == {"onnxruntime 1", "huggingface_hub 1"}, done.stderr


def test_minilm_stays_at_its_revision_when_the_hub_moves_on(minilm, tmp_path, monkeypatch):
    pinned = Path(hf_hub_download(MINILM_REPOSITORY, MINILM_FILES[0], revision=MINILM_REVISION))
    cached = tmp_path / pinned.parents[2].name
    shutil.copytree(pinned.parent, cached / "snapshots" / MINILM_REVISION)
    newer = cached / "snapshots" / ("0" * 40)
    (newer / "onnx").mkdir(parents=True)
    for file in MINILM_FILES:
        (newer / file).write_text("another model")
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(newer.name)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    np.testing.assert_allclose(load_encoder().encode(TEXTS), minilm.encode(TEXTS))


def test_a_failed_download_names_tfidf(run_maintlex, tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    run = run_maintlex("search", "-", "leak", stdin="hose leaking\n", env=offline)
    assert run.returncode == 0
    assert "hose leaking" in run.stdout
    assert "TF-IDF" in run.stderr
    named = ("--encoder", DEFAULT_ENCODER)
    run = run_maintlex("search", "-", "leak", *named, stdin="hose leaking\n", env=offline)
    assert (run.returncode, run.stdout) == (2, "")
    [line] = run.stderr.splitlines()
    assert "--encoder tfidf" in line


def test_each_distinct_text_is_embedded_once_even_across_runs(tmp_path):
    inner = Counting()
    CachedEncoder(inner, tmp_path / "cache").encode(["a", "bb", "a"])
    vectors = CachedEncoder(inner, tmp_path / "cache").encode(["ccc", "bb", "bb"])
    assert vectors[:, 0].tolist() == [3, 2, 2]
    assert inner.seen == {"a": 1, "bb": 1, "ccc": 1}


def test_cache_format_1_still_loads(tmp_path):
    inner = Counting()
    frozen = shutil.copy(Path(__file__).parent / "frozen" / "embeddings.cache", tmp_path)
    assert CachedEncoder(inner, Path(frozen)).encode(["pump"]).tolist() == [[4, 1]]
    assert not inner.seen


def test_the_cache_leaves_other_files_alone(tmp_path):
    (tmp_path / "notes").write_text("not a database, but somebody's notes")
    with closing(sqlite3.connect(tmp_path / "other")) as database:
        database.execute("CREATE TABLE theirs (x)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(InputError, match="Cannot use"):
            CachedEncoder(Counting(), path)
        assert path.read_bytes() == before


def test_descriptions_are_substituted_before_embedding():
    normaliser = Normaliser.load(glossary="condition-monitoring")
    [reading] = read_texts(["BPFO in env, FS 12"], normaliser)
    assert reading.meaning == "fault in the outer ring in measurement signal free side"
    assert reading.clean.startswith("BPFO in envelope")


def test_a_multilingual_encoder_finds_german_notes_from_english(public_data, table_from, tmp_path):
    with open_table(public_data / "repairs-de" / "repairs.csv") as table:
        notes = [" ".join(text.split())[:120] for text in table.read().texts("problem")[:300]]
    (tmp_path / "notes.txt").write_text("\n".join(notes), encoding="utf-8")
    encoder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    found = table_from("search", tmp_path / "notes.txt", "broken cable", "--encoder", encoder)
    assert sum("kabel" in row["text"].lower() for row in found[:5]) >= 4
    assert {"der", "und", "the"} <= find_stop_words(note.lower() for note in notes)
