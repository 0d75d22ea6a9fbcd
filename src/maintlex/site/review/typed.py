"""Checking the meanings that a user types."""

import re

from maintlex.core.edits import MASK_KINDS, TAG
from maintlex.core.errors import InputError
from maintlex.site.terms import ANY_NUMBER

LONGEST_TARGET = 200
_LIKE_A_TAG = re.compile(r"<\s*([^\W\d]+)\s*>")


def tidy_target(typed: str, text: str = "") -> str:
    """Refuse what only looks like a mask, unless `text` itself holds it."""

    def tidy_tag(found: re.Match[str]) -> str:
        if found[1].lower() in MASK_KINDS:
            return f"<{found[1].lower()}>"
        if found[0].lower() in text.lower():
            return found[0]
        masks = ", ".join(f"<{kind}>" for kind in MASK_KINDS)
        raise InputError(f"{found[0][:40]} is not a mask. Use one of {masks}.")

    target = _LIKE_A_TAG.sub(tidy_tag, " ".join(typed.split()))
    if len(target) > LONGEST_TARGET:
        raise InputError(f"That is over {LONGEST_TARGET} characters. Shorten it.")
    return target


def term_target(key: str, typed: str) -> str:
    """Check what was typed for a term. For a pattern, see that the number has its place."""
    target = tidy_target(typed)
    if not target:
        raise InputError("Type what it means. To delete a word, correct the whole text.")
    if ANY_NUMBER not in key or TAG.search(target):
        return target
    if any(map(str.isdigit, target)):
        raise InputError("The number differs from row to row. Write <num> in its place.")
    if ANY_NUMBER in target:
        return target.replace(ANY_NUMBER, "<num>", 1)
    return f"<num> {target}" if key.startswith(ANY_NUMBER) else f"{target} <num>"
