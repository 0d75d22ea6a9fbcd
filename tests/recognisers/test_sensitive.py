import pytest
from hypothesis import given
from hypothesis import strategies as st

from maintlex.core.edits import TOKEN, Mask
from maintlex.normalise.corpus.norm import read_norm
from maintlex.recognisers.sensitive import SensitiveFinder
from maintlex.tables import open_table


def found(text, cautious=False):
    edits = SensitiveFinder(cautious=cautious).find(text)
    return [(text[edit.start : edit.end], edit.reason) for edit in edits]


CERTAIN = [
    ("CALL DEREK OKAFOR BEFORE ISOLATING PUMP", "DEREK OKAFOR", "person"),
    ("talked with annika, she will check lubrication", "annika", "person"),
    ("DOOR CLOSER BROKEN. ATTN. T. VANTERPOOL", "T. VANTERPOOL", "person"),
    ("fan belt replaced per Mr. Brown", "Brown", "person"),
    ("HOSE KIT ORDERED/SVETLANA", "SVETLANA", "person"),
    ("keys are in O'Rourke's ute", "O'Rourke", "person"),
    ("leak found by José Ibáñez", "José Ibáñez", "person"),
    ("leak found by Jose\u0301 Iba\u0301n\u0303ez", "Jose\u0301 Iba\u0301n\u0303ez", "person"),
    ("pump checked by Pieter van der Merwe today", "Pieter van der Merwe", "person"),
    ("radiator sent to Kelvarra Pty Ltd for recore", "Kelvarra Pty Ltd", "firm"),
    ("ring 0491 570 156 when crane arrives", "0491 570 156", "phone"),
    ("NO HEAT, CONTACT (202) 555-0143 EXT 22", "(202) 555-0143 EXT 22", "phone"),
    ("after hours +44 20 7946 0958.", "+44 20 7946 0958", "phone"),
    ("tel: 5550143 for access", "5550143", "phone"),
    ("send photos to d.okafor@example.com.", "d.okafor@example.com", "email"),
    ("manual (https://plant.example.org/docs/p101).", "https://plant.example.org/docs/p101", "web"),
    (r"photos in \\plantfs01\maint\p101", r"\\plantfs01\maint\p101", "web"),
    ("PLC at 192.0.2.17:502 not responding", "192.0.2.17:502", "ip"),
    ("switch 2001:db8::17 offline", "2001:db8::17", "ip"),
    ("gate motor dead at 48 Larkspur Road", "48 Larkspur Road", "address"),
    ("invoice to PO Box 417", "PO Box 417", "address"),
]


@pytest.mark.parametrize("cautious", [False, True])
@pytest.mark.parametrize(("text", "value", "reason"), CERTAIN)
def test_finds_what_is_certain(text, value, reason, cautious):
    assert found(text, cautious) == [(value, reason)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("PLEASE SEE GRANT FOR ACCESS", "GRANT"),
        ("per will, belts changed", "will"),
        ("left the keys with mark", "mark"),
        ("B. BROWN REPLACED IT", "B. BROWN"),
        ("ACE PLUMBING TO CLEAR DRAIN", "ACE PLUMBING"),
        ("no heat, x4471", "x4471"),
    ],
)
def test_only_caution_takes_what_is_merely_possible(text, value):
    assert [value for value, _ in found(text, cautious=True)] == [value]
    assert found(text) == []


@pytest.mark.parametrize("cautious", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "mark the brown wire and check jack stand",
        "ALLEN KEY STUCK IN BOLT, WILL NOT TURN",
        "operator will check the green light",
        "replace 2 final drive seals and 3 way valve",
        "replace rod end bush",
        "call out 12-03-2024 at 10:30:15",
        "torque as in section 4.2.1.3",
        "PH639 2438 HR SERVICE",
        "trips@1500rpm",
    ],
)
def test_leaves_the_words_of_the_trade(text, cautious):
    assert found(text, cautious) == []


def test_a_vocabulary_makes_a_name_a_word():
    text = "new seals from wiggins"
    assert SensitiveFinder(cautious=True).find(text)
    assert not SensitiveFinder({"wiggins"}, cautious=True).find("new wiggins seals")


def test_tells_names_from_slips():
    finder = SensitiveFinder()
    assert all(map(finder.is_name_like, ["Okafor", "RAGHUNATHAN", "kelvarra"]))
    assert not any(map(finder.is_name_like, ["craked", "EXHUAST", "pump"]))


PIECES = [text for text, _, _ in CERTAIN] + ["Mr", "van", "J.", "Ltd", "Road", "12", "&", "'s"]
TEXTS = st.lists(st.sampled_from(" ".join(PIECES).split()) | st.text(max_size=4), max_size=12)


@given(TEXTS, st.sampled_from([" ", "/", ", ", "\n", ""]), st.booleans())
def test_edits_are_ordered_and_hide_their_own_span(words, gap, cautious):
    text = gap.join(words)
    edits = SensitiveFinder(cautious=cautious).find(text)
    position = 0
    for edit in edits:
        assert position <= edit.start < edit.end <= len(text)
        assert edit.pieces == (Mask("sensitive", text[edit.start : edit.end]),)
        position = edit.end


def test_false_alarms_on_maintnorm_are_rare(public_data):
    corpus = read_norm(public_data / "maintnorm" / "combined" / "train.norm")
    finder = SensitiveFinder(
        {word for text in corpus for word in " ".join(text.targets).lower().split()}
    )
    alarms = 0
    for labelled in corpus:
        for edit in finder.find(labelled.text):
            alarms += sum(
                token.start() < edit.end
                and edit.start < token.end()
                and "<sensitive>" not in target
                for token, target in zip(
                    TOKEN.finditer(labelled.text), labelled.targets, strict=True
                )
                if target
            )
    assert alarms <= sum(len(labelled.tokens) for labelled in corpus) / 5000


def test_german_notes_keep_their_words(public_data):
    with open_table(public_data / "repairs-de" / "repairs.csv") as table:
        texts = table.read().texts("problem")
    lost = sum(len(value.split()) for text in texts for value, _ in found(text))
    assert lost <= 0.0003 * sum(len(text.split()) for text in texts)
