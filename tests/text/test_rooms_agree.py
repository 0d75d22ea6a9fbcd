"""Every room takes the same letters for one word."""

import pytest

from maintlex import Normaliser
from maintlex.labels.phrases import split_words
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.privacy.rules import Rules
from maintlex.similarity.meaning import only_words
from maintlex.site.terms import find_terms

pytestmark = pytest.mark.parametrize("text", ["पम्पबाट तेल चुहियो", "மோட்டார் சத்தம்", "مِضَخَّة ماء"])


def test_words_are_whole(text):
    assert only_words(text) == text
    _, starts, ends, _ = split_words(text)
    for places in zip(starts, ends, strict=True), [(t.start, t.end) for t in find_terms(text)]:
        assert [text[start:end] for start, end in places] == text.split()


def test_a_listed_word_is_found_whole(text, normaliser):
    word = text.split()[0]
    assert [span[:2] for span in Rules.of([word]).denied.find(text)] == [(0, len(word))]
    glossary = Glossary([Entry(word, "pump"), Entry(text.split()[1][:1], "piece")])
    assert Normaliser(normaliser.engine, glossary).clean(text) == text.replace(word, "pump")
