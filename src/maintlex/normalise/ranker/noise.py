"""Real texts with one thing changed, for what a corpus has too little of."""

import string
from collections.abc import Iterator, Sequence
from random import Random

from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.examples import MADE_UP_WEIGHT, Lesson
from maintlex.normalise.ranker.knowledge import Knowledge
from maintlex.normalise.ranker.word_pools import made_up_acronym, word_pools
from maintlex.normalise.typos import mistyped, shortened

_ID_SHAPES = (
    "A000", "A000A", "A0000", "AA00", "AA000A", "AAA000", "AAA0000", "AAAA000", "A-000", "AA-00",
    "AA-0000", "AAA-000", "00A000", "00AA00", "A0A000", "0A0000", "000AA000", "000000", "0000000",
    "00000000", "000-0000", "AA00A0", "A00-0", "AA000000", "AA 0000", "AAA 0000",
    "AA 000",
)  # fmt: skip
_FOR_A_SLASH = (" / ", " /", "/ ", "-", " ", ".")


class Noise:
    def __init__(self, knowledge: Knowledge, random: Random) -> None:
        self._known, self._random = knowledge, random
        self._pools = word_pools(knowledge.lexicon)
        self._unseen_shorthand: dict[str, list[str]] = {}
        for form, readings in knowledge.language.abbreviations.items():
            for reading in readings if form not in knowledge.targets else ():
                self._unseen_shorthand.setdefault(reading, []).append(form)
        forms = sorted(knowledge.usual_case.values())
        self._hyphenated_words = [form for form in forms if form[1:2] == "-" and form[2:].isalpha()]
        trade_words = knowledge.language.trade_words.items()
        self._unseen_terms = [term for term in trade_words if term[0] not in knowledge.targets]

    def lessons(self, corpus: Sequence[LabelledText]) -> Iterator[Lesson]:
        random = self._random
        # How many of each kind are tried for every real text.
        for rate, make in (
            (0.7, self._slip),
            (0.1, self._common_misspelling),
            (0.05, self._broken),
            (0.12, self._run_together),
            (0.2, self._stranger),
            (0.08, self._acronym),
            (0.15, self._shorthand),
            (0.03, self._trade_term),
            (0.03, self._hyphenated),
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
        is_other_word = self._known.lexicon.is_word(typed) and word != labelled.targets[index]
        if len(typed) < 3 or self._known.is_known(typed) or is_other_word:
            return None
        return _retyped(labelled, index, typed, word)

    def _common_misspelling(self, labelled: LabelledText, index: int) -> Lesson | None:
        pool = self._pools.misspellings
        return _retyped(labelled, index, *self._random.choice(pool)) if pool else None

    def _shorthand(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Write a word in listed shorthand that the corpus has not shown."""
        word = labelled.targets[index]
        forms = self._unseen_shorthand.get(word)
        return _retyped(labelled, index, self._random.choice(forms), word) if forms else None

    def _trade_term(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Swap in a listed word, which takes its usual case."""
        terms = self._unseen_terms
        return _retyped(labelled, index, *self._random.choice(terms)) if terms else None

    def _hyphenated(self, labelled: LabelledText, index: int) -> Lesson | None:
        """Swap in a word such as `U-bolt`, with its hyphen, a space or neither."""
        if not self._hyphenated_words:
            return None
        word = self._random.choice(self._hyphenated_words)
        typed = word.lower().replace("-", self._random.choice(["-", " ", " ", ""]))
        return None if typed in self._known.targets else _retyped(labelled, index, typed, word)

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
        if not word or word in self._known.readings:
            return None
        names = self._known.names
        is_proper = labelled.tokens[index].istitle() and names and names.is_name_like(word)
        return _retyped(labelled, index, word, word.capitalize() if is_proper else word)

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
            if token[1:2] == "/" and len(token) == 3 and len(following) > 2 and following.isalpha():
                options.append((index, token + following, f"{target} {after[0]}", 2))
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
        if index == 0 and random.random() < 0.3:  # Many fleets only number their machines.
            number = f"{random.randrange(1, 10 ** random.choice((3, 4))):03}"
            return None if number[-1] == "0" else _replaced(labelled, index, number, "<id>")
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
