"""Real texts with one thing changed, for what a corpus has too little of."""

import string
from collections.abc import Iterator, Sequence
from random import Random

from maintlex.corpus.labelled import LabelledText
from maintlex.engines.ranker.examples import MADE_UP_WEIGHT, Lesson
from maintlex.engines.ranker.knowledge import Knowledge
from maintlex.engines.ranker.word_pools import made_up_acronym, word_pools
from maintlex.engines.typos import mistyped, shortened

_ID_SHAPES = (
    "A000", "A000A", "A0000", "AA00", "AA000A", "AAA000", "AAA0000", "AAAA000", "A-000", "AA-00",
    "AA-0000", "AAA-000", "00A000", "00AA00", "A0A000", "0A0000", "000AA000", "000000", "0000000",
    "00000000", "000-0000", "AA00A0", "A00-0", "AA000000",
)  # fmt: skip
_FOR_A_SLASH = (" / ", " /", "/ ", "-", " ", ".")


class Noise:
    def __init__(self, knowledge: Knowledge, random: Random) -> None:
        self._known, self._random = knowledge, random
        self._pools = word_pools(knowledge.lexicon)

    def lessons(self, corpus: Sequence[LabelledText]) -> Iterator[Lesson]:
        random = self._random
        # How many of each kind are tried for every real text.
        for rate, make in (
            (0.4, self._slip),
            (0.1, self._common_misspelling),
            (0.05, self._broken),
            (0.06, self._run_together),
            (0.3, self._stranger),
            (0.2, self._acronym),
        ):
            for labelled in random.choices(corpus, k=round(rate * len(corpus))):
                plain = _plain_words(labelled)
                if plain and (lesson := make(labelled, random.choice(plain))):
                    yield lesson
        for labelled in random.choices(corpus, k=round(0.15 * len(corpus))):
            yield from filter(None, (self._fresh_id(labelled), self._respaced(labelled)))
        # Shorthand is still shorthand in a long note.
        for _ in range(round(0.03 * len(corpus))):
            parts = random.choices(corpus, k=random.randint(2, 6))
            sides = (sum(side, ()) for side in zip(*parts, strict=True))
            yield Lesson(LabelledText(*sides), weight=MADE_UP_WEIGHT)

    def _slip(self, labelled: LabelledText, index: int) -> Lesson | None:
        random, vowels = self._random, self._known.language.vowels
        word = self._this_or_any_word(labelled.targets[index])
        if len(word) < 4:
            return None
        typed = (shortened if random.random() < 0.2 else mistyped)(word, random, vowels)
        if len(typed) < 3 or self._known.is_ordinary(typed):
            return None
        return _retyped(labelled, index, typed, word)

    def _common_misspelling(self, labelled: LabelledText, index: int) -> Lesson | None:
        pool = self._pools.misspellings
        return _retyped(labelled, index, *self._random.choice(pool)) if pool else None

    def _broken(self, labelled: LabelledText, index: int) -> Lesson | None:
        word = self._this_or_any_word(labelled.targets[index])
        if len(word) < 4:
            return None
        cut = self._random.randrange(1, len(word))
        halves = word[:cut], word[cut:]
        if all(len(half) > 2 and self._known.lexicon.is_word(half) for half in halves):
            return None
        return _retyped(labelled, index, " ".join(halves), word)

    def _run_together(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Lose the space after a word, or put it a letter or two off."""
        if index + 1 not in _plain_words(labelled):
            return None
        first, second = labelled.targets[index : index + 2]
        letters, cut = first + second, len(first) + self._random.choice((-2, -1, 1, 2))
        typed = letters if self._random.random() < 0.7 else f"{letters[:cut]} {letters[cut:]}"
        if all(map(self._known.is_ordinary, typed.split())):
            return None
        return _retyped(labelled, index, typed, f"{first} {second}", count=2)

    def _stranger(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Swap in a real word that the corpus lacks, which must stay."""
        word = self._random.choice(self._pools.rare or [""])
        is_new = word and word not in self._known.readings
        return _retyped(labelled, index, word, word) if is_new else None

    def _acronym(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Most short unknown words are a site's acronyms, and no shorthand for any of ours."""
        if not (acronym := made_up_acronym(self._known, self._random)):
            return None
        if not (labelled.tokens[index].islower() and self._random.random() < 0.4):
            acronym = acronym.upper()
        return _replaced(labelled, index, acronym, acronym)

    def _respaced(self, labelled: LabelledText) -> Lesson | None:
        """Type two tokens as one (`pos4`, `w/pump`), or `c/o` with other marks."""
        random = self._random
        options = []
        for index, (token, target) in enumerate(zip(*labelled, strict=True)):
            following = "".join(labelled.tokens[index + 1 : index + 2])
            after = labelled.targets[index + 1 : index + 3]
            if not target or "<" in target or "" in after:
                continue
            if token[1:2] == "/" and token.replace("/", "", 1).isalpha():
                options.append((index, token.replace("/", random.choice(_FOR_A_SLASH)), target, 1))
            elif token.isalpha() and following.isdigit() and after[0] == "<num>":
                typed = token + random.choice(["", "", "", "-"]) + following
                options += [(index, typed, f"{target} <num>", 2)] * 3
            elif (
                token.isalpha()
                and len(token) > 2
                and following.isalpha()
                and random.random() < 0.15
            ):
                options.append((index, f"{token[0]}/{following}", f"{target} {after[0]}", 2))
        return _replaced(labelled, *random.choice(options)) if options else None

    def _fresh_id(self, labelled: LabelledText) -> Lesson | None:
        random = self._random
        if "<id>" not in labelled.targets:
            return None
        index = labelled.targets.index("<id>")
        if labelled.targets[index + 1 : index + 2] == ("",):
            return None
        pools = {"A": string.ascii_uppercase, "0": string.digits}
        code = "".join(random.choice(pools.get(char, char)) for char in random.choice(_ID_SHAPES))
        return _replaced(labelled, index, code.lower() if random.random() < 0.2 else code, "<id>")

    def _this_or_any_word(self, word: str) -> str:
        common = self._pools.everyday
        if len(common) > 2 and self._random.random() < 0.25:
            return common[self._random.randrange(len(common) // 3)]
        return word


def _plain_words(labelled: LabelledText) -> list[int]:
    return [
        index
        for index, (token, target) in enumerate(zip(*labelled, strict=True))
        if token.isalpha()
        and token.lower() == target
        and labelled.targets[index + 1 : index + 2] != ("",)
    ]


def _retyped(labelled: LabelledText, index: int, typed: str, target: str, count: int = 1) -> Lesson:
    """Replace, in the letter case of what was there."""
    model = labelled.tokens[index]
    typed = typed.upper() if model.isupper() else typed.capitalize() if model.istitle() else typed
    return _replaced(labelled, index, typed, target, count)


def _replaced(
    labelled: LabelledText, index: int, typed: str, target: str, count: int = 1
) -> Lesson:
    tokens = typed.split()
    targets = [target, *[""] * (len(tokens) - 1)]
    sides = (
        (*side[:index], *new, *side[index + count :])
        for side, new in zip(labelled, (tokens, targets), strict=True)
    )
    return Lesson(LabelledText(*sides), [index], MADE_UP_WEIGHT)
