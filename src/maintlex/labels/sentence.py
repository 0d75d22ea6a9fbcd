"""Reads a taxonomy's keywords in the light of the items and states that the tagger found."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap

from maintlex.labels.clean_words import Origins
from maintlex.labels.findings import Finding
from maintlex.labels.keywords import Keywords, choose, longest, without_needless_hints
from maintlex.labels.label import Place, WorkKind
from maintlex.labels.phrases import ANY_WORD, DOING, ITEM, STATE, split_words
from maintlex.labels.taxonomy import Found, Taxonomy

_FULL_STOP = re.compile(r"[.;!?]\s|\n")


class Sentence:
    """A clean text, its keywords, and whether it speaks of planned work. Ranges count words."""

    def __init__(self, clean: Origins, findings: Sequence[Finding], taxonomy: Taxonomy) -> None:
        self.text = clean.text
        self.words = split_words(clean.text)
        places = [word[1:3] for word in self.words]
        if clean.is_edited:
            places = list(starmap(clean.original, places))
        self._starts, self._ends = [start for start, _ in places], [end for _, end in places]
        self.states = {self.within(finding.symptom_at) for finding in findings} - {range(0)}
        names = {self.within(at) for each in findings for at in (each.component_at, each.parent_at)}
        self.stated = {position for state in self.states for position in state}
        self.named = {position for name in names for position in name} - self.stated
        self._modifiers = {position for name in names for position in name[:-1]} - self.stated

        found = taxonomy.index.find(self.words)
        self._cues = _cues(found)
        self._fillers = {
            position: match.meaning.hint
            for match in found
            if match.meaning.role == "filler"
            for position in match.positions
        }
        if taxonomy.follows_sentence:
            is_planned = {m.meaning.role for m in self._cues if not m.meaning.hint} == {"planned"}
            found = [self._weighed(match) for match in found if self._counts(match, is_planned)]
        self.keywords = choose(found, self.words, taxonomy)
        self.worked = {position for m in self.keywords.actions for position in m.positions}
        if taxonomy.follows_sentence:
            self.keywords.faults.extend(self._unlisted(self.keywords, taxonomy, is_planned))
            self.keywords.faults.sort()
        starts = (match.positions[0] for match in reversed(self.keywords.faults))
        self._first_faults = {self.words[start].clause: start for start in starts}
        actions = self.keywords.actions
        self._overruled = {m.positions for m in actions}
        self._overruled -= {m.positions for m in without_needless_hints(actions)}
        self.code_words: dict[tuple[str, int], list[Found]] = {}
        for match in found:
            if match.meaning.role == "codes":
                key = match.meaning.name, match.positions[0]
                self.code_words.setdefault(key, []).append(match)

    @property
    def work_kind(self) -> WorkKind:
        """A fault makes the work corrective, unless the text firmly says otherwise."""
        cues = [cue for cue in self._cues if self._is_about_the_work(cue)]
        firm = {cue.meaning.role for cue in cues if not cue.meaning.hint}
        if firm == {"planned"}:
            return "planned"
        if self.keywords.faults or any(cue.meaning.role == "corrective" for cue in cues):
            return "corrective"
        return "planned" if cues else ""

    def within(self, place: Place | None) -> range:
        """Return the words that came from a place in the original text."""
        if place is None:
            return range(0)
        return range(bisect_right(self._ends, place[0]), bisect_left(self._starts, place[1]))

    def place(self, words: range) -> Place:
        return self._starts[words[0]], self._ends[words[-1]]

    def phrase(self, words: range) -> str:
        start, end = self.words[words[0]].start, self.words[words[-1]].end
        return " ".join(self.text[start:end].lower().split())

    def parts(self, match: Found, place: Place | None) -> bool:
        """Tell whether a full stop stands between a keyword and a place in the original text."""
        ends = [self.words[at].start for at in (match.positions[0], *self.within(place)[-1:])]
        return _FULL_STOP.search(self.text, min(ends), max(ends)) is not None

    def trimmed(self, state: Iterable[int]) -> range:
        """Return a state without the filler at its ends: `stuck`, not `is stuck in`."""
        own = [at for at in state if self._fillers.get(at, True) and len(self.words[at].folded) > 1]
        return range(own[0], own[-1] + 1) if own else range(0)

    def says_nothing(self, positions: Sequence[int]) -> bool:
        """`no` and `on` need their item: `no horn`, `light on`."""
        return all(at in self._fillers for at in positions)

    def _counts(self, match: Found, is_planned: bool) -> bool:
        """`wear` is no fault in `wear plate`, and nor is a mere hint in planned work."""
        role, is_hint = match.meaning.role, match.meaning.hint
        if role == "faults" and is_hint and is_planned:
            return not self.stated.isdisjoint(match.positions)
        is_weak = role == "faults" or (role == "actions" and is_hint)
        return not (is_weak and self._modifiers.issuperset(match.positions))

    def _weighed(self, match: Found) -> Found:
        """The `service` of `service door` gives way to any other action."""
        if match.meaning.role == "actions" and self._modifiers.issuperset(match.positions):
            return match._replace(meaning=match.meaning._replace(hint=True))
        return match

    def _is_about_the_work(self, cue: Found) -> bool:
        """Taking a failure for planned work would hide it from the lives, so doubt says no."""
        first, last = cue.positions[0], cue.positions[-1]
        if cue.meaning.role != "planned":
            return True
        if not cue.meaning.hint:
            # `pump failed during weekly test` says when the fault showed.
            return self._first_faults.get(self.words[first].clause, first) >= first
        # `change oil pump` is no oil change, and `inspect and replace pump` no inspection.
        if len(cue.positions) > 1 and last in self._modifiers:
            return False
        return cue.positions not in self._overruled

    def _unlisted(self, keywords: Keywords, taxonomy: Taxonomy, is_planned: bool) -> list[Found]:
        """Find faults in the words that no keyword accounts for: `won't <word>`, `<state>`."""
        worked = self.worked
        sound = {p for m in keywords.found if m.meaning.role == "sound" for p in m.positions}
        known = keywords.spent | worked | sound
        stated = {
            at
            for state in self.states
            if known.isdisjoint(state) and not is_planned
            for at in state
            if at not in self._fillers and len(self.words[at].folded) > 1
        }
        kinds = [
            _kinds(at not in worked, word.folded.endswith("ing"), at in stated, at in self.named)
            for at, word in enumerate(self.words)
        ]
        # An item's name may be an ignored phrase: `no wear plate`.
        said = {position for m in keywords.faults + keywords.denied for position in m.positions}
        spent = keywords.spent - (self.named - said)
        found = taxonomy.patterns.find(self.words, kinds)
        if not found:
            return []
        chosen, _ = longest((m for m in found if spent.isdisjoint(m.positions)), "faults")
        # A state is one fault, however many words it has.
        state_of = {position: state for state in self.states for position in state}
        best: dict[object, Found] = {}
        for match in sorted(chosen, key=lambda match: match.meaning.rank):
            best.setdefault(state_of.get(match.positions[-1], match), match)
        return list(best.values())


@cache
def _kinds(is_free: bool, is_doing: bool, is_state: bool, is_item: bool) -> list[str]:
    return [ANY_WORD, *[DOING] * is_doing] * is_free + [STATE] * is_state + [ITEM] * is_item


def _cues(found: list[Found]) -> list[Found]:
    """Return the words that call the work planned or corrective."""
    cues = [match for match in found if match.meaning.role in ("planned", "corrective")]
    ignored = [set(match.positions) for match in longest(found, "ignore")[0]] if cues else []
    around = {position: phrase for phrase in ignored for position in phrase}
    # `crack test` is a cue, but the `service` of `service brake` is not.
    return [cue for cue in cues if not set(cue.positions) < around.get(cue.positions[0], set())]
