"""A vault's passphrase, from the environment or else from a prompt."""

import os
import sys
from getpass import getpass
from pathlib import Path

from maintlex.core.errors import InputError
from maintlex.jobs.anonymising import PASSPHRASE_VARIABLE
from maintlex.jobs.site_folder import VAULT


def ask_passphrase(vault: Path | None, site: Path | None) -> str:
    if passphrase := os.environ.get(PASSPHRASE_VARIABLE):
        return passphrase
    if not sys.stdin.isatty():
        raise InputError(
            f"The vault needs a passphrase. Set {PASSPHRASE_VARIABLE}, or run this in a terminal."
        )
    vault = vault or Path(site or "", VAULT)
    is_new = not vault.exists()
    passphrase = getpass(f"{'New passphrase' if is_new else 'Passphrase'} for {vault}: ")
    if is_new and getpass("Type it again: ") != passphrase:
        raise InputError("The two passphrases differ. Run the command again.")
    return passphrase
