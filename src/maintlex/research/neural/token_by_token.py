"""The ÚFAL baseline (Samuel and Straka 2021): one pass for each token, marked in its text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.research.neural.codec import Pieces
from maintlex.research.neural.engine import Answer, Example, NeuralEngine

_SENTINELS = ("<extra_id_0>", "<extra_id_1>")
_SPARE_ROOM = 40


class TokenByToken(NeuralEngine):
    name = "token"

    def examples(self, text: LabelledText) -> Iterator[Example]:
        codec = self.network.codec
        for source, target in zip(self._sources(text.tokens), text.targets, strict=True):
            output = codec.encode(target.split())
            if source and len(output) < self.network.max_length:
                yield Example(source, [*output, codec.end])

    def answers(self, texts: Sequence[list[str]]) -> list[list[Answer | None]]:
        codec = self.network.codec
        words = [word for text in texts for word in text]
        sources = [source for text in texts for source in self._sources(text)]
        asked = [index for index, source in enumerate(sources) if source]
        limits = [
            min(2 * len(codec.word(words[index])) + _SPARE_ROOM, self.network.max_length)
            for index in asked
        ]
        outputs = self.network.generate([sources[index] for index in asked], limits)
        answers: list[Answer | None] = [None] * len(words)
        for index, limit, (pieces, scores) in zip(asked, limits, outputs, strict=True):
            target = codec.decode(pieces)
            if target is not None and len(pieces) + 1 < limit:
                answers[index] = Answer.of(target, scores)
        remaining = iter(answers)
        return [list(islice(remaining, len(text))) for text in texts]

    def _sources(self, words: Sequence[str]) -> Iterator[list[int]]:
        """Yield each word between sentinels, in as much of its text as fits; [] if it does not."""
        codec = self.network.codec
        pieces = codec.encode(words)
        opening, closing = self._sentinels
        end = 0
        for word in words:
            start, end = end, end + len(codec.word(word))
            marked = [*opening, *pieces[start:end], *closing]
            reach = (self.network.max_length - 1 - len(marked)) // 2
            before, after = pieces[max(0, start - reach) : start], pieces[end : end + reach]
            yield [*before, *marked, *after, codec.end] if reach >= 0 else []

    @cached_property
    def _sentinels(self) -> tuple[Pieces, Pieces]:
        codec = self.network.codec
        vocabulary = codec.tokenizer.get_vocab()
        if all(sentinel in vocabulary for sentinel in _SENTINELS):
            return (vocabulary[_SENTINELS[0]],), (vocabulary[_SENTINELS[1]],)
        return codec.open, codec.close
