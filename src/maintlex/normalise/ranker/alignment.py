"""Finding which part of a label belongs to which atoms: `TK4412-Insp` is three small lessons."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from maintlex.core.edits import TAG, TOKEN
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.atoms import (
    Splitter,
    is_punctuation,
    masked_in_parts,
    set_apart,
    squash,
)
from maintlex.text.shapes import has_digit
from maintlex.text.tokens import LETTER

_MOST_ATOMS = 8
_MOST_ITEMS = 4
_IMPOSSIBLE = 1e6
_TAG_OR_LETTER = re.compile(f"{TAG.pattern}|{LETTER}")  # a label may bring in another script


class Segment(NamedTuple):
    """The characters `start:end` and their target. A mark set apart has spaces around it."""

    start: int
    end: int
    target: str


def groups(labelled: LabelledText) -> Iterator[Segment]:
    """Yield each token with its target, joined with the tokens after it that have none."""
    position = 0
    group = None
    for token, target in zip(*labelled, strict=True):
        end = position + len(token)
        if group and not target:
            group = group._replace(end=end)
        else:
            if group:
                yield group
            group = Segment(position, end, " ".join(target.split()))
        position = end + 1
    if group:
        yield group


def align(labelled: LabelledText, splitter: Splitter) -> Iterator[Segment]:
    """Yield the smallest segments that explain the labels, leaving out labels that none do."""
    text = labelled.text
    for start, end, target in groups(labelled):
        for first, last, part in align_group(text[start:end], target, splitter):
            yield Segment(start + first, start + last, part)


@lru_cache(maxsize=1 << 16)
def align_group(source: str, target: str, splitter: Splitter) -> tuple[Segment, ...]:
    atoms = _atom_spans(source, splitter)
    if source.lower() == target and not splitter.sets_marks_apart:
        return tuple(Segment(start, end, source[start:end].lower()) for start, end in atoms)
    between_chunks = set(splitter.chunk.sub("", source)) - set("<>")
    target = target.strip("".join(between_chunks))
    if splitter.sets_marks_apart:
        items = [item.span() for item in TOKEN.finditer(target)]
    else:  # `hyd,` is `hydraulic` and a comma that stays where it is.
        items = _atom_spans(_TAG_OR_LETTER.sub(lambda it: "x" * len(it[0]), target), splitter)
    if not atoms or len(atoms) > 2 * _MOST_ATOMS or len(items) > 2 * _MOST_ATOMS:
        return ()

    words = target.split() if " " in target else []
    best: dict[tuple[int, int], tuple[float, tuple[Segment, ...]]] = {(0, 0): (0.0, ())}
    for atom, item in product(range(len(atoms)), range(len(items) + 1)):
        if (atom, item) not in best:
            continue
        cost_so_far, segments = best[atom, item]
        for next_atom, next_item in product(
            range(atom + 1, min(atom + _MOST_ATOMS, len(atoms)) + 1),
            range(item, min(item + _MOST_ITEMS, len(items)) + 1),
        ):
            start, end = atoms[atom][0], atoms[next_atom - 1][1]
            part = target[items[item][0] : items[next_item - 1][1]] if next_item > item else ""
            cost = cost_so_far + _cost(source[start:end], next_atom - atom, part)
            if cost < best.get((next_atom, next_item), (_IMPOSSIBLE,))[0]:
                if part and is_punctuation(part) and (splitter.sets_marks_apart or part in words):
                    part = set_apart(part)
                best[next_atom, next_item] = (cost, (*segments, Segment(start, end, part)))
    return best.get((len(atoms), len(items)), (0, ()))[1]


def _atom_spans(text: str, splitter: Splitter) -> list[tuple[int, int]]:
    return [
        (chunk.start() + atom.start, chunk.start() + atom.end)
        for chunk in splitter.chunk.finditer(text)
        for atom in splitter.atoms(chunk.group())
    ]


def _cost(source: str, atoms: int, target: str) -> float:
    words = target.split()
    if target == masked_in_parts(source):
        return 0.0
    if TAG.search(target):
        if not TAG.fullmatch(target) or is_punctuation(source):
            return _IMPOSSIBLE
        if target == "<num>" and (atoms > 1 or not has_digit(source)):
            return 3.0
        letters = sum(map(str.isalpha, source))
        ragged = not (source[0].isalnum() and source[-1].isalnum())
        return 0.02 * letters + 0.1 * ragged + (0.0 if has_digit(source) else 0.5)
    if is_punctuation(source):
        return 0.0 if source == target else 0.3 * atoms * max(len(words), 1)
    if any(len(word) > 1 and word[-1] == "-" for word in words):
        return _IMPOSSIBLE
    if not target:
        return (1.0 + 0.25 * len(source)) * atoms + 3 * has_digit(source)
    unlike = Indel.normalized_distance(squash(source), squash(target))
    other_initial = squash(source)[:1] != squash(target)[:1]
    marks = sum(map(is_punctuation, words))
    ragged = atoms > 1 and not (source[0].isalnum() and source[-1].isalnum())
    several = min(atoms, len(words)) - 1
    if squash(source) == squash(target) and " " in source:
        return 0.1
    return unlike + 0.5 * other_initial + marks + 0.4 * ragged + 0.9 * several
