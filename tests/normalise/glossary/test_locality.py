"""A glossary entry or a review answer changes its own term and nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maintlex import Normaliser
from maintlex.core.edits import MASK_KINDS, Edit, Mask, apply_edits
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.normalise.overruling import overrule
from maintlex.site.model import Fix
from maintlex.site.teaching import Decisions
from maintlex.text.spans import overlapping

TERMS = ["o", "ring", "hyd", "cyl", "jim", "smith", "gear", "box", "air", "con", "oil", "pos"]
OTHERS = ["TK4412", "7", "c/o", "R/H", "leeking", "call", "w/", "no", "12/03/2024", "250H"]
words = st.sampled_from(TERMS + OTHERS).flatmap(
    lambda w: st.sampled_from([w, w.upper(), w.title()])
)
gaps = st.sampled_from([" ", " ", " ", "-", "/", ". ", ", ", "&", ".", "  "])
texts = st.lists(st.tuples(words, gaps), min_size=1, max_size=7).map(lambda p: "".join(sum(p, ())))
targets = st.sampled_from(["zorbex", "<sensitive>", "<id>", None])


def with_entry(normaliser, term, expansion):
    return Normaliser(normaliser.engine, Glossary([Entry(term, expansion)]))


@pytest.mark.parametrize(
    ("term", "expansion", "text"),
    [
        ("RING", "ring", "replace o-ring"),
        ("RING", "ring", "REPLACE O RING"),
        ("JIM", "<sensitive>", "CALL JIM SMITH ABOUT PUMP"),
        ("hyd", "hydraulic", "HYD. LEAK ON R/H CYL"),
        ("pump", "pump", "C/O PUMP"),
    ],
)
def test_an_entry_that_agrees_with_the_model_changes_nothing(normaliser, term, expansion, text):
    assert with_entry(normaliser, term, expansion).clean(text) == normaliser.clean(text)


def test_keeping_one_word_of_a_name_leaves_the_other_masked(normaliser):
    cleaned = with_entry(normaliser, "Smith", "Smith").clean("call John Smith about pump")
    assert cleaned == "call <sensitive> Smith about pump"


def hidden_places(text, edits):
    places = set()
    for edit in edits:
        if any(isinstance(piece, Mask) and piece.kind == "sensitive" for piece in edit.pieces):
            places |= {place for place in range(edit.start, edit.end) if text[place].isalnum()}
    return places


@settings(max_examples=300)
@given(texts, st.sampled_from(TERMS), targets, st.booleans())
def test_nothing_else_changes(normaliser, text, term, target, is_answer):
    if is_answer:
        changed = Normaliser(Decisions({term: target}, {}).over(normaliser.engine))
    else:
        changed = with_entry(normaliser, term, target or term)
    before, after = normaliser.explain(text), changed.explain(text)
    own = [edit for edit in after if edit.reason in ("glossary", "review")]
    assert all(term in text[edit.start : edit.end].lower() for edit in own)
    overruled = [edit for edit in before if overlapping(edit, own)]
    untouched = [edit for edit in before if edit not in overruled]
    assert [edit for edit in after if edit in untouched] == untouched
    for edit in set(after) - set(own) - set(untouched):
        assert overlapping(edit, overruled)
        assert edit.reason in ("case", *(earlier.reason for earlier in overruled))
    own_places = {place for edit in own for place in range(edit.start, edit.end)}
    assert hidden_places(text, before) - own_places <= hidden_places(text, after)
    words = apply_edits(text, after).translate(str.maketrans("-/.,&", "     ")).split()
    assert all(word == "zorbex" for word in words if "zorbex" in word)


def test_a_name_that_shares_an_edit_with_words_stays_masked(normaliser):
    text = "w/John-Smith"
    answered = Decisions({}, {text: [Fix(0, 12, "with <sensitive>")]}).over(normaliser.engine)
    assert Normaliser(answered).clean(text) == "with <sensitive>"
    glossary = Glossary([Entry("Smith", "smithy")])
    assert Normaliser(answered, glossary).clean(text) == "<sensitive>-smithy"


@settings(max_examples=500)
@given(
    st.lists(
        st.tuples(st.text("ab1 -", min_size=1, max_size=4), st.sampled_from([None, *MASK_KINDS])),
        min_size=1,
        max_size=4,
    ),
    st.data(),
)
def test_what_an_edit_hid_as_sensitive_shows_only_under_the_users_own_term(parts, data):
    """One edit may mix words and masks, and a term may cut it anywhere."""
    text = "".join(source for source, _ in parts)
    kinds = [kind for source, kind in parts for _ in source]
    pieces = tuple(Mask(kind, source) if kind else "word" for source, kind in parts)
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    own = Edit(start, end, ("zorbex",), "glossary", 1.0)
    after = overrule(text, [Edit(0, len(text), pieces, "mask", 1.0)], [own])
    hidden = {at for at, kind in enumerate(kinds) if kind == "sensitive" and text[at].isalnum()}
    assert hidden - set(range(start, end)) <= hidden_places(text, after)
