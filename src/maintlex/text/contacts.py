"""Details that have a form of their own: e-mail, web and network addresses, phones, logins."""

import re

from maintlex.text.spans import Span

CONTACTS = ("email", "web", "ip", "phone", "address", "login")

# Each form needs one of these hints, and few texts have any. A pattern that starts with a
# set of characters is searched much faster than one that starts with a choice.
_HINT = re.compile(
    r"[@\\\d.:xXtT](?:(?<=[@\\])|(?<=\d)[\d ().-]{5}\d|(?<=[.:])[\w/:]"
    r"|(?i:(?<=\bx)|(?<=box)|(?<=ext)n?)\W{0,2}\d\d)"
)
_SECRET_HINT = re.compile("pass(?:[wcp]| ?[:=])|p/?w|user|log[io]n|ssid|kennw|wifi")


def find_contacts(text: str, cautious: bool) -> list[Span]:
    """Return each contact detail. They may overlap."""
    found: list[Span] = []
    if not has_contact_hint(text):
        return found
    from maintlex.text import contact_forms  # Its patterns are slow to compile.

    if _HINT.search(text):
        found += contact_forms.find_numbers_and_addresses(text, cautious)
    if cautious and (" dot " in text or " DOT " in text):
        found += contact_forms.find_spelt_out_accounts(text)
    if _SECRET_HINT.search(text.lower()):
        found += contact_forms.find_logins(text, cautious)
    return found


def has_contact_hint(text: str) -> bool:
    """Tell whether a text might hold a contact detail, with these digits or with any others."""
    lower = text.lower()
    return bool(_HINT.search(text) or " dot " in lower or _SECRET_HINT.search(lower))
