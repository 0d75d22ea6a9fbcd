"""Match what a network wrote in the bracket encoding with the words that it was given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from maintlex.research.neural.codec import Codec, Pieces
from maintlex.research.neural.engine import Answer
from maintlex.research.neural.network import Output


class Alignment(NamedTuple):
    """An answer for each input word, and whether the output spelt the input without a fault."""

    answers: list[Answer | None]
    exact: bool


class _Stretch(NamedTuple):
    """The words between two brackets (None if unreadable), and where they lie in the output."""

    after: Pieces
    words: list[str] | None
    start: int
    end: int


def align(words: Sequence[str], output: Output, codec: Codec) -> Alignment:
    """Keep each well-formed span whose raw side spells a run of `words`, and nothing else."""
    spans, well_formed = _spans(output, codec)
    written = [word for raw, _ in spans for word in raw]
    places = {
        block.a + offset: block.b + offset
        for block in Indel.editops(written, list(words)).as_matching_blocks()
        for offset in range(block.size)
    }
    answers: list[Answer | None] = [None] * len(words)
    first = 0
    for raw, answer in spans:
        place = places.get(first)
        if place is not None and all(places.get(first + n) == place + n for n in range(len(raw))):
            answers[place : place + len(raw)] = [answer] + [answer._replace(target="")] * (
                len(raw) - 1
            )
        first += len(raw)
    return Alignment(answers, well_formed and written == list(words))


def _spans(output: Output, codec: Codec) -> tuple[list[tuple[list[str], Answer]], bool]:
    """Return each whole change and each copied word, and whether that was all there was."""
    stretches = list(_stretches(output.pieces, codec))
    spans = []
    well_formed = True
    index = 0
    while index < len(stretches):
        first, *rest = ahead = stretches[index : index + 3]
        is_change = [stretch.after for stretch in ahead] == [codec.open, codec.middle, codec.close]
        if is_change and first.words and rest[0].words is not None:
            scores = output.log_probabilities[first.start : rest[0].end + len(codec.close)]
            spans.append((first.words, Answer.of(rest[0].words, scores)))
            index += 2
            continue
        # Only what follows a whole change, or starts the text, is known to be outside brackets.
        is_outside = first.after in ((), codec.close) and (not rest or rest[0].after == codec.open)
        if is_outside and first.words is not None:
            spans += [([word], Answer(word, 1.0)) for word in first.words]
        else:
            well_formed = False
        index += 1
    return spans, well_formed


def _stretches(pieces: Sequence[int], codec: Codec) -> Iterator[_Stretch]:
    markers = {marker[-1]: marker for marker in (codec.open, codec.middle, codec.close)}
    after: Pieces = ()
    start = first = 0
    for index, piece in enumerate(pieces):
        if marker := markers.get(piece):
            end = max(first, index + 1 - len(marker))
            end = end if tuple(pieces[end : index + 1]) == marker else index
            yield _Stretch(after, codec.decode(pieces[first:end]), start, end)
            after, start, first = marker, end, index + 1
    yield _Stretch(after, codec.decode(pieces[first:]), start, len(pieces))
