"""ERR of `train` against most frequent replacement, on generated corpora unlike MaintNorm.

    python benchmarks/other_conventions.py

Their labels keep case and punctuation, and mask nothing. Words are drawn by their frequency, so
the texts make no sense. Some words have a fixed short form, some are mistyped, and names and other
odd tokens must stay.
"""

import warnings
from functools import cache
from itertools import accumulate, islice
from random import Random

from maintlex.normalise.baselines import MostFrequentReplacement
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.training import train_ranker
from maintlex.normalise.typos import mistyped, shortened
from maintlex.research.evaluation.scores import score_engine
from maintlex.text.words import word_table

ODD = (":P", ":-)", "<X>", "&", "-", "...", "!!", "3/4", "10mm", "TK44", "#12", "w.c.", "2a")
AROUND = ("{}",) * 16 + ("{},", "{}.", "{}!", "({})", "#{}")


@cache
def vocabulary(language):
    table = word_table(language)
    words = (item for item in table.commonest() if item[0].isalpha() and len(item[0]) > 1)
    words, zipfs = zip(*islice(words, 4000), strict=True)
    random = Random(0)
    short = {word: shortened(word, random) for word in words[:800] if len(word) > 5}
    short |= {word: word[0] + word[-1] for word in words[20:200:4] if 2 < len(word) <= 5}
    # Flatter than running text, as terse notes are.
    return words, list(accumulate(10 ** (0.8 * zipf) for zipf in zipfs)), short


def made_up_token(language, random):
    words, weights, short = vocabulary(language)
    chance = random.random()
    if chance < 0.05:
        return (random.choice(ODD),) * 2
    if chance < 0.1:
        name = "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3))
        return (random.choice(["@" + name, name.title(), name[::2].upper()]),) * 2
    typed = word = random.choices(words, cum_weights=weights)[0]
    if word in short and random.random() < 0.5:
        typed = short[word]
    elif len(word) > 4 and random.random() < 0.08:
        typed = mistyped(word, random)
    recase, around = random.choice([str.lower] * 5 + [str.title, str.upper]), random.choice(AROUND)
    return around.format(recase(typed)), around.format(recase(word))


def made_up_corpus(language, size, seed):
    random = Random(seed)
    return [
        LabelledText(*zip(*(made_up_token(language, random) for _ in range(length)), strict=True))
        for length in random.choices(range(4, 20), k=size)
    ]


def main():
    warnings.simplefilter("always")
    for language in ("en", "nl"):
        training, test = made_up_corpus(language, 1000, 1), made_up_corpus(language, 1000, 2)
        ours = score_engine(train_ranker([training]), test)
        theirs = score_engine(MostFrequentReplacement.train(training), test)
        print(f"{language}: ranker {ours.err:.1f}, most frequent replacement {theirs.err:.1f}")


if __name__ == "__main__":
    main()
