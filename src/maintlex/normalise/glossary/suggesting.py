"""Noticing that texts come from a trade that has a built-in glossary."""

from collections import Counter
from collections.abc import Sequence

from maintlex.core.errors import option
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import TRADES, built_in_entries

MOST_CHARACTERS = 60_000
_LEAST_TERMS = 3
_LEAST_SHARE = 0.03


def suggest_glossary(texts: Sequence[str], cleaned: Sequence[str]) -> list[str]:
    """Return a note if one trade's own terms are common, and `cleaned` has not written them out."""
    if len(texts) < _LEAST_TERMS:
        return []
    entries = {name: built_in_entries(name) for name in TRADES}
    trades_with = Counter(entry.term.lower() for some in entries.values() for entry in some)
    sample, room = {}, MOST_CHARACTERS
    for text, clean in zip(texts, cleaned, strict=True):
        if room > 0 and text and text not in sample:
            sample[text], room = clean.lower(), room - len(text)
    found = []
    for name, some in entries.items():
        own = Glossary(
            e for e in some if trades_with[e.term.lower()] == 1 and e.term != e.expansion
        )
        missed = [_missed(own, text, clean) for text, clean in sample.items()]
        terms = Counter(term for in_text in missed for term in in_text)
        found.append((sum(map(bool, missed)), name, [term for term, _ in terms.most_common(3)]))
    (rows, name, terms_found), (next_rows, _, _) = sorted(found, reverse=True)[:2]
    if len(terms_found) < _LEAST_TERMS or rows < max(_LEAST_SHARE * len(sample), 2 * next_rows):
        return []
    return [
        f"The texts have {name} shorthand, such as {', '.join(terms_found)}. "
        f"To write it out, add {option('glossary', name)}"
    ]


def _missed(glossary: Glossary, text: str, clean: str) -> list[str]:
    edits = (edit for edit in glossary.edits(text) if edit.replacement.strip().lower() not in clean)
    return list(dict.fromkeys(text[edit.start : edit.end].upper() for edit in edits))
