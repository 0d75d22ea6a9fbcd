"""Words that the encoder's tokenizer chops into pieces, and so does not know."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from maintlex.normalise.glossary import Glossary
from maintlex.similarity.encoders import Encoder
from maintlex.similarity.meaning import only_words

_LISTED = 200
_UNKNOWN_PIECES = ("[UNK]", "<unk>")


def find_jargon(
    texts: Sequence[str], glossary: Glossary, encoder: Encoder
) -> dict[str, Any] | None:
    """Return None if the encoder has no tokenizer."""
    if encoder.word_pieces("pump") is None:
        return None

    def chopped(words: Iterable[str]) -> dict[str, list[str]]:
        # Every tokenizer splits "won't", and knows it well enough.
        pieces = {word: encoder.word_pieces(word) or [] for word in words if word.isalpha()}
        return {word: p for word, p in pieces.items() if len(p) != 1 or p[0] in _UNKNOWN_PIECES}

    counts = Counter(word for text in texts for word in text.split())
    jargon = chopped(word for word, _ in counts.most_common())
    terms = {only_words(entry.term) for entry in glossary.entries}
    substitutes = {entry.term: entry.description or entry.expansion for entry in glossary.entries}
    return {
        "words": len(counts),
        "chopped": len(jargon),
        "commonest": [
            {"word": word, "count": counts[word], "pieces": pieces, "in_glossary": word in terms}
            for word, pieces in list(jargon.items())[:_LISTED]
        ],
        "chopped_substitutes": [
            {"term": term, "substitute": substitute, "word": word, "pieces": pieces}
            for term, substitute in substitutes.items()
            for word, pieces in chopped(only_words(substitute).split()).items()
        ],
    }
