from hypothesis import given
from hypothesis import strategies as st

from maintlex.text.phrases import GAP, Phrases

words = st.lists(st.sampled_from(["a", "b", "ab"]), min_size=1, max_size=4)


def found(phrases, text, *may_follow):
    return sorted(phrases.find([word.split("|") for word in text.split()], *may_follow))


@given(st.lists(words), st.lists(words).map(lambda rows: [word for row in rows for word in row]))
def test_finds_what_a_plain_search_finds(wanted, text):
    phrases = Phrases()
    for number, keys in enumerate(wanted):
        phrases.add(keys, number)
    assert found(phrases, " ".join(text)) == sorted(
        (tuple(range(start, start + len(keys))), number)
        for number, keys in enumerate(wanted)
        for start in range(len(text))
        if text[start : start + len(keys)] == keys
    )


def test_gaps_other_keys_and_breaks():
    phrases = Phrases()
    phrases.add(["low", GAP, "flow"], "fault")
    assert found(phrases, "low a b c flows|flow") == [((0, 4), "fault")]
    assert found(phrases, "low a b c d flow") == []
    assert found(phrases, "low a flow", lambda last, position: position != 2) == []


def test_without_a_joint_tokens_may_be_joined():
    phrases = Phrases(joint="")
    phrases.add(["blue", "ridge"], "site")
    assert found(phrases, "blueridge blue ridge") == [((0,), "site"), ((1, 2), "site")]
