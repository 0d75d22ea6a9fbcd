"""What a log of answers adds up to."""

import re
from collections.abc import Iterable, Sequence

from maintlex.edits import TAG, TOKEN
from maintlex.engines.site_model import SENSITIVE, Fix
from maintlex.engines.site_terms import ANY_NUMBER, locate
from maintlex.errors import InputError
from maintlex.review.project import Answer
from maintlex.site.teaching import Decisions
from maintlex.targets import edits_from_targets

LONGEST_TARGET = 200
_ANY_CASE_TAG = re.compile(TAG.pattern, re.IGNORECASE)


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
            kept = [old for old in self.fixes.get(subject, ()) if not _overlaps(old, fixes)]
            self.fixes[subject] = sorted(kept + fixes)

    def _hide_in_corrected_texts(self, key: str) -> None:
        """A name that was overlooked in a corrected text must not stay there."""
        for text in self.corrected:
            if (
                key.split()[0].strip(ANY_NUMBER) in text.lower()
                and (text, key) not in self.exceptions
            ):
                names = [Fix(found.start, found.end, "") for found in locate(text, key)]
                self.fixes[text] = [fix for fix in self.fixes[text] if not _overlaps(fix, names)]


def tidy_target(typed: str) -> str:
    target = _ANY_CASE_TAG.sub(lambda tag: tag[0].lower(), " ".join(typed.split()))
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
    return sorted(changed + [token for token in tokens if not _overlaps(token, changed)])


def _overlaps(fix: Fix, others: Iterable[Fix]) -> bool:
    return any(fix.start < other.end and other.start < fix.end for other in others)
