import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maintlex import Mask
from maintlex.core.edits import apply_edits, unmask
from maintlex.normalise.glossary import Entry, Glossary

TERMS = {
    "fs": "free side",
    "wo": "work order",
    "c/o": "change out",
    "o": "oil",
    "w/": "with",
    "no.": "number",
    "&": "and",
    "won": "WON",
    "hyd": "hydraulic",
    "hyd pump": "main pump",
    "pump drive shaft": "PTO",
    "a.*": r"\1 star",
    "größe": "size",
    "SCADA": "SCADA",
    "5": "five",
    "acme": "<sensitive>",
    "big red": "truck <id>",
}
GLOSSARY = Glossary(Entry(*pair) for pair in TERMS.items())


@pytest.mark.parametrize(
    ("text", "expanded"),
    [
        ("FS, (Fs) fs/WO.", "free side, (free side) free side/work order."),
        ("HYD \t PUMP", "main pump"),
        ("hyd\npump", "hydraulic\npump"),
        ("hyd pump drive shaft", "hydraulic PTO"),
        ("C/O c / o", "change out change out"),
        ("w/pump nuts&bolts no.7", "with pump nuts and bolts number 7"),
        ("a.* abc", r"\1 star abc"),
        ("GRÖSSE gro\u0308ße", "size size"),
        ("WO's WO#12", "work order's work order#12"),
        ("Acme, ACME-42, jo@acme.com", "<sensitive>, <sensitive>, <sensitive>"),
        ("big red", "truck <id>"),
    ],
)
def test_terms_match(text, expanded):
    assert apply_edits(text, GLOSSARY.edits(text)) == expanded


@pytest.mark.parametrize(
    "text",
    [
        *("offset two", "FS-1042", "WO12345", "TK4412-FS", "KM1-CRU-FS", "21_fs_b", "fs@site.com"),
        *("1.5", "5,000", "o-ring", "t/o", "w/o", "R&R", "won't"),
    ],
)
def test_part_of_a_word_identifier_or_shorthand_does_not(text):
    assert GLOSSARY.edits(text) == []


def test_a_protected_term_keeps_its_characters():
    assert GLOSSARY.edits("Scada down") == [(0, 5, ("Scada",), "glossary", 1.0)]


def test_a_tag_is_a_mask_that_remembers_its_value():
    edits = GLOSSARY.edits("call Acme")
    assert edits[0].pieces == (Mask("sensitive", "Acme"),)
    assert apply_edits("call Acme", unmask("call Acme", edits, ["id"])) == "call Acme"


def test_substitution_prefers_the_description():
    glossary = Glossary.load(["condition-monitoring"])
    text = "BPFO on FS, env high"
    assert apply_edits(text, glossary.edits(text)) == "BPFO on free side, envelope high"
    assert glossary.substitute(text) == (
        "fault in the outer ring on free side, measurement signal high"
    )


def test_a_glossary_can_be_sent_to_a_worker():
    assert pickle.loads(pickle.dumps(GLOSSARY)).edits("fs") == GLOSSARY.edits("fs") != []


@given(st.lists(st.sampled_from([*TERMS, *" -/.,'\n1xİ@"])).map("".join))
def test_edits_are_in_order_and_never_cut_a_word(text):
    position = 0
    for start, end, *_ in GLOSSARY.edits(text):
        assert position <= start < end <= len(text)
        assert not any(
            0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in (start, end)
        )
        position = end
