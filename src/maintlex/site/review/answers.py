"""What a log of answers adds up to."""

import re
from collections.abc import Iterable, Sequence

from maintlex.core.edits import MASK_KINDS, TAG, TOKEN, Edit
from maintlex.core.errors import InputError
from maintlex.core.targets import edits_from_targets
from maintlex.site.model import SENSITIVE, Fix
from maintlex.site.review.project import Answer
from maintlex.site.teaching import Decisions
from maintlex.site.terms import ANY_NUMBER, locate

LONGEST_TARGET = 200
_LIKE_A_TAG = re.compile(r"<\s*([^\W\d]+)\s*>")


class Standing:
    """Later answers win, except that a single text's answer outlives one for all rows."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self.terms: dict[str, str | None] = {}
        self.fixes: dict[str, list[Fix]] = {}
        self.skipped: dict[str, None] = {}
        self.corrected: set[str] = set()
        self.exceptions: dict[tuple[str, str], list[Fix]] = {}  # by text and key
        for answer in answers:
            self.add(answer)

    @property
    def decisions(self) -> Decisions:
        return Decisions(self.terms, self.fixes)

    def add(self, answer: Answer) -> None:
        kind, subject, value = answer
        if kind == "skip":
            self.skipped[subject] = None
        elif kind == "term":
            self.terms[subject] = value
            if value == SENSITIVE:
                self._hide_in_corrected_texts(subject)
        elif kind == "text":
            self.corrected.add(subject)
            self.fixes[subject] = _whole_text_fixes(subject, value)
        else:
            fixes = self.exceptions[subject, value[0]] = [Fix(*fix) for fix in value[1]]
            kept = [old for old in self.fixes.get(subject, ()) if not overlaps(old, fixes)]
            self.fixes[subject] = sorted(kept + fixes)

    def _hide_in_corrected_texts(self, key: str) -> None:
        """A name that was overlooked in a corrected text must not stay there."""
        for text in self.corrected:
            if (
                key.split()[0].strip(ANY_NUMBER) in text.lower()
                and (text, key) not in self.exceptions
            ):
                names = [Fix(found.start, found.end, "") for found in locate(text, key)]
                self.fixes[text] = [fix for fix in self.fixes[text] if not overlaps(fix, names)]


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


def _whole_text_fixes(text: str, targets: Sequence[str]) -> list[Fix]:
    """Fix the unchanged tokens too, or a model could change them."""
    edits = edits_from_targets(text, targets, [1.0] * len(targets))
    changed = [Fix(edit.start, edit.end, edit.replacement) for edit in edits]
    tokens = (Fix(*token.span(), token[0]) for token in TOKEN.finditer(text))
    return sorted(changed + [token for token in tokens if not overlaps(token, changed)])


def overlaps(span: Fix | Edit, fixes: Iterable[Fix]) -> bool:
    return any(span.start < fix.end and fix.start < span.end for fix in fixes)
