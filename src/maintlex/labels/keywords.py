"""Decides a text's fault and action from the taxonomy's keywords in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from maintlex.labels.label import Label, Status
from maintlex.labels.negation import denials, further_denials
from maintlex.labels.phrases import Word, split_words
from maintlex.labels.taxonomy import NEGATIONS, Found, Taxonomy


class Keywords(NamedTuple):
    """A text's keywords. `found` has every match, and `spent` the words that are accounted for."""

    faults: list[Found]
    actions: list[Found]
    denied: list[Found]
    found: list[Found]
    spent: set[int]


def keyword_spans(text: str, taxonomy: Taxonomy) -> list[tuple[int, int]]:
    """Return where the words of fault and action keywords stand in `text`."""
    words = split_words(text)
    return [
        (words[position].start, words[position].end)
        for match in taxonomy.index.find(words)
        if match.meaning.role in ("faults", "actions")
        for position in match.positions
    ]


def label_text(text: str, taxonomy: Taxonomy) -> Label:
    """Label one text by its keywords alone, without cleaning or tagging it."""
    words = split_words(text)
    return summarise(choose(taxonomy.index.find(words), words, taxonomy), words, text, taxonomy)


def choose(found: list[Found], words: Sequence[Word], taxonomy: Taxonomy) -> Keywords:
    """Settle overlaps and negations."""
    faults, spent = longest(found, "faults")
    actions, _ = longest(found, "actions")
    if taxonomy.follows_sentence:
        # Nobody is asked to adjust a seat that `won't adjust`.
        firm = {position for m in faults if not m.meaning.hint for position in m.positions}
        actions = [match for match in actions if not firm.issuperset(match.positions)]
    # The "not" of "not working" is spent, and denies nothing else.
    negations = [m for m in found if m.meaning.role in NEGATIONS and spent.isdisjoint(m.positions)]
    denied = set()
    if negations:
        pairs = list(denials(faults + actions, negations, words))
        if taxonomy.follows_sentence:
            pairs += further_denials(faults + actions, negations, words)
        denied = {match for _, match in pairs}
        spent.update(position for negation, _ in pairs for position in negation.positions)
        faults, actions = ([m for m in own if m not in denied] for own in (faults, actions))
    return Keywords(faults, actions, sorted(denied), found, spent)


def summarise(keywords: Keywords, words: Sequence[Word], text: str, taxonomy: Taxonomy) -> Label:
    faults, actions = map(without_needless_hints, (keywords.faults, keywords.actions))
    status: Status = "none"
    if faults:
        kinds = (len({match.meaning.name for match in own}) for own in (faults, actions))
        status = "clear" if max(kinds) == 1 else "ambiguous"
    evidence = [f"{match.meaning.name}: {_quote(match, words, text)}" for match in faults + actions]
    evidence += [f"negated: {_quote(match, words, text)}" for match in keywords.denied]
    return Label(likeliest(faults), likeliest(actions), status, "; ".join(dict.fromkeys(evidence)))


def longest(found: Iterable[Found], role: str) -> tuple[list[Found], set[int]]:
    """Choose matches that share no word. Return those of `role`, and all the words taken."""

    def precedence(match: Found) -> tuple[object, ...]:
        first, last = match.positions[0], match.positions[-1]
        tie_break = match.meaning.role != "ignore", match.meaning.rank
        return match.meaning.hint, -len(match.positions), last - first, first, tie_break

    taken: set[int] = set()
    chosen = []
    for match in sorted((m for m in found if m.meaning.role in (role, "ignore")), key=precedence):
        if taken.isdisjoint(match.positions):
            taken.update(match.positions)
            if match.meaning.role == role:
                chosen.append(match)
    return sorted(chosen), taken


def without_needless_hints(matches: list[Found]) -> list[Found]:
    return [match for match in matches if not match.meaning.hint] or matches


def likeliest(matches: list[Found]) -> str:
    """Return the class with the most keywords, or on a tie the first in the taxonomy."""
    if len(matches) < 2:
        return matches[0].meaning.name if matches else ""
    counts = Counter((m.meaning.rank, m.meaning.name) for m in without_needless_hints(matches))
    return min(counts, key=lambda key: (-counts[key], key))[1]


def _quote(match: Found, words: Sequence[Word], text: str) -> str:
    # Words in a gap are left out, since they may be names.
    first = words[match.positions[0]]
    parts = [text[first.start : first.end]]
    for previous, position in pairwise(match.positions):
        word = words[position]
        joint = text[words[previous].end : word.start] if position == previous + 1 else " ... "
        parts += [joint, text[word.start : word.end]]
    return "".join(parts).lower()
