import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maintlex.privacy.redactor import Redactor
from maintlex.privacy.restorer import Restorer
from maintlex.privacy.rules import Rules
from maintlex.privacy.stand_ins import StandIns
from maintlex.privacy.survey import real_keys
from maintlex.privacy.vault import Ledger
from maintlex.tagging.names import NameFinder

DENIED = ["Iron Bridge", "pump", "O'Hara", "Zoë", "TK-44", "7781"]
RECOGNISED = ["Derek Okafor", "Mr. Brown", "0491 570 156", "d.okafor@example.org", "192.0.2.17"]
ORDINARY = ["repl", "hyd", "seal", "leak", "pos", "no", "8th Dec", "3/4/24", "250hr", "<id>", "May"]
CASES = [str, str.upper, str.lower, str.title]

PIECES = st.one_of(
    st.builds(
        lambda case, word: case(word),
        st.sampled_from(CASES),
        st.sampled_from(DENIED + RECOGNISED + ORDINARY),
    ),
    st.from_regex(r"[A-Ca-c]{0,2}-?[0-9]{1,2}", fullmatch=True),
    st.text(max_size=3),
)
GAPS = st.sampled_from([" ", " ", " ", "/", ", ", ".", "-", "\n", " (", "  "])
TEXTS = st.lists(st.tuples(PIECES, GAPS), max_size=7).map(
    lambda parts: "".join(map("".join, parts))
)
FILES = st.lists(TEXTS, min_size=1, max_size=6, unique=True)


@pytest.fixture(scope="module", params=[True, False], ids=["normalised", "as typed"])
def redactor(request, normaliser):
    return Redactor(normaliser.engine, Rules.of(DENIED), normalise=request.param)


def holds(text, value):
    return re.search(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", text, re.IGNORECASE)


@settings(max_examples=60)
@given(FILES, st.sampled_from(["tags", "numbered", "surrogate"]))
def test_no_denied_or_recognised_value_survives(redactor, texts, style):
    stand_ins = StandIns(style, Ledger(secret="11" * 32), real_keys(texts + DENIED))
    found = NameFinder().find_all(texts)
    for text, redaction, edits in zip(texts, redactor(texts), found, strict=True):
        written = stand_ins.text(redaction)
        recognised = [text[edit.start : edit.end] for edit in edits]
        assert not [value for value in DENIED + recognised if holds(written, value)]


@settings(max_examples=60)
@given(FILES, FILES, st.sampled_from(["numbered", "surrogate"]))
def test_restore_undoes_every_replacement(redactor, first, second, style):
    ledger = Ledger(secret="22" * 32)
    truths = {}
    for texts in (first, second):
        stand_ins = StandIns(style, ledger, real_keys(texts))
        for redaction in redactor(texts):
            truths.setdefault(stand_ins.text(redaction), []).append(redaction.with_real_values)
    restorer = Restorer(ledger)
    for written, real in truths.items():
        # Texts that differ only in the case of a value are written alike, and come back alike.
        assert restorer.text(written) in real
        assert len({"".join(text.casefold().split()) for text in real}) == 1


@settings(max_examples=60)
@given(FILES)
def test_masking_alone_changes_nothing_else(normaliser, texts):
    redactions = Redactor(normaliser.engine, Rules.of(DENIED), normalise=False)(texts)
    assert [redaction.with_real_values for redaction in redactions] == texts
