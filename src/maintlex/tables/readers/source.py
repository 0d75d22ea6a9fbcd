"""The bytes of a file, unzipped if need be, and its lines of text."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from math import inf
from pathlib import Path
from typing import IO, Any, cast

from maintlex.core.errors import InputError, option
from maintlex.tables import limits
from maintlex.tables.table import Dialect

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Left to weigh up a table's symbols, the library at times prefers a garbled reading to valid UTF-8.
_UNWEIGHED: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": inf}
_BLOCK = 1024**2
_HEAD_LINES = 500
# Windows' `copy a.csv+b.csv` leaves this on a last line of its own.
_END_OF_FILE = "\x1a"


def format_ending(path: Path) -> str:
    """Return the ending that names the format: `.csv` for `Orders.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def choose_encoding(name: Path, sample: bytes, named: str | None, advice: str = "") -> str:
    """Return the encoding that the user named, or else the one that `sample` is in.

    `advice` is for a file that no option or note covers, which is refused if it looks garbled.
    """
    if named is not None:
        try:
            "".encode(named)
        except (LookupError, ValueError) as error:
            raise InputError(
                f"Unknown encoding {named!r}. Use a name such as utf-8, cp1252 or cp1251."
            ) from error
        return codecs.lookup(named).name
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_ENCODINGS, **_UNWEIGHED).best()
    if advice and match and match.encoding == "cp1252":
        match = from_bytes(sample, cp_isolation=["cp1252"]).best()
    if match is None:
        raise wrong_encoding(str(name), "UTF-8, UTF-16 or Windows-1252", advice)
    return codecs.lookup(match.encoding).name


def whole_characters(lines: bytes) -> bytes:
    """A line feed may be half a character, so an odd one at the end is left off."""
    return lines.removesuffix(b"\n") if len(lines) % 2 else lines


def encoding_notes(name: Path, guess: str | None) -> list[str]:
    """Any code page passes for Windows-1252, so only its reader can tell."""
    if guess != "cp1252":
        return []
    return [
        f"Read {name} as Windows-1252. If its letters come out wrong, name its encoding, as in "
        f"{option('encoding', 'cp1254')} (Turkish), cp1250 (Central European) or cp1251 (Cyrillic)."
    ]


def without_mark(encoding: str) -> str:
    """Return the codec that leaves out a byte-order mark."""
    return "utf-8-sig" if encoding == "utf-8" else encoding


def wrong_encoding(place: str, encoding: str, advice: str = "") -> InputError:
    advice = (
        advice or f"name its encoding, as in {option('encoding', 'cp1252')}, cp1251 or utf-16-le"
    )
    return InputError(f"{place} is not {encoding} text. If it is text, {advice}.")


class Source:
    """A file to read. `name` is what the user calls it, and `path` is where its bytes are."""

    def __init__(self, name: Path, path: Path) -> None:
        self.name = name
        self.path = path
        self.ending = format_ending(name)
        with path.open("rb") as file:
            self.zipped = file.read(2) == b"\x1f\x8b"

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with gzip.open(self.path) if self.zipped else self.path.open("rb") as file:
                yield cast(IO[bytes], file)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name} is a damaged gzip file. Copy it again.") from error

    def blocks(self, size: int = _BLOCK) -> Iterator[bytes]:
        with self.open() as file:
            yield from iter(partial(file.read, size), b"")

    def read_whole(self) -> bytes:
        content = bytearray()
        for block in self.blocks():
            content += block
            if len(content) > limits.WHOLE_FILE:
                raise too_big_to_parse(self.name)
        return bytes(content)


def too_big_to_parse(name: Path) -> InputError:
    return InputError(
        f"{name} is over {limits.WHOLE_FILE // 1024**2} MB unpacked, the limit for its format. "
        "Export it as CSV, which has none."
    )


class TextFile:
    """A source read as text."""

    def __init__(self, source: Source, encoding: str | None, advice: str = "") -> None:
        self.source = source
        self.name = source.name
        self.named_encoding = encoding
        self._advice = advice
        sample = b"" if encoding else self._sample()
        self.encoding = choose_encoding(source.name, sample, encoding, advice)
        self.guess = None if encoding else self.encoding

    @classmethod
    def beside_input(cls, path: Path) -> "TextFile":
        """Open a list, taxonomy or corpus, whose encoding no option names."""
        return cls(Source(path, path), None, "save it as UTF-8")

    def lines(self) -> Iterator[str]:
        """Yield each line with its line end."""
        with self._open() as file:
            for number, line in enumerate(iter(partial(file.readline, limits.LINE_LENGTH), ""), 1):
                if len(line) == limits.LINE_LENGTH:
                    raise InputError(
                        f"{self.name}, line {number}: longer than the limit of "
                        f"{limits.LINE_LENGTH:,} characters. Put one row on each line."
                    )
                if line != _END_OF_FILE:
                    yield line

    def blocks(self) -> Iterator[str]:
        """Yield the text in pieces, for the formats that may be all on one line."""
        with self._open() as file:
            yield from iter(partial(file.read, _BLOCK), "")

    def read_whole(self) -> str:
        blocks = list(islice(self.blocks(), limits.WHOLE_FILE // _BLOCK + 1))
        if sum(map(len, blocks)) > limits.WHOLE_FILE:
            raise too_big_to_parse(self.name)
        return "".join(blocks)

    @cached_property
    def head(self) -> list[str]:
        """The first lines, which show the format. The last may be cut short."""
        start = next(self.blocks(), "")
        if start.count("\0") * 50 > len(start) + 50:
            raise wrong_encoding(str(self.name), self.encoding, self._advice)
        return list(islice(io.StringIO(start, newline=""), _HEAD_LINES))

    def count_lines(self) -> int:
        return sum(block.count(b"\n") for block in self.source.blocks())

    def dialect(self, separator: str = ",") -> Dialect:
        marked = next(self.source.blocks(3), b"") == codecs.BOM_UTF8
        windows = not self.head or self.head[0].endswith("\r\n")
        return Dialect(
            separator=";" if separator == ";" else ",",
            byte_order_mark=marked or self.encoding != "utf-8",
            line_end="\r\n" if windows else "\n",
        )

    @contextmanager
    def _open(self) -> Iterator[IO[str]]:
        codec = without_mark(self.encoding)
        with self.source.open() as raw, io.TextIOWrapper(raw, codec, newline="") as file:
            try:
                yield file
            except UnicodeError as error:
                place = self._undecodable_place()
                raise wrong_encoding(place, self.encoding, self._advice) from error

    def _sample(self) -> bytes:
        """Return the first stretch that is not plain ASCII, which may lie deep in the file."""
        with self.source.open() as file:
            while block := file.read(_BLOCK // 16):
                block += file.readline(4 * limits.LINE_LENGTH)
                if not block.isascii():
                    return whole_characters(block)
        return b""

    def _undecodable_place(self) -> str:
        # The decoder reads ahead, so the line that it failed on has to be found again.
        try:
            with (
                self.source.open() as raw,
                io.TextIOWrapper(raw, self.encoding, "replace", newline="") as file,
            ):
                lines = enumerate(iter(partial(file.readline, limits.LINE_LENGTH), ""), 1)
                return f"{self.name}, line {next(n for n, line in lines if chr(0xFFFD) in line)}"
        except (UnicodeError, StopIteration):
            return str(self.name)
