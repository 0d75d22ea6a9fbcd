"""Gather the tagger's spans and links around the components that a text mentions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from operator import attrgetter

from maintlex.labels.component_names import SIDES, STRAY
from maintlex.tagging.equipment import ACTIVITY, ITEM, POSITION, SCHEME, STATE
from maintlex.tagging.tagger import Link, Tagged
from maintlex.text.spans import Span

NO_WORDS = range(0)

_SUBSTANCE = SCHEME.columns["sort"].index("substance")
_SCORE = attrgetter("score")
_SURE, _POSSIBLE = 0.5, 0.15
# An item less likely than this to be what the text is about is only mentioned in passing.
_PASSING = 0.03
_NEEDS = {"need", "needs", "needed", "require", "requires", "required"}
_NEGATIONS = {"no", "not", "nil", "never", "without", "cannot", "dont", "wont", "cant", "unable"}
_MOODS = {"do", "does", "did", "to", "be", "may", "might", "will", "should", "must", "could"}
_JOINERS = {"and", "or", "&", "/", "+"}
_AFTER_A = {"/", "-", ".", "c", "frame", "arm", "pillar"}
_LOOKING = ("check", "inspect", "test", "monitor", "look", "examin", "watch")


@dataclass(eq=False, slots=True)
class Mention:
    """Ranges count words. A mention without a name holds what belongs to no item."""

    name: range = NO_WORDS
    parent: range = NO_WORDS
    positions: list[range] = field(default_factory=list)
    states: list[range] = field(default_factory=list)
    activities: list[range] = field(default_factory=list)
    is_substance: bool = False
    weight: float = -1.0


def find_mentions(words: Sequence[str], tagged: Tagged) -> list[Mention]:
    """Return the main mention, then the others that something is said of."""
    sure = sorted([link for link in tagged.links if link.score >= _SURE], key=_SCORE, reverse=True)
    owners = _owners(words, tagged, sure)
    mentions = list(dict.fromkeys(owners.values()))
    # Each span has its sure links, or else its best one, if that is possible.
    linked: dict[int, list[Mention]] = {}
    for head, tail, _, score in sorted(tagged.links, key=_SCORE, reverse=True):
        if tail in owners and score >= (_SURE if head in linked else _POSSIBLE):
            own = linked.setdefault(head, [])
            if owners[tail] not in own:
                own.append(owners[tail])
    nothing = Mention()
    main = _main(words, mentions) or nothing
    only = [main] if mentions == [main] else []
    for at, (start, end, kind, _, _) in enumerate(tagged.spans):
        if kind == ITEM:
            continue
        targets = linked.get(at, only)
        said = range(start, end)
        if kind == POSITION:
            for mention in targets:
                mention.positions.append(said)
        elif kind == ACTIVITY:
            for mention in targets or [nothing]:
                _add(words, mention.activities, _with_mood(words, said))
        elif not _NEEDS.issuperset(words[start:end]) and not _is_sought(words, start):
            if solid := [mention for mention in targets if not mention.is_substance]:
                targets, said = solid, _with_substance(said, at, owners)
            if words[start:end] == ["no"] and at + 1 in owners:
                said = range(start, owners[at + 1].name.stop)
            for mention in targets or [nothing]:
                _add(words, mention.states, _with_mood(words, said))
    if len(mentions) > 1:
        _share_verbs(words, mentions)
        _adopt(sure, owners)
    others = [m for m in (*mentions, nothing) if m.states or m.activities]
    return list(dict.fromkeys([main, *others] if main.name or main in others else others))


def _main(words: Sequence[str], mentions: Sequence[Mention]) -> Mention | None:
    """A part that is named several times has the weight of all its mentions."""
    if len(mentions) == 1:
        return mentions[0] if mentions[0].weight >= _PASSING else None
    totals: dict[str, float] = defaultdict(float)
    for mention in mentions:
        totals[words[mention.name[-1]]] += mention.weight
    likely = (m for m in mentions if totals[words[m.name[-1]]] >= _PASSING)
    return max(likely, key=lambda m: (totals[words[m.name[-1]]], m.weight), default=None)


def _owners(words: Sequence[str], tagged: Tagged, sure: Sequence[Link]) -> dict[int, Mention]:
    """Return the mention that each item span is part of."""
    spans, columns = tagged.spans, tagged.probabilities
    main, joined = columns["main"][:, 1].tolist(), columns["joined"][:, 1].tolist()
    owners = {}
    for run in _runs(spans, sure, main, joined):
        start, end = spans[run[0]].start, spans[run[-1]].end
        mention = _name(words, start, end, joined)
        if mention.name:
            mention.weight = sum(main[start:end])
            mention.is_substance = columns["sort"].item(end - 1, _SUBSTANCE) > _SURE
            owners.update(dict.fromkeys(run, mention))
    return owners


def _runs(
    spans: Sequence[Span], sure: Sequence[Link], main: Sequence[float], joined: Sequence[float]
) -> list[list[int]]:
    """Return item spans that follow one another, up to one that something is said of."""
    spoken_of = {link.tail for link in sure if spans[link.head].kind in (STATE, ACTIVITY)}
    runs: list[list[int]] = []
    reached = None
    for at, (start, end, kind, _, _) in enumerate(spans):
        if kind != ITEM:
            continue
        if start != reached or (
            joined[start] < _SURE and (at - 1 in spoken_of or main[start - 1] > _SURE)
        ):
            runs.append([])
        runs[-1].append(at)
        reached = end
    return runs


def _name(words: Sequence[str], start: int, end: int, joined: Sequence[float]) -> Mention:
    """Part a run into parent and name. Two words are one name, as `boom cylinder` is."""
    mention = Mention()
    while end - start > 1 and (words[start] in SIDES or _is_stray(words, start)):
        if words[start] in SIDES:
            mention.positions.append(range(start, start + 1))
        start += 1
    while end > start and _is_stray(words, end - 1):
        end -= 1
    cut = start
    if end - start > 2:
        whole = [at for at in range(start, end) if words[at].isalnum() and words[at] != "assembly"]
        cut = max((at for at in whole[1:] if joined[at] < _SURE and len(whole) > 2), default=start)
    mention.parent, mention.name = range(start, cut), range(cut, end)
    return mention


def _is_stray(words: Sequence[str], at: int) -> bool:
    """`a` is an article, but for `a/c` and `a frame`."""
    if words[at] == "a":
        return _AFTER_A.isdisjoint(words[at + 1 : at + 2])
    return words[at] in STRAY or not words[at][0].isalnum()


def _adopt(sure: Sequence[Link], owners: dict[int, Mention]) -> None:
    """A part takes its parent's name, and its position: the hose on the left cylinder is left."""
    adopted = set()
    for head, tail, kind, _ in sure:
        if kind in ("part", "contains") and head in owners and tail in owners:
            whole, part = owners[head], owners[tail]
            if whole is not part and part not in adopted and not whole.is_substance:
                adopted.add(part)
                part.parent = part.parent or whole.name
                part.positions += whole.positions


