"""Files in the user's cache folder, which only save time. None holds any of the user's data.

A name must change with whatever the content is made from. A file that is missing, damaged or
cannot be written is no error: its content is worked out again.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_file

_CHECKSUM_BYTES = 4
# An account with no home gets a RuntimeError from platformdirs, or a literal `~` from older ones.
_NO_CACHE = OSError, InputError, RuntimeError


def read_cached(name: str) -> bytes | None:
    with suppress(*_NO_CACHE), _path(name).open("rb", buffering=0) as file:
        checksum, content = file.read(_CHECKSUM_BYTES), file.read()
        if content and checksum == _checksum(content):
            return content
    return None


def write_cached(name: str, make: Callable[[], bytes]) -> None:
    """Call `make` only if there is somewhere to keep its result."""
    with suppress(*_NO_CACHE):
        path = _path(name)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_file(path) as draft:
            content = make()
            draft.write_bytes(_checksum(content) + content)


def _path(name: str) -> Path:
    folder = user_cache_path("maintlex", appauthor=False)
    if not folder.is_absolute():
        raise FileNotFoundError(folder)
    return folder / name


def _checksum(content: bytes) -> bytes:
    return crc32(content).to_bytes(_CHECKSUM_BYTES)
