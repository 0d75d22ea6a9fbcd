"""Gather the tagger's spans and links around the components that a text mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from maintlex.labels.component_names import SIDES, STRAY
from maintlex.tagging.equipment import ACTIVITY, ITEM, POSITION, SCHEME, STATE
from maintlex.tagging.tagger import Link, Tagged

_SUBSTANCE = SCHEME.columns["sort"].index("substance")
_SURE, _POSSIBLE = 0.5, 0.15
# An item less likely than this to be what the text is about is only mentioned in passing.
_PASSING = 0.03
_NEEDS = {"need", "needs", "needed", "require", "requires", "required"}
_NEGATIONS = {"no", "not", "nil", "never", "without", "cannot", "dont", "wont", "cant", "unable"}
_MOODS = {"do", "does", "did", "to", "be", "may", "might", "will", "should", "must", "could"}
_JOINERS = {"and", "or", "&", "/", "+"}
_AFTER_A = {"/", "-", ".", "c", "frame", "arm", "pillar"}
_LOOKING = ("check", "inspect", "test", "monitor", "look", "examin", "watch")


@dataclass(eq=False)
class Mention:
    """Ranges count words. A mention without a name holds what belongs to no item."""

    name: range = range(0)
    parent: range = range(0)
    positions: list[range] = field(default_factory=list)
    states: list[range] = field(default_factory=list)
    activities: list[range] = field(default_factory=list)
    is_substance: bool = False
    weight: float = -1.0


def find_mentions(words: Sequence[str], tagged: Tagged) -> list[Mention]:
    """Return the main mention, then the others that something is said of."""
    owners = {at: mention for run in _runs(tagged) for at, mention in _name(words, tagged, run)}
    links: dict[int, list[Link]] = defaultdict(list)
    for link in sorted(tagged.links, key=lambda link: -link.score):
        if link.tail in owners:
            links[link.head].append(link)
    mentions = list(dict.fromkeys(owners.values()))
    nothing = Mention()
    main = _main(words, mentions) or nothing
    only = [main] if mentions == [main] else []
    for at, (start, end, kind, *_) in enumerate(tagged.spans):
        if kind == ITEM:
            continue
        sure = [link for link in links[at] if link.score >= _SURE]
        best = sure or [link for link in links[at][:1] if link.score >= _POSSIBLE]
        targets = list(dict.fromkeys(owners[link.tail] for link in best)) or only
        said = range(start, end)
        if kind == POSITION:
            for mention in targets:
                mention.positions.append(said)
        elif kind == ACTIVITY:
            for mention in targets or [nothing]:
                _add(words, mention.activities, _with_mood(words, said))
        elif not _NEEDS.issuperset(words[start:end]) and not _is_sought(words, start):
            if any(not mention.is_substance for mention in targets):
                targets = [mention for mention in targets if not mention.is_substance]
                said = _with_substance(said, at, owners)
            if words[start:end] == ["no"] and at + 1 in owners:
                said = range(start, owners[at + 1].name.stop)
            for mention in targets or [nothing]:
                _add(words, mention.states, _with_mood(words, said))
    _share_verbs(words, mentions)
    _adopt(tagged.links, owners)
    others = [m for m in (*mentions, nothing) if m.states or m.activities]
    return list(dict.fromkeys([main, *others] if main.name or main in others else others))


def _main(words: Sequence[str], mentions: Sequence[Mention]) -> Mention | None:
    """A part that is named several times has the weight of all its mentions."""
    totals: dict[str, float] = defaultdict(float)
    for mention in mentions:
        totals[words[mention.name[-1]]] += mention.weight
    likely = (m for m in mentions if totals[words[m.name[-1]]] >= _PASSING)
    return max(likely, key=lambda m: (totals[words[m.name[-1]]], m.weight), default=None)


def _runs(tagged: Tagged) -> Iterator[list[int]]:
    """Yield item spans that follow one another, up to one that something is said of."""
    spans, main = tagged.spans, tagged.probabilities["main"]
    spoken_of = {
        link.tail
        for link in tagged.links
        if link.score >= _SURE and spans[link.head].kind in (STATE, ACTIVITY)
    }
    run: list[int] = []
    for at, span in enumerate(spans):
        if span.kind != ITEM:
            continue
        if run and (
            spans[at - 1].end < span.start
            or run[-1] != at - 1
            or (
                (at - 1 in spoken_of or main[span.start - 1, 1] > _SURE)
                and tagged.probabilities["joined"][span.start, 1] < _SURE
            )
        ):
            yield run
            run = []
        run.append(at)
    if run:
        yield run


def _name(words: Sequence[str], tagged: Tagged, run: list[int]) -> Iterator[tuple[int, Mention]]:
    """Part a run into parent and name. Two words are one name, as `boom cylinder` is."""
    start, end = tagged.spans[run[0]].start, tagged.spans[run[-1]].end
    columns = tagged.probabilities
    mention = Mention(weight=float(columns["main"][start:end, 1].sum()))
    mention.is_substance = columns["sort"][end - 1, _SUBSTANCE] > _SURE
    while end - start > 1 and (words[start] in SIDES or _is_stray(words, start)):
        if words[start] in SIDES:
            mention.positions.append(range(start, start + 1))
        start += 1
    while end > start and _is_stray(words, end - 1):
        end -= 1
    whole = [at for at in range(start, end) if words[at].isalnum() and words[at] != "assembly"]
    joints = [at for at in whole[1:] if columns["joined"][at, 1] < _SURE and len(whole) > 2]
    mention.name = range(joints[-1] if joints else start, end)
    mention.parent = range(start, mention.name.start)
    return ((at, mention) for at in run if mention.name)


def _is_stray(words: Sequence[str], at: int) -> bool:
    """`a` is an article, but for `a/c` and `a frame`."""
    if words[at] == "a":
        return _AFTER_A.isdisjoint(words[at + 1 : at + 2])
    return words[at] in STRAY or not words[at][0].isalnum()


def _adopt(links: Sequence[Link], owners: dict[int, Mention]) -> None:
    """A part takes its parent's name, and its position: the hose on the left cylinder is left."""
    adopted = set()
    for head, tail, kind, score in sorted(links, key=lambda link: -link.score):
        if kind in ("part", "contains") and score >= _SURE and head in owners and tail in owners:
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
    while start > max(said.start - 4, 0) and _is_mood(words[start - 1]):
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
