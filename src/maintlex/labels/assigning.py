"""Gives each of the tagger's findings its own fault, action and ISO 14224 code."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from maintlex.labels.keywords import likeliest, without_needless_hints
from maintlex.labels.label import Finding
from maintlex.labels.mentions import NO_WORDS
from maintlex.labels.sentence import Sentence
from maintlex.labels.taxonomy import Found, Taxonomy

# How many words from a symptom its fluid may stand: "hydraulic hose on the boom leaking".
_CODE_REACH = 6
NO_CODE = "none"


@dataclass(eq=False, slots=True)
class Share:
    """A finding, and the keywords that speak of it."""

    finding: Finding
    faults: list[Found]
    actions: list[Found]


def share_out(sentence: Sentence) -> list[Share]:
    """A keyword goes to the findings whose words it is among, or else to the nearest."""
    shares = [Share(finding, [], []) for finding in sentence.findings]
    faults, actions, _, _ = sentence.keywords
    stray_faults = faults and _give(sentence, shares, faults, "faults", "symptom_at")
    stray_actions = actions and _give(sentence, shares, actions, "actions", "activity_at")
    if not (stray_faults or stray_actions):
        return shares
    shares = shares or [Share(Finding(), [], [])]
    nearest = _nearest(sentence, shares)
    for match in stray_faults:
        nearest(match).faults.append(match)
    for match in stray_actions:
        # An activity that the tagger saw, such as `order` or `do not`, outranks one that it missed.
        if not (share := nearest(match)).finding.activity:
            share.actions.append(match)
    return shares


def described(share: Share, sentence: Sentence, taxonomy: Taxonomy) -> Finding:
    """Return a finding with its classes. Its symptom is the words that show its fault."""
    found, fault = share.finding, likeliest(share.faults)
    symptom, symptom_at, code = "", None, ""
    activity, activity_at = found.activity, found.activity_at
    if fault:
        matches = [m for m in without_needless_hints(share.faults) if m.meaning.name == fault]
        if words := _symptom(sentence, matches, sentence.within(found.symptom_at)):
            symptom, symptom_at = sentence.phrase(words), sentence.place(words)
        code = _code(sentence, matches[0], taxonomy)
    if share.actions and not activity:
        positions = without_needless_hints(share.actions)[0].positions
        words = range(positions[0], positions[-1] + 1)
        activity, activity_at = sentence.phrase(words), sentence.place(words)
    return Finding(
        found.component,
        found.parent,
        found.position,
        symptom,
        activity,
        fault,
        likeliest(share.actions),
        code,
        found.system,
        found.component_at,
        found.parent_at,
        found.position_at,
        symptom_at,
        activity_at,
    )


def reclassed(finding: Finding, share: Share) -> Finding:
    """Return a finding with the classes of another taxonomy."""
    return finding._replace(fault=likeliest(share.faults), action=likeliest(share.actions))


def _give(
    sentence: Sentence, shares: Sequence[Share], matches: Sequence[Found], role: str, place: str
) -> list[Found]:
    """Return the matches that are in no finding's words."""
    owners: dict[int, list[Share]] = {}
    for share in shares:
        for position in sentence.within(getattr(share.finding, place)):
            owners.setdefault(position, []).append(share)
    strays = []
    for match in matches:
        own = [share for position in match.positions for share in owners.get(position, ())]
        if len(own) > 1 and len(own := list(dict.fromkeys(own))) > 1:
            # The tagger may link a word to a part in its own sentence, and to another's as well.
            own = [s for s in own if not sentence.parts(match, s.finding.component_at)] or own
        for share in own:
            getattr(share, role).append(match)
        if not own:
            strays.append(match)
    return strays


def _nearest(sentence: Sentence, shares: Sequence[Share]) -> Callable[[Found], Share]:
    if len(shares) == 1:
        return lambda _: shares[0]
    owners = {
        position: share
        for share in reversed(shares)
        for position in sentence.within(share.finding.component_at)
    }
    positions, clauses = sorted(owners), sentence.words.clauses

    def nearest(match: Found) -> Share:
        at = match.positions[0]
        after = bisect_left(positions, at)
        sides = positions[max(after - 1, 0) : after + 1]
        sides.sort(key=lambda side: (clauses[side] != clauses[at], abs(side - at)))
        return owners[sides[0]] if sides else shares[0]

    return nearest


def _symptom(sentence: Sentence, matches: Sequence[Found], state: range) -> range:
    """Join the tagger's state with its keyword, less the item: `blown`, not `blown fuse`."""
    match = next((m for m in matches if any(p in state for p in m.positions)), None)
    positions = (match or matches[0]).positions
    # `needs replacing` hints at a fault, but does not say how it shows.
    if (match or matches[0]).meaning.hint and positions[-1] in sentence.worked:
        return NO_WORDS
    own = [p for p in positions if p not in sentence.named]
    if not match or sentence.says_nothing(own):
        own = list(positions)
    if match:
        own += sentence.trimmed(takewhile(lambda at: at not in sentence.worked, state))
    return range(min(own), max(own) + 1)


def _code(sentence: Sentence, match: Found, taxonomy: Taxonomy) -> str:
    """Return the class's code whose words stand nearest, or else its plain code."""
    first, last, name = match.positions[0], match.positions[-1], match.meaning.name
    clauses, code_words = sentence.words.clauses, sentence.code_words.get(name, {})
    near = [
        (each.meaning.hint, _distance(each, match), -len(each.positions), each.meaning)
        for position in (range(first - _CODE_REACH, last + _CODE_REACH + 1) if code_words else ())
        if position in code_words and clauses[position] == clauses[first]
        for each in code_words[position]
    ]
    if near:
        code = min(near)[-1].code
        return "" if code == NO_CODE else code
    return "" if match.meaning.hint else taxonomy.codes.get(name, "")


def _distance(one: Found, other: Found) -> int:
    return min(abs(here - there) for here in one.positions for there in other.positions)
