"""Decides a text's fault and action from the taxonomy's keywords in it."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from maintlex.labels.phrases import Word, split_words
from maintlex.labels.taxonomy import Keyword, Taxonomy
from maintlex.text.phrases import Match

# "no hydraulic oil leak" is a denial; further on, a terse text has usually changed its subject.
NEGATION_REACH = 2

Status = Literal["clear", "ambiguous", "none"]
Found = Match[Keyword]


class Label(NamedTuple):
    """A text's likeliest fault and action ("" if it has none), and the words that decided."""

    fault: str
    action: str
    status: Status
    words: str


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
    """Label one text as it stands, without cleaning it."""
    words = split_words(text)
    found = taxonomy.index.find(words)
    faults, fault_words = _longest(found, "faults")
    actions, _ = _longest(found, "actions")
    # The "not" of "not working" is spent, and denies nothing else.
    negations = [
        match
        for match in found
        if match.meaning.role in ("before", "after", "joiners")
        and fault_words.isdisjoint(match.positions)
    ]
    denied = _denied(faults, actions, negations, words) if negations else set()
    faults, actions = (
        _without_needless_hints([match for match in matches if match not in denied])
        for matches in (faults, actions)
    )

    fault_counts, action_counts = (
        Counter(match.meaning.name for match in matches) for matches in (faults, actions)
    )
    status: Status = "none"
    if faults:
        status = "clear" if len(fault_counts) == 1 and len(action_counts) <= 1 else "ambiguous"
    evidence = [f"{match.meaning.name}: {_quote(match, words, text)}" for match in faults + actions]
    evidence += [f"negated: {_quote(match, words, text)}" for match in sorted(denied)]
    return Label(
        _likeliest(fault_counts, taxonomy.faults),
        _likeliest(action_counts, taxonomy.actions),
        status,
        "; ".join(dict.fromkeys(evidence)),
    )


def _longest(found: Sequence[Found], role: str) -> tuple[list[Found], set[int]]:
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


def _denied(
    faults: list[Found], actions: list[Found], negations: list[Found], words: Sequence[Word]
) -> set[Found]:
    starts: dict[int, list[Found]] = {}
    ends: dict[int, list[Found]] = {}
    for match in faults + actions:
        starts.setdefault(match.positions[0], []).append(match)
        ends.setdefault(match.positions[-1], []).append(match)
    joiners = {m.positions[-1]: m.meaning for m in negations if m.meaning.role == "joiners"}

    def following(position: int, reach: int) -> list[Found]:
        """The first keyword after `position` in its clause. Only a fault may stand further off."""
        for start in range(position + 1, min(position + 2 + reach, len(words))):
            if words[start].clause != words[position].clause:
                break
            if start in starts:
                adjacent = start == position + 1
                return [m for m in starts[start] if adjacent or m.meaning.role == "faults"]
        return []

    denied: set[Found] = set()
    for negation in negations:
        if negation.meaning.role == "after":
            before, first = negation.positions[0] - 1, negation.positions[0]
            if words[before].clause == words[first].clause:
                denied.update(ends.get(before, []))
        elif negation.meaning.role == "before":
            listed = following(negation.positions[-1], NEGATION_REACH * negation.meaning.reaches)
            while listed and listed[0] not in denied:
                denied.update(listed)
                # Commas carry the denial only in a list that a joiner closes:
                # "no leaks, cracks or dents", but not "no leaks, cracked frame".
                position, between = listed[0].positions[-1] + 1, []
                while position in starts:
                    between += starts[position]
                    position = between[-1].positions[-1] + 1
                if position not in joiners:
                    break
                if joiners[position].hint:
                    # "check for cracks and damage", but not "no leaks and hose cracked".
                    after = following(position, 0)
                    if not after or {m.meaning.role for m in listed + after} != {"faults"}:
                        break
                denied.update(between)
                listed = following(position, NEGATION_REACH)
    return denied


def _without_needless_hints(matches: list[Found]) -> list[Found]:
    return [match for match in matches if not match.meaning.hint] or matches


def _likeliest(counts: Counter[str], names: Sequence[str]) -> str:
    return min(counts, key=lambda name: (-counts[name], names.index(name)), default="")


def _quote(match: Found, words: Sequence[Word], text: str) -> str:
    # Words in a gap are left out, since they may be names.
    first = words[match.positions[0]]
    parts = [text[first.start : first.end]]
    for previous, position in pairwise(match.positions):
        word = words[position]
        joint = text[words[previous].end : word.start] if position == previous + 1 else " ... "
        parts += [joint, text[word.start : word.end]]
    return "".join(parts).lower()
