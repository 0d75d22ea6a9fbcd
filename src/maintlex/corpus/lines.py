"""The lines of a corpus file, which is UTF-8 in every format."""

from collections.abc import Iterator
from pathlib import Path

from maintlex.errors import InputError


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line with its number, without its ending or a byte-order mark."""
    # Bad bytes are let through the decoder so that the error can name their line.
    with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(file, start=1):
            try:
                line.encode("utf-8")
            except UnicodeEncodeError:
                raise InputError(
                    f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8."
                ) from None
            yield number, line.removesuffix("\n")
