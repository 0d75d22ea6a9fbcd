"""The keys under which choices are counted in training and looked up in use."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from maintlex.core.edits import TAG
from maintlex.normalise.ranker.atoms import COVERS, shape
from maintlex.normalise.ranker.counts import Hashes, Keys, as_keys, mix, text_hash, text_hashes
from maintlex.normalise.ranker.layout import Layout
from maintlex.normalise.ranker.rows import Indices
from maintlex.text.shapes import has_digit

# Training sees these values as typed, so a recognised one must look to its neighbours as they did.
_AS_COUNTED = {COVERS["id"]: "AA0000", COVERS["date"]: "00/00/0000"}


class Role(IntEnum):
    """Keeps the families of keys apart in the one table."""

    TOKEN = 1
    WORD = 2
    NEXT_WORD = 3
    WORD_AFTER_NEXT = 4
    LAST_WORD = 5
    CHOICE = 100


class Surroundings(NamedTuple):
    """The units around each span."""

    left: Indices
    right: Indices
    second_left: Indices
    second_right: Indices
    first: Indices
    last: Indices


def surroundings(layout: Layout, start: Indices, end: Indices) -> Surroundings:
    text = layout.atom_text[start]
    before, after = layout.words_before[start] - 1, layout.words_before[end]
    first, last = layout.text_first_word[text], layout.text_first_word[text + 1] - 1
    return Surroundings(
        layout.unit_at(before, text, layout.as_left),
        layout.unit_at(after, text, layout.as_right),
        layout.unit_at(before - 1, text, layout.as_left),
        layout.unit_at(after + 1, text, layout.as_right),
        layout.unit_at(first, text, layout.as_right),
        layout.unit_at(np.where(last < after, -1, last), text, layout.as_left),
    )


def unit_hashes(unit: str) -> tuple[int, int]:
    """Hash a neighbour as itself and as its shape. Ids and numbers are only ever their shape."""
    if not unit.isascii():
        unit = _AS_COUNTED.get(unit[0], unit.replace(COVERS["num"], "0"))
    if not unit.isalpha() and has_digit(unit):
        return text_hash(shape(unit).lower()), text_hash(shape(unit))
    return text_hash(unit.lower()), text_hash(shape(unit[:2]))


def choice_hashes(lower: str, target: str, form: str, kind: str) -> tuple[int, int]:
    """Hash a choice as itself, and as what kind of thing happens to what shape."""
    return text_hash(f"{lower}\t{target}"), text_hash(f"{form}\t{kind}")


def kind_of(source: str, target: str) -> str:
    if target == source.lower():
        return "lower"
    if target == source:
        return "keep"
    if not target or (target[0] == "<" and TAG.match(target)):
        return target
    return "apart" if target[0] == " " else "other"


def context_hashes(around: Surroundings, units: Hashes) -> Hashes:
    """One row for each span; `units` holds `unit_hashes` for each unit."""
    own, form = units[:, 0], units[:, 1]
    return np.stack(
        [
            own[around.left],
            own[around.right],
            form[around.first],
            own[around.last],
            mix(form[around.left], form[around.right]),
            own[around.second_right],
        ],
        axis=1,
    )


# A choice is counted in every context, and its kind in those that need no exact word to be useful.
_CHOICE_PART, _CONTEXT = np.array([(0, i) for i in range(6)] + [(1, i) for i in (0, 1, 2, 4)]).T
_SALTS = np.array([Role.CHOICE + i << 32 for i in range(len(_CONTEXT))], np.uint64)


def choice_keys(choices: Hashes, contexts: Hashes) -> Keys:
    """One row of keys for each row of `choice_hashes` and of `context_hashes`."""
    return as_keys(mix(choices[:, _CHOICE_PART] + _SALTS, contexts[:, _CONTEXT]))


def pair_keys(role: Role, first: Hashes, second: Hashes) -> Keys:
    return as_keys(mix(first + np.uint64(role << 32), second))


def single_keys(role: Role, hashes: Hashes) -> Keys:
    return pair_keys(role, hashes, hashes)


def target_words(target: str) -> list[str]:
    """The lower-case words and tags of a target, without its punctuation."""
    return [word for word in target.lower().split() if len(word) > 1 or word.isalnum()]


def word_keys(texts: Iterable[Sequence[str]]) -> Keys:
    """Keys for the words of clean texts, alone and in pairs. An empty word marks each end."""
    padded = [["", *words, ""] for words in texts if words]
    words = text_hashes(word for text in padded for word in text)
    last = text_hashes(text[-2] for text in padded for _ in text)
    inside = words != text_hash("")
    before_last = inside[:-1] & inside[1:]
    return np.concatenate(
        [
            single_keys(Role.WORD, words[inside]),
            pair_keys(Role.NEXT_WORD, words[:-1], words[1:])[inside[:-1] | inside[1:]],
            pair_keys(Role.WORD_AFTER_NEXT, words[:-2], words[2:])[inside[1:-1]],
            pair_keys(Role.LAST_WORD, words[:-1], last[:-1])[before_last],
        ]
    )
