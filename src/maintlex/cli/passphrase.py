"""Opening a vault from the command line."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from maintlex.core.errors import InputError

if TYPE_CHECKING:
    from maintlex.privacy.vault import Vault

VARIABLE = "MAINTLEX_PASSPHRASE"


def open_vault(path: Path, *, create: bool = False) -> "Vault":
    """Open a vault with the passphrase from the environment, or else from a prompt."""
    from getpass import getpass

    from maintlex.privacy.vault import Vault, require_vault

    is_new = create and not path.exists()
    if not is_new:
        require_vault(path)
    elif not path.absolute().parent.is_dir():
        raise InputError(f"Cannot write {path}. Choose a folder that exists.")
    passphrase = os.environ.get(VARIABLE)
    if not passphrase:
        if not sys.stdin.isatty():
            raise InputError(
                f"The vault needs a passphrase. Set {VARIABLE}, or run this in a terminal."
            )
        passphrase = getpass(f"{'New passphrase' if is_new else 'Passphrase'} for {path}: ")
        if is_new and getpass("Type it again: ") != passphrase:
            raise InputError("The two passphrases differ. Run the command again.")
    return Vault(path, passphrase, create=create)
