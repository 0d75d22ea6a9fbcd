"""Orders to learn from: clauses of the grammar and of real logs, typed as people type them."""

import re
from string import ascii_uppercase

import sources
from grammar import PLAIN, UNKNOWN, Grammar, read_sections, split_sections
from train_word_model import mistype

from maintlex.tagging.names import SCHEME, without_numbers
from maintlex.tagging.tagger import SPAN
from maintlex.tagging.training import Example
from maintlex.text.tokens import TOKEN

CLAUSES = {
    "person_clause": 28,
    "firm_clause": 20,
    "place_clause": 16,
    "story_clause": 30,
    "usual": 20,
    "job": 46,
}
JOINTS = [". ", ". ", ", ", ", ", " - ", " ", " ", "; ", " / ", "... ", " and ", ": "]
TWEETS, FOREIGN = 0.04, 0.015
SHORT_WORDS = ["up", "out", "off", "on", "and", "not", "in", "leak", "pump"]
_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
_LOWER_WORD = re.compile(r"(?<![\w'])[a-z]+")


class Orders:
    def __init__(self, held_out=None):
        """`held_out` picks a side of `split_sections`. By default nothing is held out."""
        sections = read_sections() | sources.listed_words()
        if held_out is not None:
            sections = split_sections(sections, held_out)
        stems = sections["listed_family"] + sections["listed_town"]
        logs, self.tweets = sources.logged_orders(), list(sources.tweets())
        self.languages = list(sources.foreign_words())
        makers = {
            "logged": lambda random: random.choice(random.choice(logs)),
            "coined": lambda random: _coin(random.choice(stems), random.choice(stems), random),
            "acronym": lambda random: _letters(random.choice([2, 3, 3, 3, 4]), random),
            "letter": lambda random: random.choice(ascii_uppercase + "ABCDJJKMMRST"),
            "number": lambda random: str(random.randrange(1, random.choice([10, 100]))),
            "digits": lambda random: str(random.randrange(100, 10 ** random.randint(3, 6))),
            "code": lambda random: _letters(2, random) + random.choice(["12", "-101", "4412"]),
            "date": lambda random: random.choice(["3/12", "14/6/22", "11-04-2021", "5 Jan"]),
            "time": lambda random: random.choice(["0700", "9am", "2:30", "14:00", "3 pm"]),
            "phone": lambda random: random.choice(["555-0143", "0491 570 156", "x4471", "5-0143"]),
        }
        self.grammar = Grammar(sections, makers)

    def make(self, random):
        """Return one order, as pieces of text with their kinds."""
        if random.random() < TWEETS:
            return _in_one_case(random.choice(self.tweets), random)
        if random.random() < FOREIGN:
            words, weights = random.choice(self.languages)
            typed = random.choices(words, cum_weights=weights, k=random.randint(2, 12))
            typed = [word.title() if random.random() < 0.3 else word for word in typed]
            return _in_one_case([(" ".join(typed), PLAIN)], random)
        slots = random.choices(list(CLAUSES), list(CLAUSES.values()))
        for _ in range(random.choice([0, 0, 0, 1, 1, 1, 1, 2])):
            other = random.choice(list(CLAUSES)) if random.random() < 0.2 else "job"
            slots.insert(random.choice([0, 0, len(slots)]), other)
        pieces = []
        for slot in slots:
            clause = self.grammar.make(slot, random, named=0.62)
            joint = random.choice(JOINTS) if pieces else ""
            if clause and joint in ("", ". ") and random.random() < 0.85:
                clause = [(clause[0][0][:1].upper() + clause[0][0][1:], clause[0][1]), *clause[1:]]
            pieces += [(joint, PLAIN), *clause]
        pieces.append((random.choice(["", "", "", "."]), PLAIN))
        if random.random() < 0.2:
            pieces = [(_with_slips(text, kind, random), kind) for text, kind in pieces]
        return _in_one_case(pieces, random)


def as_example(pieces):
    text = without_numbers("".join(text for text, _ in pieces))
    owners = [place for place, (piece, _) in enumerate(pieces) for _ in piece]
    words, labels, before = [], [], None
    for token in TOKEN.finditer(text):
        owner = owners[token.start()]
        kind = pieces[owner][1]
        tags = [f"{'I' if owner == before else 'B'}-{kind}"] if kind in SCHEME.kinds else ["O"]
        words.append(token[0])
        labels.append([] if kind == UNKNOWN else tags)
        before = owner
    return Example(words, {SPAN: labels})


def _letters(how_many, random):
    return "".join(random.choices(ascii_uppercase, k=how_many))


def _coin(first, second, random):
    ending = random.choice([second[-4:], second[-3:], "ex", "co", "tek", "ix", "on", "ia", "tec"])
    return (first[: random.randint(3, 5)] + ending).replace(" ", "").capitalize()


def _with_slips(text, kind, random):
    def slip(word):
        is_hit = random.random() < (0.04 if kind else 0.2)
        return mistype(word[0], SHORT_WORDS, random) if is_hit else word[0]

    return _LONG_WORD.sub(slip, text)


def _in_one_case(pieces, random):
    def some_capitals(text, share, change=str.capitalize):
        return _LOWER_WORD.sub(lambda w: change(w[0]) if random.random() < share else w[0], text)

    styles = [
        (32, lambda text, kind: text.upper()),
        (24, lambda text, kind: text.lower()),
        (25, lambda text, kind: text),
        (5, lambda text, kind: some_capitals(text, 0.95)),
        (6, lambda text, kind: some_capitals(text, 0.25)),
        (5, lambda text, kind: text.lower() if kind and random.random() < 0.7 else text),
        (3, lambda text, kind: text.upper() if kind else some_capitals(text, 0.15, str.upper)),
    ]
    ((_, style),) = random.choices(styles, [weight for weight, _ in styles])
    return [(style(text, kind), kind) for text, kind in pieces]
