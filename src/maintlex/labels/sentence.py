"""Reads a taxonomy's keywords in the light of the items and states that the tagger found."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from maintlex.labels.clean_words import CleanWords
from maintlex.labels.findings import Finding
from maintlex.labels.keywords import Keywords, choose, longest
from maintlex.labels.label import Place, WorkKind
from maintlex.labels.phrases import ANY_WORD, ITEM, STATE, split_words
from maintlex.labels.taxonomy import Found, Taxonomy


class Sentence:
    """A clean text, its keywords, and whether it speaks of planned work. Ranges count words."""

    def __init__(self, clean: CleanWords, findings: Sequence[Finding], taxonomy: Taxonomy) -> None:
        self.text = clean.text
        self.words = split_words(clean.text)
        places = [clean.original(word.start, word.end) for word in self.words]
        self._starts, self._ends = [start for start, _ in places], [end for _, end in places]
        self.states = {self.within(finding.symptom_at) for finding in findings} - {range(0)}
        names = {self.within(at) for each in findings for at in (each.component_at, each.parent_at)}
        self.stated = {position for state in self.states for position in state}
        self.named = {position for name in names for position in name} - self.stated

        found = taxonomy.index.find(self.words)
        self._firm, self._hinted = _cues(found)
        if taxonomy.follows_sentence:
            modifiers = {position for name in names for position in name[:-1]} - self.stated
            found = [match for match in found if self._counts(match, modifiers)]
        self.keywords = choose(found, self.words, taxonomy)
        if taxonomy.follows_sentence:
            self.keywords.faults.extend(self._unlisted(self.keywords, taxonomy))
            self.keywords.faults.sort()
        self.code_words: dict[tuple[str, int], list[Found]] = {}
        for match in found:
            if match.meaning.role == "codes":
                key = match.meaning.name, match.positions[0]
                self.code_words.setdefault(key, []).append(match)

    @property
    def work_kind(self) -> WorkKind:
        """A fault makes the work corrective, unless the text firmly says otherwise."""
        if "planned" in self._firm and "corrective" not in self._firm:
            return "planned"
        if self.keywords.faults or "corrective" in self._firm | self._hinted:
            return "corrective"
        return "planned" if self._hinted else ""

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

    def _counts(self, match: Found, modifiers: set[int]) -> bool:
        """`wear` is no fault in `wear plate`, and nor is a mere hint in planned work."""
        role, is_hint = match.meaning.role, match.meaning.hint
        if role == "faults" and is_hint and self._firm == {"planned"}:
            return not self.stated.isdisjoint(match.positions)
        is_weak = role == "faults" or (role == "actions" and is_hint)
        return not (is_weak and modifiers.issuperset(match.positions))

    def _unlisted(self, keywords: Keywords, taxonomy: Taxonomy) -> list[Found]:
        """Find faults in the words that no keyword accounts for: `won't <word>`, `<state>`."""
        spent = keywords.spent
        worked = {position for match in keywords.actions for position in match.positions}
        sound = {p for m in keywords.found if m.meaning.role == "sound" for p in m.positions}
        known = spent | worked | sound
        stated = {
            position for state in self.states if known.isdisjoint(state) for position in state
        }
        kinds = [
            [ANY_WORD] * (at not in worked) + [STATE] * (at in stated) + [ITEM] * (at in self.named)
            for at in range(len(self.words))
        ]
        found = taxonomy.patterns.find(self.words, kinds)
        chosen, _ = longest((m for m in found if spent.isdisjoint(m.positions)), "faults")
        # A state is one fault, however many words it has.
        state_of = {position: state for state in self.states for position in state}
        best: dict[object, Found] = {}
        for match in sorted(chosen, key=lambda match: match.meaning.rank):
            best.setdefault(state_of.get(match.positions[-1], match), match)
        return list(best.values())


def _cues(found: list[Found]) -> tuple[set[str], set[str]]:
    """Return what the text calls its work, firmly and by hints."""
    cues = [match for match in found if match.meaning.role in ("planned", "corrective")]
    ignored = longest(found, "ignore")[1] if cues else set()
    kinds: tuple[set[str], set[str]] = set(), set()
    for match in cues:
        if not ignored.issuperset(match.positions):
            kinds[match.meaning.hint].add(match.meaning.role)
    return kinds