def _share_verbs(words: Sequence[str], mentions: Sequence[Mention]) -> None:
    """In `replace alternator and starter`, the second item has the first one's verb."""
    for first, second in pairwise(mentions):
        placed = {at for each in (*first.positions, *second.positions) for at in each}
        start = second.parent.start if second.parent else second.name.start
        between = [words[at] for at in range(first.name.stop, start) if at not in placed]
        after = (words[at] for at in range(second.name.stop, len(words)) if at not in placed)
        is_listed = between and {",", "and", "&", "+"}.issuperset([*between, *islice(after, 1)])
        if is_listed and not (second.states or second.activities):
            second.activities = [each for each in first.activities if each.stop <= first.name.start]


def _with_mood(words: Sequence[str], said: range) -> range:
    start = said.start
    while start > 0 and start > said.start - 4 and _is_mood(words[start - 1]):
        start -= 1
    # In `fitter to replace`, the `to` says nothing.
    return said if words[start : said.start] == ["to"] else range(start, said.stop)


def _is_mood(word: str) -> bool:
    return word in _NEGATIONS or word in _MOODS or word in _NEEDS or word.endswith("n't")


def _with_substance(said: range, at: int, owners: dict[int, Mention]) -> range:
    """What leaks is part of the symptom: `oil leak`, `leaking oil`."""
    before, after = owners.get(at - 1), owners.get(at + 1)
    if before and before.is_substance and before.name.stop == said.start:
        return range(before.name.start, said.stop)
    if after and after.is_substance and after.name.start == said.stop:
        return range(said.start, after.name.stop)
    return said


def _is_sought(words: Sequence[str], start: int) -> bool:
    """`check hose for leaks` states no leak."""
    before = words[max(start - 8, 0) : start]
    return "for" in before[-3:] and any(word.startswith(_LOOKING) for word in before)


def _add(words: Sequence[str], phrases: list[range], said: range) -> None:
    """`remove and replace` is one activity, and `cracked and bent` one state."""
    if phrases and said.start - phrases[-1].stop < 2:
        between = words[phrases[-1].stop : said.start]
        if _JOINERS.issuperset(between):
            said = range(phrases.pop().start, said.stop)
    phrases.append(said)
