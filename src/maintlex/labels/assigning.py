"""Gives each of the tagger's findings its own fault, action and ISO 14224 code."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from maintlex.labels import findings as tagged
from maintlex.labels.keywords import likeliest, without_needless_hints
from maintlex.labels.label import Finding, Place
from maintlex.labels.sentence import Sentence
from maintlex.labels.taxonomy import Found, Taxonomy

# How many words from a symptom its fluid may stand: "hydraulic hose on the boom leaking".
_CODE_REACH = 6
NO_CODE = "none"


@dataclass(eq=False)
class Share:
    """A finding, and the keywords that speak of it."""

    finding: tagged.Finding
    faults: list[Found] = field(default_factory=list)
    actions: list[Found] = field(default_factory=list)


def share_out(sentence: Sentence, findings: Sequence[tagged.Finding]) -> list[Share]:
    """A keyword goes to the findings whose words it is among, or else to the nearest."""
    shares = [Share(finding) for finding in findings]
    keywords = sentence.keywords
    stray_faults = _give(sentence, shares, keywords.faults, "faults", lambda f: f.symptom_at)
    stray_actions = _give(sentence, shares, keywords.actions, "actions", lambda f: f.activity_at)
    if not (stray_faults or stray_actions):
        return shares
    shares = shares or [Share(tagged.Finding())]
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
    fault, found = likeliest(share.faults), share.finding._asdict()
    matches = [m for m in without_needless_hints(share.faults) if m.meaning.name == fault]
    found.update(symptom="", symptom_at=None)
    if matches:
        state = sentence.within(share.finding.symptom_at)
        if words := _symptom(sentence, matches, state):
            found.update(symptom=sentence.phrase(words), symptom_at=sentence.place(words))
        found["iso14224"] = _code(sentence, matches[0], taxonomy)
    if share.actions and not share.finding.activity:
        positions = without_needless_hints(share.actions)[0].positions
        words = range(positions[0], positions[-1] + 1)
        found.update(activity=sentence.phrase(words), activity_at=sentence.place(words))
    own = {name: found[name] for name in Finding._fields if name in found}
    return Finding(**own, fault=fault, action=likeliest(share.actions))


def reclassed(finding: Finding, share: Share) -> Finding:
    """Return a finding with the classes of another taxonomy."""
    return finding._replace(fault=likeliest(share.faults), action=likeliest(share.actions))


def _give(
    sentence: Sentence,
    shares: Sequence[Share],
    matches: Sequence[Found],
    role: str,
    place: Callable[[tagged.Finding], Place | None],
) -> list[Found]:
    """Return the matches that are in no finding's words."""
    owners: dict[int, list[Share]] = {}
    for share in shares if matches else ():
        for position in sentence.within(place(share.finding)):
            owners.setdefault(position, []).append(share)
    strays = []
    for match in matches:
        own = dict.fromkeys(s for position in match.positions for s in owners.get(position, ()))
        # The tagger may link a word to a part in its own sentence, and to another's as well.
        near = [s for s in own if not sentence.parts(match, s.finding.component_at)]
        for share in near or own:
            getattr(share, role).append(match)
        if not own:
            strays.append(match)
    return strays


def _nearest(sentence: Sentence, shares: Sequence[Share]) -> Callable[[Found], Share]:
    owners = {
        position: share
        for share in reversed(shares)
        for position in sentence.within(share.finding.component_at)
    }
    positions, words = sorted(owners), sentence.words

    def nearest(match: Found) -> Share:
        at = match.positions[0]
        after = bisect_left(positions, at)
        sides = positions[max(after - 1, 0) : after + 1]
        sides.sort(key=lambda side: (words[side].clause != words[at].clause, abs(side - at)))
        return owners[sides[0]] if sides else shares[0]

    return nearest


def _symptom(sentence: Sentence, matches: Sequence[Found], state: range) -> range:
    """Join the tagger's state with its keyword, less the item: `blown`, not `blown fuse`."""
    match = next((m for m in matches if any(p in state for p in m.positions)), None)
    positions = (match or matches[0]).positions
    # `needs replacing` hints at a fault, but does not say how it shows.
    if (match or matches[0]).meaning.hint and positions[-1] in sentence.worked:
        return range(0)
    own = [p for p in positions if p not in sentence.named]
    if not match or sentence.says_nothing(own):
        own = list(positions)
    if match:
        own += sentence.trimmed(takewhile(lambda at: at not in sentence.worked, state))
    return range(min(own), max(own) + 1)


def _code(sentence: Sentence, match: Found, taxonomy: Taxonomy) -> str:
    """Return the class's code whose words stand nearest, or else its plain code."""
    first, last, name = match.positions[0], match.positions[-1], match.meaning.name
    near = [
        (each.meaning.hint, _distance(each, match), -len(each.positions), each.meaning)
        for position in range(first - _CODE_REACH, last + _CODE_REACH + 1)
        for each in sentence.code_words.get((name, position), ())
        if sentence.words[position].clause == sentence.words[first].clause
    ]
    if near:
        code = min(near)[-1].code
        return "" if code == NO_CODE else code
    return "" if match.meaning.hint else taxonomy.codes.get(name, "")


def _distance(one: Found, other: Found) -> int:
    return min(abs(here - there) for here in one.positions for there in other.positions)
