from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from maintlex import InputError
from maintlex.normalise.glossary import COLUMNS, Entry, Glossary
from maintlex.normalise.glossary.files import built_in_names
from maintlex.tables import write_table

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def load(tmp_path):
    def load(content, name="site.csv", after=()):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return Glossary.load([*after, tmp_path / name])

    return load


def test_the_frozen_sample_of_format_1():
    glossary = Glossary.load([SAMPLES / "format-1.csv"])
    assert glossary.entries == (
        Entry("fs", "free side"),
        Entry("BPFO", "BPFO", "fault in the outer ring"),
        Entry("acme", "<sensitive>"),
    )
    assert "1 of 4 terms have no expansion" in glossary.notes[0]


@pytest.mark.parametrize(
    ("name", "expansions"),
    [
        ("mudlark.csv", ["right hand", "o-ring", "change"]),
        ("lexiclean.json", ["left-hand", "left hand"]),
        ("nestor.csv", ["hydraulic", "gear box"]),
    ],
)
def test_files_of_other_tools_load_as_they_are(name, expansions):
    assert [entry.expansion for entry in Glossary.load([SAMPLES / name]).entries] == expansions


@pytest.mark.parametrize(("name", "lines"), [("mudlark.csv", (4, 5)), ("lexiclean.json", (2, 4))])
def test_their_conflicts_are_reported_with_both_lines(name, lines):
    (note,) = Glossary.load([SAMPLES / name]).notes
    assert all(f"{name}, line {line}" in note for line in lines)


@pytest.mark.parametrize("name", built_in_names())
def test_built_in_glossaries_are_complete_and_consistent(name):
    glossary = Glossary.load([name])
    assert glossary.entries
    assert glossary.notes == ()


@pytest.mark.parametrize(
    "content",
    [
        "Term;Expansion\r\nöl;oil\r\n;\r\n".encode("cp1252"),
        "Site terms\n\nterm,expansion\n öl , oil \nÖL,oil\n".encode("utf-8-sig"),
        "expansion\tterm\tnotes\noil\töl\tx\n".encode("utf-16"),
    ],
)
def test_a_glossary_as_people_save_it(content, load):
    assert load(content).substitute("Öl low") == "oil low"


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl", "json"])
def test_a_glossary_that_we_wrote(ending, tmp_path):
    entries = (Entry("+ve", "positive"), Entry("-", "-", "dash"), Entry("007", "<id>"))
    with write_table(tmp_path / f"site.{ending}", COLUMNS) as writer:
        writer.write_rows(entries)
    assert Glossary.load([tmp_path / f"site.{ending}"]).entries == entries


def test_a_later_glossary_wins_where_it_is_filled_in(load):
    glossary = load("term,expansion\nFS,fire system\nds,\n", after=["condition-monitoring"])
    assert glossary.substitute("fs ds") == "fire system drive side"
    assert "condition-monitoring, line 10, but 'fire system' in" in glossary.notes[-1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "term,expansion\nfs,a\nds,b\nFS,c\n", "a.csv, line 2, but 'c' in .*line 4"),
        ("a.csv", "fs,free side\nds,drive side\n", "header term,expansion,description"),
        ("a.csv", "term,expansion\n,free side\n", "line 2: 'free side' has no term"),
        ("a.csv", "term,expansion\nfs,free, side\n", "line 2: 3 cells"),
        ("a.csv", f"term,expansion\n{'x' * 201},y\n", "over 200 characters"),
        ("a.csv", "term,expansion,format\nfs,free side,2\n", "Upgrade maintlex"),
        ("a.json", '{\n"fs": 3}', "line 2: 'fs' needs a text"),
        ("a.json", '{\n"fs": }', "line 2: not valid JSON"),
    ],
)
def test_bad_glossaries_are_refused(name, content, message, load):
    with pytest.raises(InputError, match=message):
        load(content, name)


def test_an_unknown_name_lists_the_built_in_ones():
    with pytest.raises(InputError, match=r"no glossary 'vibes'.*condition-monitoring"):
        Glossary.load(["vibes"])


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    start=st.integers(0, 120),
    length=st.integers(0, 20),
    inserted=st.text(',"\n{}[]:1a ', max_size=5),
)
def test_a_damaged_glossary_is_loaded_or_refused(name, start, length, inserted, load):
    content = (SAMPLES / name).read_text(encoding="utf-8")
    try:
        glossary = load(content[:start] + inserted + content[start + length :], name)
    except InputError as error:
        assert name in str(error)
    else:
        assert all(glossary.edits(entry.term) for entry in glossary.entries if entry.expansion)


def test_a_workbook_gives_the_sheet_that_has_the_terms(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Author", "Notes"])
    terms = book.create_sheet("Terms")
    terms.append(["Term", "Expansion"])
    terms.append(["fs", "free side"])
    book.save(tmp_path / "site.xlsx")
    glossary = Glossary.load([tmp_path / "site.xlsx"])
    assert glossary.entries == (Entry("fs", "free side"),)
    assert glossary.notes[0].endswith("site.xlsx: Read sheet 'Terms' only.")


def test_a_skipped_row_is_told(load):
    glossary = load("term,expansion,description\nfs,free side,\ntotal,1,\n")
    assert glossary.notes[0].endswith("site.csv: Skipped 1 total row (line 3).")
