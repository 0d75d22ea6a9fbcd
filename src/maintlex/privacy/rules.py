"""What one site wants hidden or shown, beyond what is found without its help."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from maintlex.core.edits import Edit
from maintlex.privacy.columns import may_be_person
from maintlex.privacy.name_forms import name_forms
from maintlex.privacy.values import ValueList, value_key, whole_codes
from maintlex.tagging.name_words import LEGAL_FORMS, MODAL_NAMES, TITLES
from maintlex.tagging.names import SCHEME
from maintlex.tagging.word_evidence import NEVER, judge_word
from maintlex.text.contacts import CONTACTS
from maintlex.text.shapes import has_digit
from maintlex.text.spans import Span, join_overlaps, overlapping, uncovered
from maintlex.text.tokens import RUN, WORD, is_whole_word

_NO_VALUE = frozenset(["na", "none", "null", "nil", "unknown", "unassigned", "other", "tba", "tbd"])
_NO_PART = TITLES | LEGAL_FORMS | MODAL_NAMES
_WORDS_ONLY = SCHEME.kinds


@dataclass
class Rules:
    """`denied` wins over `allowed`, which wins over everything else."""

    denied: ValueList = field(default_factory=ValueList)
    allowed: ValueList = field(default_factory=ValueList)
    listed: ValueList = field(default_factory=ValueList)
    """Whole values of the file's own columns."""
    mentioned: ValueList = field(default_factory=ValueList)
    """Parts of listed names, and names that some text made certain."""
    _recognised: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, deny: Sequence[str] = (), allow: Iterable[str] = ()) -> "Rules":
        """An allowed value's kind is its spelling."""
        rules = cls()
        for value in allow:
            rules.allowed.add(value, value, "allowed")
        forms = [form for value in deny for form in name_forms(value) if form not in rules.allowed]
        for value in dict.fromkeys([*deny, *forms]):
            is_code = has_digit(value) and not any(mark in value for mark in " @/")
            rules.denied.add(value, "id" if is_code else "sensitive", "denied")
            if may_be_person(value):
                rules._add_name_parts(value, "denied", work_words=True)
        return rules

    def add_column_value(self, value: str, kind: str, column: str, is_site: bool = False) -> None:
        key = value_key(value)
        # Masking every `a` for the sake of asset A would hide nothing and ruin the text.
        if len(key) < 2 or key in _NO_VALUE or value in self.allowed:
            return
        if kind == "sensitive" and key.isdigit() and len(key) < 5:
            return  # Hours, more likely than staff numbers, and masked as numbers in any case.
        reason = f"column {column}"
        self.listed.add(value, self.denied.kind_of(value) or kind, reason)
        if kind == "sensitive":
            family, comma, given = value.partition(",")
            if comma:
                self.listed.add(f"{given} {family}", kind, reason)
            self._add_name_parts(value.partition("@")[0], reason, work_words=True)
        if kind == "sensitive" or is_site:
            for form in name_forms(value):
                self._mention(form, reason)
                self._add_name_parts(form.partition("@")[0], reason, kind == "sensitive")

    def add_recognised(self, name: str, reason: str) -> None:
        """Look everywhere for a name that its context gave away in one text."""
        if reason not in _WORDS_ONLY or name in self._recognised:
            return
        self._recognised.add(name)
        for form in name_forms(name):
            if sum(len(word) > 1 for word in WORD.findall(form)) > 1:
                self._mention(form, reason)
            self._add_name_parts(form, reason, work_words=False)

    def _mention(self, name: str, reason: str) -> None:
        if name not in self.allowed:
            self.mentioned.add(name, "sensitive", reason)

    def _add_name_parts(self, name: str, reason: str, work_words: bool) -> None:
        is_person = work_words and may_be_person(name)
        for part in WORD.findall(name):
            word = judge_word(part)
            if word.alone == NEVER or word.folded in _NO_PART:
                continue
            # `Night` and `Shift` in a column of people are words still.
            may_be_name = word.alone > -6 or (
                is_person and (word.name_level or not word.is_work_word)
            )
            if may_be_name and (work_words or not (word.is_work_word or word.alone < -3)):
                self._mention(part, reason)

    def find_values(self, text: str) -> list[Span]:
        """Return the denied and listed values in a text, in order."""
        denied = self.denied.find(text)
        listed = self.listed.find(text)
        if not listed and not denied:
            return []
        return join_overlaps([*denied, *whole_codes(text, listed)])

    def find_all(self, text: str, recognised: list[Edit]) -> tuple[list[Span], list[Span]]:
        """Return what to hide in a text and what to leave as it is, each in order."""
        values, allowed = self.find_values(text), self.allowed.find(text)
        names = self.mentioned.find(text)
        if not (values or allowed or names or recognised):
            return [], []
        names += [Span(*edit[:2], "sensitive", reason=edit.reason) for edit in recognised]
        if allowed:
            # An allowed phrase frees a word, but an allowed word does not free part of a name.
            allowed = [span for span in allowed if is_whole_word(text, span.start, span.end)]
            names = [n for n in names if _has_more(text, n, allowed)]
            values = [
                span
                for span in values
                if _has_more(text, span, allowed) or self.denied.find(text[span.start : span.end])
            ]
        if values:
            names = [part for name in names for part in _around(text, name, values)]
        hidden = join_overlaps(values + names)
        return hidden, [span for span in allowed if not overlapping(span, hidden)]


def _has_more(text: str, span: Span, allowed: list[Span]) -> bool:
    return any(RUN.search(text, *stretch) for stretch in uncovered(span, allowed))


def _around(text: str, name: Span, values: list[Span]) -> Iterator[Span]:
    """Let a listed value keep its own stand-in inside a longer name, but not inside an address."""
    if name.reason in CONTACTS:
        yield name
        return
    for start, end in uncovered(name, values):
        if runs := list(RUN.finditer(text, start, end)):
            yield name._replace(start=runs[0].start(), end=runs[-1].end())
