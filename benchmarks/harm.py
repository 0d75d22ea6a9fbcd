"""How many words `clean` changes or loses in text from outside mining.

python benchmarks/harm.py [MODEL]
"""

import re
import sys
from collections import Counter

from public_data import aviation_texts, german_texts

from maintlex import Normaliser
from maintlex.text.lexicon import load_lexicon

LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
FREE_STANDING = re.compile(rf"(?<![\w/@]){LETTERS.pattern}(?![\w/@]|[-.]\d)")
LEAST_ZIPF = {1: 7, 2: 6, 3: 4}


def is_listed(word):
    return load_lexicon("en").in_dictionary(word)


def is_ordinary_english(word):
    """In the spelling dictionary; and, since that also lists `eng` and `fl`, common if short."""
    return is_listed(word) and load_lexicon("en").frequency(word) >= LEAST_ZIPF.get(len(word), 0)


def lost_words(normaliser, texts, counts_as_word):
    """Return the words that are missing from the clean texts, and how many there were in all."""
    lost, total = Counter(), 0
    for text, cleaned in zip(texts, normaliser.clean(texts), strict=True):
        words = Counter(filter(counts_as_word, FREE_STANDING.findall(text.lower())))
        lost += words - Counter(LETTERS.findall(cleaned.lower()))
        total += words.total()
    return lost, total


def main():
    normaliser = Normaliser.load(*sys.argv[1:2])
    for name, texts, counts_as_word in [
        ("aviation", aviation_texts(), is_ordinary_english),
        ("aviation, listed, 3+ letters", aviation_texts(), lambda w: len(w) > 2 and is_listed(w)),
        ("aviation, listed", aviation_texts(), is_listed),
        ("German", german_texts(), lambda word: len(word) > 1),
    ]:
        # The odd-numbered texts were read during development; the even-numbered never were.
        for part, chosen in [("all", texts), ("even-numbered", texts[1::2])]:
            lost, total = lost_words(normaliser, chosen, counts_as_word)
            print(f"{name}, {part}: {lost.total()} of {total:,} words, {lost.total() / total:.3%}")


if __name__ == "__main__":
    main()
