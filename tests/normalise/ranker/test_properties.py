"""What holds for any text."""

import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from maintlex import Mask, Normaliser
from maintlex.core.edits import apply_edits, token_targets

WORDS = [
    "repl",
    "ace",
    "hyd",
    "HYD",
    "eng",
    "ine",
    "oil",
    "leak",
    "L/H",
    "r",
    "/",
    "h",
    "c/o",
    "u/s",
    "a/c",
    "pos",
    "cyl.",
    "dog",
    "bone",
    "A",
    "x",
    "TK4412",
    "P-101A",
    "250hr",
    "#3",
    "&",
    "-",
    "/",
    "(",
    ")",
    "~",
    "<id>",
    "8th",
    "Dec",
    "18.03.2024",
    "accumula",
    "Derek",
    "qzr",
    "läuft",
    "液压",
    "'s",
    "ﬂow",
    "\u200b",
    "+/-",
    "mA",
    "cond",
]
NEGATIONS = ["not", "never", "without", "won't", "no", "cannot", "NO", "NOT"]
GAPS = st.sampled_from([" ", " ", " ", " ", "", "-", "/", ", ", "  ", "\n", "\t"])
work_orders = st.lists(st.tuples(st.sampled_from(WORDS + NEGATIONS), GAPS), max_size=10).map(
    lambda parts: "".join(word + gap for word, gap in parts)
)
texts = work_orders | st.text(max_size=40)
plain_words = st.lists(
    st.sampled_from([w for w in WORDS if w.isalpha() and w != "Dec"]), max_size=4
).map(" ".join)
numbers = st.from_regex(r"-?[1-9][0-9]{1,4}([.,/:][0-9]{2,3})?", fullmatch=True)


@settings(max_examples=300)
@given(texts)
def test_edits_are_ordered_and_masks_hide_source_characters(normaliser, text):
    edits = normaliser.explain(text)
    assert all(first.end <= second.start for first, second in pairwise(edits))
    for edit in edits:
        assert 0 <= edit.start <= edit.end <= len(text)
        assert 0 <= edit.confidence <= 1
        hidden = [piece.hidden for piece in edit.pieces if isinstance(piece, Mask)]
        assert all(value and value in text[edit.start : edit.end] for value in hidden)
    cleaned = apply_edits(text, edits)
    assert cleaned.count("\n") == text.count("\n")
    targets = token_targets(text, edits)
    assert len(targets) == len(text.split())
    assert "".join("".join(targets).split()) == "".join(cleaned.split())


@settings(max_examples=40)
@given(st.lists(texts, max_size=8))
def test_a_text_is_cleaned_alike_in_any_batch(normaliser, batch):
    assert normaliser.clean(batch) == [normaliser.clean(text) for text in batch]


@settings(max_examples=200)
@given(plain_words, st.sampled_from(NEGATIONS), plain_words)
def test_a_negation_never_disappears(normaliser, before, negation, after):
    cleaned = normaliser.clean(f"{before} {negation} {after}")
    assert re.search(r"\b(no|not|never|without|won't|cannot)\b", cleaned, re.I)


@settings(max_examples=200)
@given(plain_words, numbers, st.sampled_from(["", "mm", "hr", "%"]), plain_words)
def test_a_number_is_masked_or_keeps_its_characters(normaliser, before, number, unit, after):
    text = f"{before} {number}{unit} {after}"
    assert number in Normaliser(normaliser.engine, mask="none").clean(text)
    assert not re.search(r"\d", normaliser.clean(text))
