"""The lines of a corpus file: UTF-8 in every format, or UTF-16 with its byte-order mark."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path

from maintlex.errors import InputError


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, without its ending or a byte-order mark."""
    number = 1
    with path.open("rb") as raw:
        # PowerShell's `>` and Excel's "Unicode Text" both write UTF-16.
        is_wide = raw.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        encoding = "utf-16" if is_wide else "utf-8-sig"
        try:
            # Bad bytes are let through the decoder so that the error can name their line.
            with TextIOWrapper(raw, encoding, errors="surrogateescape") as file:
                for number, line in enumerate(file, start=1):
                    line.encode("utf-8")
                    yield number, line.removesuffix("\n")
        except UnicodeError:
            raise InputError(
                f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8."
            ) from None
