import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maintlex.text.tokens import ALPHANUMERIC, LETTERS, RUN, TOKEN, WORD, fold, fold_case, tokenise


@pytest.mark.parametrize(
    ("cut", "expected"),
    [
        (TOKEN, "P101A - won't r / h"),
        (WORD, "P101A won't r h"),
        (ALPHANUMERIC, "P101A won t r h"),
        (RUN, "P 101 A won t r h"),
        (LETTERS, "P A won t r h"),
    ],
)
def test_cuts(cut, expected):
    assert [token.text for token in tokenise("P101A-won't r/h", cut)] == expected.split()


@pytest.mark.parametrize("cut", [TOKEN, WORD, ALPHANUMERIC, RUN, LETTERS])
@pytest.mark.parametrize(
    "text",
    [
        "पम्पबाट तेल चुहियो",
        "மோட்டார் சத்தம்",
        "ปั๊มน้ำ รั่ว",
        "مِضَخَّة ماء",
        "hy\u00addraulic hose",
        unicodedata.normalize("NFD", "läckage från rör"),
    ],
)
def test_marks_stay_in_their_word(cut, text):
    assert cut.findall(text) == text.split()


@given(st.text())
def test_tokens_hold_everything_but_white_space(text):
    tokens = tokenise(text)
    assert "".join(token.text for token in tokens) == "".join(text.split())
    assert all(text[start:end] == written for start, end, written in tokens)


def test_folding():
    typed = unicodedata.normalize("NFD", "O’Ibáñez")
    assert (fold_case(typed), fold(typed)) == ("o'ibáñez", "o'ibanez")
