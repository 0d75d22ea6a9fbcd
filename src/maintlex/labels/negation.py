"""Which keywords a text denies."""

from collections.abc import Iterator, Sequence

from maintlex.labels.taxonomy import Found

# "no hydraulic oil leak" is a denial; further on, a terse text has usually changed its subject.
NEGATION_REACH = 2

# A negation, and a keyword that it denies.
Denial = tuple[Found, Found]


def denials(
    keywords: Sequence[Found], negations: Sequence[Found], clauses: Sequence[int]
) -> Iterator[Denial]:
    """A negation denies the keyword that it stands against, and those listed after that one."""
    starts: dict[int, list[Found]] = {}
    ends: dict[int, list[Found]] = {}
    for match in keywords:
        starts.setdefault(match.positions[0], []).append(match)
        ends.setdefault(match.positions[-1], []).append(match)
    joiners = {m.positions[-1]: m.meaning for m in negations if m.meaning.role == "joiners"}

    def following(position: int, reach: int) -> list[Found]:
        """The first keyword after `position` in its clause. Only a fault may stand further off."""
        for start in range(position + 1, min(position + 2 + reach, len(clauses))):
            if clauses[start] != clauses[position]:
                break
            if start in starts:
                adjacent = start == position + 1
                return [m for m in starts[start] if adjacent or m.meaning.role == "faults"]
        return []

    denied: set[Found] = set()
    for negation in negations:
        own: list[Found] = []
        if negation.meaning.role == "after":
            before, first = negation.positions[0] - 1, negation.positions[0]
            if clauses[before] == clauses[first]:
                own += ends.get(before, [])
        elif negation.meaning.role == "before":
            listed = following(negation.positions[-1], NEGATION_REACH * negation.meaning.reaches)
            while listed and listed[0] not in denied:
                own += listed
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
                own += between
                listed = following(position, NEGATION_REACH)
        denied.update(own)
        yield from ((negation, match) for match in own)


def further_denials(
    keywords: Sequence[Found], negations: Sequence[Found], clauses: Sequence[int]
) -> Iterator[Denial]:
    """A negation inside a phrase (`fuse not blown`), or as the answer to one (`leaks - nil`)."""
    ends = {match.positions[-1]: match for match in keywords}
    around = {
        position: match
        for match in keywords
        for position in range(match.positions[0], match.positions[-1])
        if position not in match.positions
    }
    for negation in negations:
        role, first, last = negation.meaning.role, negation.positions[0], negation.positions[-1]
        ends_clause = last + 1 == len(clauses) or clauses[last + 1] != clauses[last]
        if role == "before" and last in around:
            yield negation, around[last]
        elif role in ("after", "answers") and ends_clause and first - 1 in ends:
            yield negation, ends[first - 1]
