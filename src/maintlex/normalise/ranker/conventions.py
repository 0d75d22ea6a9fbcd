"""Which kinds of edit a corpus makes. A model trained on it makes no others.

The ranker always works towards lower case. For a corpus that keeps case, labels are folded before
training, and each edit gets its source's case back.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from maintlex.core.edits import TAG, Edit
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.alignment import groups
from maintlex.normalise.ranker.atoms import is_punctuation, squash

REWRITES = ("spelling", "expansion", "split", "merge", "deletion", "punctuation")
LOWER_CASE, SOURCE_CASE = "lower-case", "source-case"  # `Hyd` is `hydraulic`, or `Hydraulic`
MARKS_APART, NUMBERS_APART = "marks-apart", "numbers-apart"  # `on / off`, `250 hour`
MAINTNORM = (*REWRITES, LOWER_CASE, MARKS_APART, NUMBERS_APART)

_REWRITES_PER_SLIP = 1000  # a rarer kind is a slip in the labels
_NUMBER_AT_LETTER = re.compile(r"\d[^\W\d_]|[^\W\d_]\d")


def learn_conventions(corpus: Iterable[LabelledText]) -> list[str]:
    """A kind of rewrite needs a few cases. A habit must be kept more often than it is broken."""
    rewrites: Counter[str] = Counter()
    habits: Counter[str] = Counter()
    for labelled in corpus:
        text = labelled.text
        for start, end, target in groups(labelled):
            source = text[start:end]
            if source.lower() != target.lower() and not TAG.search(target):
                rewrites[kind_of_rewrite(source.lower(), target.lower())] += 1
            if not TAG.fullmatch(target):
                for habit, is_kept in _habits(source, target):
                    habits[habit] += 1 if is_kept else -1
    least = max(rewrites.total() / _REWRITES_PER_SLIP, 1)
    kinds = [kind for kind in REWRITES if rewrites[kind] >= least]
    return kinds + sorted(habit for habit, votes in habits.items() if votes > 0)


def kind_of_rewrite(source: str, target: str) -> str:
    """Both are in lower case."""
    before, after = source.split(), target.split()
    if len(after) < len(before):
        return "deletion" if set(after) <= set(before) else "merge"
    if squash(source) == squash(target):
        return "split" if before != after and "".join(before) == "".join(after) else "punctuation"
    return "expansion" if len(target) > len(source) + 1 else "spelling"


def _habits(source: str, target: str) -> Iterator[tuple[str, bool]]:
    if source != source.lower():
        if source.lower() == target.lower():
            yield LOWER_CASE, target != source
        else:
            yield SOURCE_CASE, target != target.lower()
    if not source.isalnum() and " " not in source and not is_punctuation(source):
        is_apart = any(map(is_punctuation, target.split()))
        if is_apart or source.lower() == target.lower():
            yield MARKS_APART, is_apart
    if _NUMBER_AT_LETTER.search(source):
        yield NUMBERS_APART, " " in target


def folded(labelled: LabelledText) -> LabelledText:
    """Put in lower case each target whose capitals are only its source's."""
    targets = (
        target.lower() if target in (token, in_case_of(token, target.lower())) else target
        for token, target in zip(*labelled, strict=True)
    )
    return LabelledText(labelled.tokens, tuple(targets))


def unfolded(text: str, edits: Iterable[Edit], conventions: Collection[str]) -> Iterator[Edit]:
    """Undo `folded` on a ranker's edits."""
    for edit in edits:
        source = text[edit.start : edit.end]
        if len(edit.pieces) == 1 and isinstance(written := edit.pieces[0], str):
            word = written.strip()
            if word == source.lower():
                written = written.replace(word, source)
            elif SOURCE_CASE in conventions:
                written = written.replace(word, in_case_of(source, word))
            if written == source:
                continue
            edit = edit._replace(pieces=(written,))
        yield edit


def in_case_of(source: str, target: str) -> str:
    if source.isupper() and len(source) > 1:
        return target.upper()
    return target[:1].upper() + target[1:] if source[:1].isupper() else target
