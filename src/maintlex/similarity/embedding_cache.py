"""Keeps an encoder's vectors in a file, so that a second run embeds only new texts."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from maintlex.core.errors import InputError, option
from maintlex.similarity.encoders import Encoder, TfidfEncoder, Vectors

FORMAT_VERSION = 1
_APPLICATION_ID = 0x6D6C7865


class CachedEncoder(Encoder):
    def __init__(self, encoder: Encoder, path: Path) -> None:
        self.name = encoder.name
        self._encoder = encoder
        self._path = path
        with self._database() as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.executescript(
                    f"BEGIN; PRAGMA application_id = {_APPLICATION_ID};"
                    f"PRAGMA user_version = {FORMAT_VERSION};"
                    "CREATE TABLE vectors (key BLOB PRIMARY KEY, vector BLOB); COMMIT;"
                )
            stamp = database.execute("SELECT * FROM pragma_application_id, pragma_user_version")
            if stamp.fetchone() != (_APPLICATION_ID, FORMAT_VERSION):
                raise sqlite3.DatabaseError("another program or version wrote it")

    def word_pieces(self, word: str) -> list[str] | None:
        return self._encoder.word_pieces(word)

    def _encode(self, texts: list[str]) -> Vectors:
        keys = {text: hashlib.sha256(f"{self.name}\0{text}".encode()).digest() for text in texts}
        known: dict[str, bytes] = {}
        with self._database() as database:
            for text, key in keys.items():
                row = database.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone()
                if row:
                    known[text] = row[0]
            if new := [text for text in texts if text not in known]:
                for text, vector in zip(new, self._encoder.encode(new), strict=True):
                    known[text] = vector.astype("<f4").tobytes()
                database.executemany(
                    "INSERT OR REPLACE INTO vectors VALUES (?, ?)",
                    [(keys[text], known[text]) for text in new],
                )
        return np.array([np.frombuffer(known[text], "<f4") for text in texts])

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise InputError(
                f"Cannot use {self._path} as a cache ({error}). "
                f"Give {option('cache')} a new file name."
            ) from error


def with_cache(encoder: Encoder, path: Path | None) -> Encoder:
    # TF-IDF vectors depend on the whole collection, and cost little.
    if path is None or isinstance(encoder, TfidfEncoder):
        return encoder
    return CachedEncoder(encoder, path)
