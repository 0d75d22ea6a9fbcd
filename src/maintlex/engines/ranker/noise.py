"""Made-up lessons for what a corpus has too little of: fresh slips, fresh ids, other trades."""

import string
from collections.abc import Iterator, Sequence
from random import Random

from maintlex.corpus.labelled import LabelledText
from maintlex.engines.ranker.examples import Lesson
from maintlex.engines.ranker.knowledge import Knowledge
from maintlex.engines.ranker.word_pools import word_pools

# Lessons of each kind for every real text.
RATES = {"slip": 0.5, "stranger": 0.3, "id": 0.15, "prose": 0.25, "long": 0.03, "respaced": 0.15, "acronym": 0.2, "misspelt": 0.1}
WEIGHT = 0.5

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_ID_SHAPES = (
    "A000", "A000A", "A0000", "AA00", "AA000A", "AAA000", "AAA0000", "AAAA000", "A-000", "AA-00",
    "AA-0000", "AAA-000", "00A000", "00AA00", "A0A000", "0A0000", "000AA000", "000000", "0000000",
    "00000000", "000-0000", "AA00A0", "A00-0", "AA000000",
)  # fmt: skip


class Noise:
    def __init__(self, knowledge: Knowledge, random: Random) -> None:
        self._known, self._lexicon, self._random = knowledge, knowledge.lexicon, random
        self._general, self._cumulative, self._rare, self._misspellings = word_pools(self._lexicon)
        self._shorthand = sorted(
            (word, reading)
            for word, reading in knowledge.readings.items()
            if reading not in (word, word.upper()) and word.replace(" ", "").isalpha()
        )
        self._initials = [word[0] for word in sorted(knowledge.word_count)] or ["x"]
        self._ambushes = [
            words
            for words in (word.split() for word, _ in self._shorthand)
            if all(map(self._could_be_plain, words))
        ]

    def lessons(self, corpus: Sequence[LabelledText]) -> Iterator[Lesson]:
        makers = {"slip": self._slip, "id": self._fresh_id, "long": lambda t: self._long(corpus)}
        makers |= {"respaced": self._respaced, "acronym": self._with_acronym, "misspelt": self._misspelt}
        if self._general:
            makers |= {"stranger": self._stranger, "prose": lambda t: self._prose(corpus)}
        for name, make in makers.items():
            for labelled in self._random.choices(corpus, k=round(RATES[name] * len(corpus))):
                if lesson := make(labelled):
                    yield lesson

    def _slip(self, labelled: LabelledText) -> Lesson | None:
        """Mistype, shorten, glue or break one word."""
        if (index := self._pick_word(labelled)) is None:
            return None
        random = self._random
        model, target = labelled.tokens[index], labelled.targets[index]
        if self._general and random.random() < 0.25:
            target = random.choice(self._general[: len(self._general) // 3])
        word, chance = target, random.random()
        if len(word) < 4:
            return None
        if chance < 0.07 and index + 1 in _plain_words(labelled):
            glued = model + labelled.tokens[index + 1]
            if self._known.is_ordinary(glued.lower()):
                return None
            return _replaced(labelled, index, [glued], [" ".join(labelled.targets[index:][:2])], 2)
        if chance < 0.1 and index + 1 in _plain_words(labelled):
            glued = model + labelled.tokens[index + 1]
            cut = len(model) + random.choice((-2, -1, 1, 2))
            typed = [glued[:cut], glued[cut:]]
            if not all(typed) or all(self._known.is_ordinary(part.lower()) for part in typed):
                return None
            return _replaced(labelled, index, typed, [" ".join(labelled.targets[index:][:2]), ""], 2)
        if chance < 0.18:
            cut = random.randrange(1, len(word))
            if self._is_plain(word[:cut]) and self._is_plain(word[cut:]):
                return None
            typed = _cased(f"{word[:cut]} {word[cut:]}", model).split()
            return _replaced(labelled, index, typed, [target, ""])
        word = self._shortened(word) if chance < 0.35 else self._mistyped(word)
        if len(word) < 3 or self._known.is_ordinary(word):
            return None
        return _replaced(labelled, index, [_cased(word, model)], [target])

    def _misspelt(self, labelled: LabelledText) -> Lesson | None:
        if (index := self._pick_word(labelled)) is None or not self._misspellings:
            return None
        typed, meant = self._random.choice(self._misspellings)
        return _replaced(labelled, index, [_cased(typed, labelled.tokens[index])], [meant])

    def _shortened(self, word: str) -> str:
        random = self._random
        if random.random() < 0.4:
            return word[: random.randint(max(3, len(word) // 2), len(word) - 1)]
        vowels = self._known.language.vowels
        return word[0] + "".join(c for c in word[1:] if c not in vowels or random.random() < 0.2)

    def _mistyped(self, word: str) -> str:
        random, vowels = self._random, self._known.language.vowels[:5]
        at = random.randrange(random.random() > 0.1, len(word))
        head, char, tail = word[:at], word[at], word[at + 1 :]
        row = next((row for row in _KEYBOARD if char in row), char)
        beside = random.choice(row[max(row.index(char) - 1, 0) : row.index(char) + 2])
        other = random.choice(vowels) if char in vowels else beside
        typed = head + random.choice(
            [tail, tail, tail[:1] + char + tail[1:], char * 2 + tail, other + tail, char + other + tail]
        )
        return self._mistyped(typed) if len(word) > 7 and random.random() < 0.15 else typed

    def _stranger(self, labelled: LabelledText) -> Lesson | None:
        """Swap in a real word that the corpus lacks, which must stay."""
        index, word = self._pick_word(labelled), self._random.choice(self._rare)
        if index is None or word in self._known.readings:
            return None
        return _replaced(labelled, index, [_cased(word, labelled.tokens[index])], [word])

    def _with_acronym(self, labelled: LabelledText) -> Lesson | None:
        """Most short unknown words are a site's acronyms, and no shorthand for any of ours."""
        index, acronym = self._pick_word(labelled), self._acronym()
        if index is None or not acronym:
            return None
        typed = acronym if labelled.tokens[index].islower() and self._random.random() < 0.4 else acronym.upper()
        return _replaced(labelled, index, [typed], [typed])

    def _acronym(self) -> str | None:
        words = self._random.choices(self._initials, k=self._random.choice((2, 3, 3, 3, 3, 4, 4, 5)))
        return None if self._known.is_ordinary(acronym := "".join(words)) else acronym

    def _respaced(self, labelled: LabelledText) -> Lesson | None:
        """Type two tokens as one (`pos4`, `w/pump`), or `c/o` with other marks."""
        random = self._random
        options = []
        for index, (token, target) in enumerate(zip(*labelled, strict=True)):
            following = labelled.tokens[index + 1 : index + 2]
            after = labelled.targets[index + 1 : index + 3]
            if not target or "" in after:
                continue
            if token.count("/") == 1 and token[1:2] == "/" and token.replace("/", "").isalpha():
                typed = token.replace("/", random.choice([" / ", " /", "/ ", "-", " ", "."])).split()
                options.append((index, typed, [target, "", ""][: len(typed)], 1))
            elif following and token.isalpha() and "<" not in target:
                both = [f"{target} {after[0]}"]
                if after[0] == "<num>" and following[0].isdigit():
                    typed = [token + random.choice(["", "", "", "-"]) + following[0]]
                    options += [(index, typed, both, 2)] * 3
                elif following[0].isalpha() and len(token) > 2 and random.random() < 0.15:
                    options.append((index, [f"{token[0]}/{following[0]}"], both, 2))
        return _replaced(labelled, *random.choice(options)) if options else None

    def _fresh_id(self, labelled: LabelledText) -> Lesson | None:
        random = self._random
        if "<id>" not in labelled.targets:
            return None
        pools = {"A": string.ascii_uppercase, "0": string.digits}
        code = "".join(random.choice(pools.get(char, char)) for char in random.choice(_ID_SHAPES))
        index = labelled.targets.index("<id>")
        if labelled.targets[index + 1 : index + 2] == ("",):
            return None
        return _replaced(labelled, index, [code.lower() if random.random() < 0.2 else code], ["<id>"])

    def _long(self, corpus: Sequence[LabelledText]) -> Lesson:
        """Shorthand is still shorthand in a long note."""
        parts = self._random.choices(corpus, k=self._random.randint(2, 6))
        tokens, targets = (sum(side, ()) for side in zip(*parts, strict=True))
        return Lesson(LabelledText(tokens, targets), weight=WEIGHT)

    def _prose(self, corpus: Sequence[LabelledText]) -> Lesson:
        """Words as another trade might use them: ordinary ones stay, though ours rewrites them."""
        random = self._random
        is_terse = random.random() < 0.5
        ours = random.uniform(0.1, 0.5)
        pairs: list[tuple[str, str]] = []
        for _ in range(random.randint(3, 7) if is_terse else random.randint(8, 30)):
            chance = random.random()
            if chance < 0.1 and self._ambushes:
                words = random.choice(self._ambushes)
                if not is_terse or all(map(self._is_plain, words)):
                    pairs += [(word, word) for word in words]
            elif chance < 0.1 + ours:
                pairs += self._borrowed(random.choice(corpus), is_terse)
            elif chance > 0.88 and chance < 0.96 and (acronym := self._acronym()):
                pairs.append((acronym, ""))
            elif 0.96 < chance < 0.98:
                word = random.choice(self._rare)
                pairs.append((word, word))
            elif 0.86 < chance < 0.88 and self._misspellings:
                pairs.append(random.choice(self._misspellings))
            elif chance > 0.98:
                word = "-".join(random.choices(self._general[:3000], k=2))
                pairs.append((word, word))
            else:
                word = self._everyday_word(is_terse)
                pairs.append((word, word))
        recase = random.choice([str.upper, str.upper, str.lower, str.capitalize])
        pairs = pairs or [(self._general[0], self._general[0])]
        tokens = recase(" ".join(token for token, _ in pairs)).split()
        focus = [i for i, (token, _) in enumerate(pairs) if self._is_instructive(token)]
        targets = (target or token for token, (_, target) in zip(tokens, pairs, strict=True))
        return Lesson(LabelledText(tuple(tokens), tuple(targets)), focus, WEIGHT)

    def _borrowed(self, labelled: LabelledText, is_terse: bool) -> list[tuple[str, str]]:
        """One token of a real text, unless it is an ordinary word that the label rewrites."""
        index = self._random.randrange(len(labelled.tokens))
        token, target = labelled.tokens[index].lower(), labelled.targets[index]
        if not target or labelled.targets[index + 1 : index + 2] == ("",) or len(token) < 2:
            return []
        is_plain = self._is_plain(token) if is_terse else self._could_be_plain(token)
        return [(token, token if is_plain and target != token.upper() else target)]

    def _everyday_word(self, is_terse: bool) -> str:
        if is_terse and self._random.random() < 0.85:
            return self._random.choice(self._general[200:12000] or self._general)
        return self._random.choices(self._general, cum_weights=self._cumulative)[0]

    def _is_instructive(self, token: str) -> bool:
        """The commonest words would swamp the rest."""
        return self._lexicon.frequency(token) < 6 or self._random.random() < 0.3

    def _could_be_plain(self, word: str) -> bool:
        """In full sentences even `temp` and `cab` are left as the words that they can be."""
        zipf = self._lexicon.frequency(word)
        return self._lexicon.is_word(word) and zipf > (0, 6, 5.5, 3.9, 0)[min(len(word), 4)]

    def _is_plain(self, word: str) -> bool:
        """Tell whether it is a word to any reader, and not shorthand that a dictionary lists."""
        zipf = self._lexicon.frequency(word)
        if len(word) <= 3:
            return zipf > (6 if len(word) < 3 else 4.3) and self._lexicon.is_word(word)
        return self._lexicon.is_word(word) and (
            zipf > 4.3 or word not in self._known.language.abbreviations
        )

    def _pick_word(self, labelled: LabelledText) -> int | None:
        plain = _plain_words(labelled)
        return self._random.choice(plain) if plain else None


def _plain_words(labelled: LabelledText) -> list[int]:
    return [
        index
        for index, (token, target) in enumerate(zip(*labelled, strict=True))
        if token.isalpha()
        and token.lower() == target
        and labelled.targets[index + 1 : index + 2] != ("",)
    ]


def _replaced(
    labelled: LabelledText, index: int, tokens: list[str], targets: list[str], count: int = 1
) -> Lesson:
    sides = (
        (*side[:index], *new, *side[index + count :])
        for side, new in zip(labelled, (tokens, targets), strict=True)
    )
    return Lesson(LabelledText(*sides), [index], WEIGHT)


def _cased(word: str, model: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model.istitle() else word
