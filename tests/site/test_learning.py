import csv
from collections import Counter

import pytest

from maintlex import Normaliser
from maintlex.cli import build_app
from maintlex.core.errors import InputError
from maintlex.normalise.baselines import LeaveAsIs
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.glossary.files import BUILT_IN
from maintlex.site.questions import Questioner
from maintlex.site.survey import Survey
from maintlex.site.teaching import Decisions, adapt, build_site_model
from maintlex.text.lexicon import load_lexicon


def run(*arguments):
    build_app()(list(map(str, arguments)), standalone_mode=False)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_survey_does_not_depend_on_order_or_batches(site_texts):
    whole = Survey.of(site_texts * 2)
    parts = Survey(Counter([text]) for text in reversed(site_texts * 2))
    assert whole.terms["flcclnt"].rows == 32
    assert whole.sample == parts.sample
    assert {key: (term.rows, term.examples) for key, term in whole.terms.items()} == {
        key: (term.rows, term.examples) for key, term in parts.terms.items()
    }


def test_shorthand_is_read_from_where_the_full_word_occurs(engine, site_texts):
    texts = [text.replace("flocculant", "clarifier") for text in site_texts]
    texts = [text.replace("flcclnt", "clrfr") for text in texts]
    questions = {q.key: q for q in Questioner(Survey.of(texts), engine).ranked()}
    assert questions["clrfr"].proposal == "clarifier"
    assert questions["7312"].proposal == "<id>"
    assert "pump" not in questions


def test_adapting_learns_the_site_and_not_its_names(orders, tmp_path):
    run("adapt", orders, "-o", tmp_path / "model")
    run("adapt", orders, "-o", tmp_path / "again")
    saved = (tmp_path / "model" / "model.json").read_text(encoding="utf-8")
    assert saved == (tmp_path / "again" / "model.json").read_text(encoding="utf-8")
    assert "okafor" not in saved.lower()
    cleaned = Normaliser.load(tmp_path / "model").clean("floculant tank on 7312")
    assert cleaned == "flocculant tank on <id>"


def test_a_decision_reaches_a_typo_of_its_target(engine, site_texts):
    survey = Survey.of(site_texts)
    decisions = Decisions({"zorbex": "zorbexator"}, {})
    built = build_site_model(engine, survey, Questioner(survey, engine).ranked(), decisions)
    assert "zorbexator" not in Normaliser(engine).clean("north zorbexatr alarm")
    assert Normaliser(built.engine).clean("north zorbexatr alarm") == "north zorbexator alarm"


def test_only_a_ranker_adapts():
    with pytest.raises(InputError, match="Only a ranker"):
        adapt(LeaveAsIs(), Survey.of(["pump"]))


def test_terms_writes_a_glossary_to_finish(orders, tmp_path):
    run("terms", orders, "-o", tmp_path / "terms.csv")
    rows = {row["term"]: row for row in read(tmp_path / "terms.csv")}
    assert next(iter(rows["zorbex"])) == "term"
    assert (rows["zorbex"]["rows"], rows["zorbex"]["expansion"]) == ("8", "")
    assert "zorbex alarm" in rows["zorbex"]["examples"]
    assert "12QZ" in rows["4QZ"]["variants"]
    assert Normaliser.load(glossary=tmp_path / "terms.csv").clean("7312 door") == "<id> door"

    run("terms", orders, "-o", tmp_path / "rest.csv", "--glossary", tmp_path / "terms.csv")
    left = {row["term"] for row in read(tmp_path / "rest.csv")}
    assert "zorbex" in left
    assert "7312" not in left


@pytest.mark.parametrize("column", ["expansion", "description"])
def test_terms_replaces_its_own_list_but_not_a_finished_one(orders, tmp_path, column):
    path = tmp_path / "terms.csv"
    run("terms", orders, "-o", path)
    run("terms", orders, "-o", path)
    rows = read(path)
    next(row for row in rows if row["term"] == "zorbex")[column] = "odour unit"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    finished = path.read_bytes()
    with pytest.raises(InputError, match="your definitions, such as that of 'zorbex'"):
        run("terms", orders, "-o", path)
    assert path.read_bytes() == finished


def test_terms_does_not_fill_in_a_rating_as_an_id(tmp_path):
    parts = ["breaker", "cable", "isolator", "fuse", "busbar", "switch", "relay", "bushing"]
    (tmp_path / "orders.txt").write_text("".join(f"test 132 kV {part}\n" for part in parts))
    run("terms", tmp_path / "orders.txt", "-o", tmp_path / "terms.csv")
    [row] = [row for row in read(tmp_path / "terms.csv") if row["term"] == "132"]
    assert (row["expansion"], row["proposal"]) == ("", "<id>")


@pytest.mark.parametrize("command", ["terms", "adapt"])
def test_bad_input_leaves_nothing(command, tmp_path):
    source = tmp_path / "empty.csv"
    source.write_text("Order,Description\n1,\n")
    with pytest.raises(InputError, match="no text"):
        run(command, source, "-c", "Description", "-o", tmp_path / "out.csv")
    with pytest.raises(InputError, match="also an input"):
        run(command, source, "-o", source)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("name", ["process-plant", "buildings", "vehicles", "aviation"])
def test_a_built_in_glossary_rewrites_no_ordinary_word(name):
    lexicon, glossary = load_lexicon("en"), Glossary.load([name])
    assert not glossary.notes
    assert {row["source"] for row in read(BUILT_IN / f"{name}.csv")} == {"model-written"}
    rewritten = [entry.term.lower() for entry in glossary.entries if entry.expansion != entry.term]
    words = [term for term in rewritten if lexicon.in_dictionary(term)]
    assert len(rewritten) > 80
    # The dictionary also lists short forms such as `lav`.
    assert [word for word in words if len(word) > 3 or lexicon.frequency(word) >= 4] == []
