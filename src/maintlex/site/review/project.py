"""A review's folder, whose SQLite file logs each answer as it is given."""

import json
import secrets
import sqlite3
import time
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, NamedTuple

from maintlex.core.errors import InputError

FORMAT_VERSION = 1
DATABASE = "review.sqlite"

_SCHEMA = f"""
BEGIN;
CREATE TABLE answers (id INTEGER PRIMARY KEY, kind TEXT, subject TEXT, value TEXT);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Answer(NamedTuple):
    """One of:

    - term: a key, and its target in all rows or None to keep it
    - skip: a key, or a text and "text"
    - row: a text, and `[key, [[start, end, target], ...]]` for one term in it
    - text: a text, and the target of each of its tokens
    """

    kind: Literal["term", "skip", "row", "text"]
    subject: str
    value: Any = None

    @property
    def key(self) -> str | None:
        """The term that it is about, unless it is about a whole text."""
        if self.kind == "row":
            return str(self.value[0])
        return None if self.text is not None else self.subject

    @property
    def text(self) -> str | None:
        """The text that it is about, unless it is about all rows."""
        is_for_all = self.kind == "term" or (self.kind == "skip" and self.value is None)
        return None if is_for_all else self.subject


class Outputs(NamedTuple):
    glossary: Path
    labelled: Path
    model: Path


class Project:
    """`answers` is the log, in order, with each answer under its id."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / DATABASE
        if folder.exists() and not path.is_file() and (folder.is_file() or any(folder.iterdir())):
            raise InputError(
                f"{folder} already holds something else. Choose a new or empty folder."
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with ExitStack() as on_failure:
                self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
                on_failure.callback(self.close)
                self._claim()
                log = self._database.execute("SELECT * FROM answers ORDER BY id")
                self.answers: dict[int, Answer] = {
                    number: Answer(kind, *map(json.loads, rest)) for number, kind, *rest in log
                }
                self.key = self.setting("key") or self.remember("key", secrets.token_urlsafe(18))
                on_failure.pop_all()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"{folder} is open in another review. Stop that first.") from error
            raise InputError(f"Cannot read {path}: {error}. Restore it from a copy.") from error
        except json.JSONDecodeError as error:
            raise InputError(f"{path} holds a damaged answer. Restore it from a copy.") from error

    @staticmethod
    def outputs(folder: Path) -> Outputs:
        return Outputs(folder / "glossary.csv", folder / "labelled.norm", folder / "model")

    def add(self, answer: Answer) -> int:
        # The clock keeps a removed answer's id, which a page may still hold, from coming again.
        number = max(next(reversed(self.answers), 0) + 1, time.time_ns() // 1000)
        row = number, answer.kind, json.dumps(answer.subject), json.dumps(answer.value)
        self._write("INSERT INTO answers VALUES (?, ?, ?, ?)", row)
        self.answers[number] = answer
        return number

    def remove(self, ids: Collection[int]) -> None:
        self._write("DELETE FROM answers WHERE id = ?", *((number,) for number in ids))
        for number in ids:
            del self.answers[number]

    def setting(self, name: str) -> str | None:
        row = self._database.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return row[0] if row else None

    def remember(self, name: str, value: str) -> str:
        self._write("REPLACE INTO settings VALUES (?, ?)", (name, value))
        return value

    def close(self) -> None:
        self._database.close()

    def _claim(self) -> None:
        """Hold the file's lock until the process ends, however it ends."""
        self._database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise InputError(
                f"The project in {self.folder} has format {version}, and this maintlex reads up "
                f"to {FORMAT_VERSION}. Upgrade maintlex."
            )
        if not version:
            self._database.executescript(_SCHEMA)

    def _write(self, statement: str, *rows: tuple[int | str, ...]) -> None:
        try:
            with self._database:
                self._database.executemany(statement, rows)
        except sqlite3.Error as error:
            raise InputError(f"Cannot save to {self.folder / DATABASE}: {error}.") from error
