import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from maintlex.core import user_cache
from maintlex.text.packed_words import PackedWords, pack
from maintlex.text.words import WordTable, known_languages

WORDS = ["de", "pomp", "pomp\n", "pomq", "één", "the", "lekage", "", "\ud800"]
ANY_WORD = st.text("ab1 \n\xfe\xff\ud800", max_size=3)


def facts():
    table = WordTable("nl")
    columns = table.frequency, table.frequency_elsewhere, table.in_dictionary
    return [[column(word) for word in WORDS] for column in columns], table.dictionary_words(6.0)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(user_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr("maintlex.text.words._NEIGHBOURS", ("en",))
    return tmp_path / "cache"


@given(st.lists(ANY_WORD))
def test_packed_words_give_what_the_mapping_gave(asked):
    assert [PACKED.get(word) for word in asked] == list(map(NUMBERS.get, asked))


NUMBERS = {"": 0, "a": 7, "ab": 999, "a1": 10, "\xff": 100, "b\n": 1, "\ud800": 2, "a\xfe ": 3}
PACKED = PackedWords(pack(NUMBERS))


def test_the_lists_are_those_that_wordfreq_names():
    assert set(known_languages()) == set(wordfreq.available_languages("small"))
    for word in "the", "pump", "gearbox":
        assert WordTable("en").frequency(word) == pytest.approx(wordfreq.zipf_frequency(word, "en"))


def test_a_cache_gives_the_same_facts_without_the_lists_and_mends_itself(folder, monkeypatch):
    parsed = facts()
    assert parsed[0][2][:4] == [True, True, False, False] and "het" in parsed[1]
    with monkeypatch.context() as patched:
        patched.delattr(wordfreq, "read_cBpack")
        assert facts() == parsed
    (listed,) = folder.glob("*-from-*")
    whole = listed.read_bytes()
    for damaged in whole.replace(b"het", b"hex"), whole[:9], b"":
        listed.write_bytes(damaged)
        assert facts() == parsed
        assert listed.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("A file is in the way.", encoding="utf-8")
    assert WordTable("nl").frequency("pomp") > 3
    assert [path.name for path in folder.parent.iterdir()] == ["cache"]
