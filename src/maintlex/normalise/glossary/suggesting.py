"""Noticing that texts come from a trade that has a built-in glossary."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from maintlex.core.errors import option
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.normalise.glossary.files import BUILT_IN, TRADES
from maintlex.normalise.glossary.matching import term_key

MOST_CHARACTERS = 60_000
_LEAST_TERMS = 3
_LEAST_SHARE = 0.03


def suggest_glossary(texts: Sequence[str], cleaned: Sequence[str]) -> list[str]:
    """Return a note if one trade's own terms are common, and `cleaned` has not written them out."""
    if len(texts) < _LEAST_TERMS:
        return []
    entries = {name: _entries(name) for name in TRADES}
    trades_with = Counter(entry.term.lower() for some in entries.values() for entry in some)
    sample, room = {}, MOST_CHARACTERS
    for text, clean in zip(texts, cleaned, strict=True):
        if room > 0 and text and text not in sample:
            sample[text], room = clean.lower(), room - len(text)
    texts_with = _texts_with(sample)
    found = []
    for name, some in entries.items():
        own = [e for e in some if trades_with[e.term.lower()] == 1 and e.term != e.expansion]
        missed = _missed_in_each(own, sample, texts_with)
        terms = Counter(term for in_text in missed for term in in_text)
        found.append((sum(map(bool, missed)), name, [term for term, _ in terms.most_common(3)]))
    (rows, name, terms_found), (next_rows, _, _) = sorted(found, reverse=True)[:2]
    if len(terms_found) < _LEAST_TERMS or rows < max(_LEAST_SHARE * len(sample), 2 * next_rows):
        return []
    return [
        f"The texts have {name} shorthand, such as {', '.join(terms_found)}. "
        f"To write it out, add {option('glossary', name)}"
    ]


def _entries(trade: str) -> list[Entry]:
    """Our own files need none of the care that a user's do."""
    with (BUILT_IN / f"{trade}.csv").open(encoding="utf-8", newline="") as file:
        return [Entry(*row[:3]) for row in csv.reader(file)][1:]


def _texts_with(texts: Iterable[str]) -> dict[str, set[str]]:
    """Return the texts that have each word or mark."""
    found = defaultdict(set)
    for text in texts:
        for unit in term_key(text):
            found[unit].add(text)
    return found


def _missed_in_each(
    entries: Sequence[Entry], sample: Mapping[str, str], texts_with: Mapping[str, set[str]]
) -> list[list[str]]:
    """Search only the texts that have all the parts of a term, but not its expansion."""
    suspects: set[str] = set()
    possible = []
    for entry in entries:
        key = term_key(entry.term)
        if key[0] in texts_with:
            texts = set.intersection(*(texts_with.get(unit, set()) for unit in key))
            suspects.update(text for text in texts if entry.expansion.lower() not in sample[text])
            possible += [entry] * bool(texts)
    glossary = Glossary(possible)
    return [_missed(glossary, text, clean) for text, clean in sample.items() if text in suspects]


def _missed(glossary: Glossary, text: str, clean: str) -> list[str]:
    edits = (edit for edit in glossary.edits(text) if edit.replacement.strip().lower() not in clean)
    return list(dict.fromkeys(text[edit.start : edit.end].upper() for edit in edits))
