"""The ways in which people shorten and mistype a word."""

from random import Random

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def shortened(word: str, random: Random, vowels: str = "aeiouy") -> str:
    """Cut a word of four letters or more short, or drop most of its vowels."""
    if random.random() < 0.4:
        return word[: random.randint(max(3, len(word) // 2), len(word) - 1)]
    return word[0] + "".join(c for c in word[1:] if c not in vowels or random.random() < 0.2)


def mistyped(word: str, random: Random, vowels: str = "aeiou") -> str:
    """Drop, swap, double, replace or add a letter; seldom the first, and now and then two."""
    at = random.randrange(random.random() > 0.1, len(word))
    head, char, tail = word[:at], word[at], word[at + 1 :]
    row = next((row for row in _KEYBOARD if char in row), char)
    beside = row[max(row.index(char) - 1, 0) : row.index(char) + 2]
    other = random.choice(vowels if char in vowels else beside)
    swapped = tail[:1] + char + tail[1:]
    endings = [tail, tail, swapped, char * 2 + tail, other + tail, char + other + tail]
    typed = head + random.choice(endings)
    return mistyped(typed, random, vowels) if len(word) > 7 and random.random() < 0.15 else typed
