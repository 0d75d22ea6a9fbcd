import csv

import pytest

from maintlex import Normaliser, jobs
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import BUILT_IN, EVERYDAY, TRADES
from maintlex.text.lexicon import load_lexicon


@pytest.mark.parametrize("name", [EVERYDAY, *TRADES])
def test_a_built_in_glossary_rewrites_no_common_word(name):
    lexicon, glossary = load_lexicon("en"), Glossary.load([name])
    with (BUILT_IN / f"{name}.csv").open(encoding="utf-8") as file:
        assert {row["source"] for row in csv.DictReader(file)} == {"model-written"}
    rewritten = [entry.term.lower() for entry in glossary.entries if entry.expansion != entry.term]
    assert len(rewritten) > 300
    # The dictionary also lists short forms such as `prop`.
    assert [t for t in rewritten if lexicon.in_dictionary(t) and lexicon.frequency(t) >= 4] == []


@pytest.mark.parametrize(
    ("name", "text", "cleaned"),
    [
        ("aviation", "A/C RETURNED, MAG DROP", "aircraft returned, magneto drop"),
        ("aviation", "a/c pack inop", "air conditioning pack inoperative"),
        ("vehicles", "CK ENGINE LITE ON", "check engine light on"),
        ("vehicles", "p/s mirror, p/s pump", "passenger side mirror, power steering pump"),
        ("aviation", "rmv'd and rplc'd cowl", "removed and replaced cowl"),
        ("aviation", "L MAG DROP", "left magneto drop"),
        ("vehicles", "brakes out of adj", "brakes out of adjustment"),
        ("buildings", "cust closet sink drips", "custodial closet sink drips"),
        ("solar", "inv offline, 2 mods cracked", "inverter offline, 2 modules cracked"),
        ("buildings", "leak in bldg. 4 rm. 12", "leak in building 4 room 12"),
        ("buildings", "reset the AHU. 2 belts worn", "reset the air handling unit. 2 belts worn"),
    ],
)
def test_a_trade_has_its_own_senses_and_the_everyday_ones(normaliser, name, text, cleaned):
    assert Normaliser(normaliser.engine, Glossary.load([name]), "none").clean(text) == cleaned


def test_a_users_term_wins_over_an_everyday_one_without_a_note(tmp_path):
    (tmp_path / "site.csv").write_text("term,expansion\nbrg,bridge\n")
    glossary = Glossary.load([tmp_path / "site.csv", "vehicles"])
    assert (glossary.substitute("brg"), glossary.notes) == ("bridge", ())


@pytest.mark.parametrize(
    ("texts", "options", "named"),
    [
        (["MLG tyre worn", "APU will not start", "EGT high", "door stiff"], {}, ["aviation"]),
        (["AHU noisy", "FCU leaking", "VAV stuck", "door stiff"], {}, ["buildings"]),
        (["AHU noisy", "FCU leaking", "VAV stuck"], {"glossary": "buildings"}, []),
        (["C/O HYD CYL", "ENG OIL LEAK", "R/H TRACK LOOSE", "APU noisy"], {}, []),
    ],
)
def test_a_note_names_the_glossary_of_another_trade(texts, options, named, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(texts))
    notes = " ".join(jobs.clean(tmp_path / "in.txt", tmp_path / "out.txt", **options).notes)
    assert [name for name in TRADES if f"glossary='{name}'" in notes.replace('"', "'")] == named
