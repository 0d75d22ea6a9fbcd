from random import Random

import pytest

from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import TRADES, built_in_entries
from maintlex.normalise.glossary.suggesting import _entries, _missed, _missed_in_each, _texts_with


@pytest.mark.parametrize("trade", TRADES)
def test_the_texts_that_are_not_searched_miss_no_term(trade):
    entries = built_in_entries(trade)
    assert [entry[:2] for entry in _entries(trade)] == [entry[:2] for entry in entries]
    chance, sample = Random(0), {}
    for entry in entries:
        other = chance.choice(entries)
        term = entry.term.replace("<num>", "12")
        text = chance.choice([" ", "/", "\n", ", "]).join([term, other.term, "pump"])
        sample[chance.choice([text, text.upper()])] = chance.choice(
            [other.expansion, f"{entry.expansion} {other.expansion}"]
        ).lower()
    glossary = Glossary(entries)
    expected = list(filter(None, (_missed(glossary, *pair) for pair in sample.items())))
    assert expected
    assert list(filter(None, _missed_in_each(entries, sample, _texts_with(sample)))) == expected
