"""Made-up text from other trades, in which ordinary words stay though the corpus rewrites them.

The words are in no sensible order. The network sees only how familiar a word's surroundings are,
and learns from these lessons to hold back where they are not.
"""

from collections.abc import Iterator, Sequence
from random import Random

from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.examples import MADE_UP_WEIGHT, Lesson
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.word_pools import made_up_acronym, word_pools

_LESSONS_PER_TEXT = 0.25
_AS_TYPED = ""

_Labels = list[tuple[str, str]]


class OtherTrades:
    def __init__(self, knowledge: Knowledge, random: Random) -> None:
        self._known, self._lexicon, self._random = knowledge, knowledge.lexicon, random
        self._pools = word_pools(knowledge.lexicon)
        self._rewritten = [
            source.split()
            for source, reading in sorted(knowledge.readings.items())
            if reading not in (source, source.upper())
            and source.replace(" ", "").isalpha()
            and source not in knowledge.language.negations
            and all(self._is_plain(word, is_terse=False) for word in source.split())
        ]

    def lessons(self, corpus: Sequence[LabelledText]) -> Iterator[Lesson]:
        """Half are as terse as a work order, and half as long as a sentence or two."""
        random = self._random
        for _ in range(round(_LESSONS_PER_TEXT * len(corpus)) if self._pools.everyday else 0):
            is_terse, share_ours = random.random() < 0.5, random.uniform(0.1, 0.5)
            labels: _Labels = []
            for _ in range(random.randint(3, 7) if is_terse else random.randint(8, 30)):
                if random.random() < share_ours:
                    labels += self._borrowed(random.choice(corpus), is_terse)
                else:
                    labels += self._theirs(is_terse)
            if labels:
                yield self._lesson(labels)

    def _lesson(self, labels: _Labels) -> Lesson:
        random = self._random
        recase = random.choice([str.upper, str.upper, str.lower, str.capitalize])
        tokens = recase(" ".join(token for token, _ in labels)).split()
        targets = (target or token for token, (_, target) in zip(tokens, labels, strict=True))
        # The commonest words would swamp the rest.
        focus = [
            index
            for index, (token, _) in enumerate(labels)
            if self._lexicon.frequency(token) < 6 or random.random() < 0.3
        ]
        return Lesson(LabelledText(tuple(tokens), tuple(targets)), focus, MADE_UP_WEIGHT)

    def _borrowed(self, labelled: LabelledText, is_terse: bool) -> _Labels:
        index = self._random.randrange(len(labelled.tokens))
        token, target = labelled.tokens[index].lower(), labelled.targets[index]
        if not target or labelled.targets[index + 1 : index + 2] == ("",) or len(token) < 2:
            return []
        stays = self._is_plain(token, is_terse) and target != token.upper()
        return [(token, token if stays else target)]

    def _theirs(self, is_terse: bool) -> _Labels:
        random, pools = self._random, self._pools
        chance = random.random()
        if chance < 0.14 and self._rewritten:
            words = random.choice(self._rewritten)
            # In a terse note, `gear box` may as well be joined whatever the trade.
            stay = not (is_terse and len(words) > 1) and all(
                self._is_plain(word, is_terse) for word in words
            )
            return [(word, word) for word in words if stay]
        if chance < 0.25 and (acronym := made_up_acronym(self._known, random)):
            return [(acronym, _AS_TYPED)]
        if 0.25 <= chance < 0.28 and pools.misspellings:
            return [random.choice(pools.misspellings)]
        if 0.28 <= chance < 0.31:
            word = random.choice(pools.rare)
        elif 0.31 <= chance < 0.34:
            word = "-".join(random.choices(pools.everyday[:3000], k=2))
        elif is_terse and random.random() < 0.85:
            word = random.choice(pools.everyday[200:12000] or pools.everyday)
        else:
            word = random.choices(pools.everyday, cum_weights=pools.cumulative)[0]
        return [(word, word)]

    def _is_plain(self, word: str, is_terse: bool) -> bool:
        """Tell a word from shorthand that a dictionary lists. In a sentence, `temp` is a word."""
        zipf, reading = self._lexicon.frequency(word), self._known.readings.get(word, word)
        if reading != word and reading.lower() == word and zipf < 4:
            return False  # a proper noun
        if is_terse:
            is_shorthand = len(reading) > len(word) + 1 and "<" not in reading
            least: tuple[float, ...] = (6, 6, 6, 4.3, 4.3 if is_shorthand else 0)
        else:
            least = (6, 6, 5.5, 3.9, 0)
        return self._lexicon.is_word(word) and zipf > least[min(len(word), 4)]
