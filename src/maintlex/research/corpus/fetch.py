"""Download the MaintNorm corpus from a pinned commit, and check every file."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from maintlex.core.errors import InputError, option
from maintlex.core.outputs import atomic_folder

_COMMIT = "e98ca406f7afffbb0ab3243aa7c922f3b64bc7c8"
MAINTNORM_URL = f"https://raw.githubusercontent.com/nlp-tlp/maintnorm/{_COMMIT}/data"
CREDIT = "MaintNorm is by Bikaun, Hodkiewicz and Liu (W-NUT 2024), under the MIT licence."

_CHECKSUMS = Path(__file__).with_name("maintnorm.sha256")
_MOST_BYTES = 10_000_000  # The largest file has under a million.
_TIMEOUT_SECONDS = 60


def fetch_maintnorm(folder: Path, url: str, report: Callable[[str], None]) -> None:
    """Fill `folder` with all of the files or with none."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"{url} is not a web address. Give one that starts with https://.")
    checksums = [line.split() for line in _CHECKSUMS.read_text(encoding="utf-8").splitlines()]
    with atomic_folder(folder, "combined/train.norm") as draft:
        for checksum, name in checksums:
            address = f"{url.rstrip('/')}/{name}"
            content = _download(address)
            if hashlib.sha256(content).hexdigest() != checksum:
                raise InputError(
                    f"{address} does not match its checksum, so nothing was kept. "
                    "A proxy may have changed it: try another network, or a mirror with "
                    f"{option('url')}."
                )
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(content)
            report(f"Fetched {name}")


def _download(address: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            return bytes(response.read(_MOST_BYTES))
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            f"Cannot download {address}: {error}. "
            f"Check the connection, or use a mirror ({option('url')})."
        ) from error
