import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from maintlex import Normaliser
from maintlex.cli import build_app
from maintlex.cli.wording import Flags
from maintlex.core.edits import token_targets
from maintlex.core.errors import InputError, worded_by
from maintlex.normalise.corpus.norm import read_norm
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.site.review.answers import Standing
from maintlex.site.review.export import export
from maintlex.site.review.project import Answer, Project
from maintlex.site.review.rows import Rows
from maintlex.site.review.session import Session
from maintlex.web.review.history import answers_view
from maintlex.web.review.server import make_app
from maintlex.web.review.views import overview, search_view
from maintlex.web.server import KEY_HEADER

SAMPLE = Path(__file__).parent / "samples" / "format-1"


@pytest.fixture
def session(texts, normaliser, tmp_path):
    with closing(Project(tmp_path / "site")) as project:
        yield Session(Rows("orders.csv", [Counter(texts)]), normaliser.engine, Glossary(), project)


def test_the_glossary_and_the_model_both_hold_the_answers(session, tmp_path):
    session.decide("qxv", "quench valve", None)
    session.decide("zkt", "zkt", None)
    session.decide("vrb", "<SENSITIVE>", None)
    session.decide("#qz", "quarter", None)
    session.decide("qxv", None, session.rows.number["QXV east pump leaking"])
    export(session)
    session.build()
    model = Normaliser.load(tmp_path / "site" / "model")
    for cleaner in (model, Normaliser.load(glossary=tmp_path / "site" / "glossary.csv")):
        cleaned = cleaner.clean(["qxv ZKT by VRB", "12QZ service"])
        assert cleaned == ["quench valve zkt by <sensitive>", "<num> quarter service"]
        assert cleaner.clean("99QZ service") == "<num> quarter service"
    assert model.clean("QXV east pump leaking") == "QXV east pump leaking"
    [labelled] = read_norm(tmp_path / "site" / "labelled.norm")
    assert labelled.targets == ("QXV", "east", "pump", "leaking")


def test_settled_rows_follow_answers_and_undo(session):
    for question in session.queue()[3:]:
        session.decide(question.key, question.proposal, None)
    start = session.settled_rows()
    session.decide("qxv", None, session.rows.number["QXV east pump leaking"])
    assert session.settled_rows() == start + 9
    session.decide("qxv", None, None)
    session.skip("zkt")
    assert (session.settled_rows(), session.queue()[0].key) == (start + 72, "vrb")
    for _ in range(3):
        session.undo()
    assert (session.settled_rows(), session.queue()[0].key) == (start, "qxv")


@pytest.mark.parametrize("sample", [10**6, 1])
def test_any_two_words_can_be_answered(normaliser, tmp_path, monkeypatch, sample):
    monkeypatch.setattr("maintlex.site.survey.SAMPLE_CHARACTERS", sample)
    rows = Rows("orders.csv", [{"DO probe dirty": 3, "do not isolate": 1, "pump seized": 1}])
    with closing(Project(tmp_path / "site")) as project:
        session, resumed = (Session(rows, normaliser.engine, Glossary(), project) for _ in "12")
        found = search_view(session, "do probe")["terms"]
        assert found == [{"key": "do probe", "label": "DO probe", "rows": 3}]
        assert search_view(session, "probe seized")["terms"] == []
        session.decide("do probe", "oxygen probe", None)
        session.build()
        assert overview(resumed, "do probe")["question"]["label"] == "DO probe"
    cleaned = Normaliser.load(tmp_path / "site" / "model").clean("do not move DO probe")
    assert cleaned == "do not move oxygen probe"


def test_an_answer_for_one_row_leaves_the_glossary_in_force(normaliser, tmp_path):
    glossary = Glossary([Entry("north", "<sensitive>"), Entry("qxv", "quench valve")])
    with closing(Project(tmp_path / "site")) as project:
        session = Session(Rows("a", [{"north QXV alarm": 1}]), normaliser.engine, glossary, project)
        session.decide("qxv", "quick valve", 0)
        export(session)
        with worded_by(Flags()):
            assert "--glossary" in session.build()
    [labelled] = read_norm(tmp_path / "site" / "labelled.norm")
    assert labelled.targets == ("<sensitive>", "quick valve", "alarm")


def test_only_real_masks_can_be_typed(normaliser, tmp_path):
    with closing(Project(tmp_path / "site")) as project:
        session = Session(Rows("a", [{"PMP<br> Gaz": 1}]), normaliser.engine, Glossary(), project)
        with pytest.raises(InputError, match="<name> is not a mask"):
            session.correct(0, ["PMP<br>", "Gaz"], ["pump<br>", "<name>"])
        session.correct(0, ["PMP<br>", "Gaz"], ["pump<br>", "< Sensitive >"])
    assert [answer.value for answer in project.answers.values()] == [["pump<br>", "<sensitive>"]]


def test_a_project_is_not_given_its_own_model(tmp_path):
    arguments = ["review", "orders.csv", "--project", tmp_path, "--model", tmp_path / "model"]
    done = CliRunner().invoke(build_app(), list(map(str, arguments)))
    assert "already holds its answers" in str(done.exception)


def test_a_name_found_later_is_hidden_in_corrected_texts(session):
    text = "north VRB alarm"
    session.correct(session.rows.number[text], text.split(), ["northern", "VRB", "alarm"])
    session.decide("vrb", "<sensitive>", None)
    assert token_targets(text, session.edits([text])[0]) == ["northern", "<sensitive>", "alarm"]


def test_hiding_one_word_of_a_corrected_name_does_not_show_the_other(session):
    text = "fix the wind screen now"
    session.correct(
        session.rows.number[text], text.split(), ["fix", "the", "<sensitive>", "", "now"]
    )
    session.decide("screen", "<sensitive>", None)
    assert "wind" not in token_targets(text, session.edits([text])[0])


@pytest.mark.parametrize(
    ("text", "first", "targets", "expected"),
    [
        ("(QXV), stuck", "valve", ["(valve),", "stuck"], ["(gate),", "stuck"]),
        ("QXV stuck", None, ["QXV", "jammed"], ["gate", "jammed"]),
        ("QXV valve", "valve", ["valve", "valve"], ["gate", "valve"]),
        ("QXV stuck", "valve", ["damper", "stuck"], ["damper", "stuck"]),
        ("QXV stuck", "<sensitive>", ["<sensitive>", "stuck"], ["gate", "stuck"]),
    ],
)
def test_a_corrected_text_follows_the_answer_it_kept(normaliser, text, first, targets, expected):
    log = [Answer("term", "qxv", first), Answer("text", text, targets)]
    model = Standing([*log, Answer("term", "qxv", "gate")]).decisions.over(normaliser.engine)
    assert token_targets(text, model.edits([text])[0]) == expected


def test_each_matter_is_listed_once_and_can_be_removed_whole(session):
    text = "north VRB alarm"
    number = session.rows.number[text]
    session.skip("vrb")
    session.decide("vrb", "vibe", None)
    last = session.decide("vrb", "vibration", None)
    session.skip("vrb")
    session.decide("vrb", None, number)
    corrected = session.correct(number, text.split(), ["north", "verb", "alarm"])
    assert [a["id"] for a in answers_view(session, "", 9)["answers"]] == [corrected, last]
    session.forget(corrected)
    session.forget(last)
    assert list(session.project.answers.values()) == [Answer("skip", "vrb")]


@pytest.mark.parametrize(
    ("expansion", "expected"),
    [
        ("nozzle <num>", "nozzle <num>, (nozzle <num>) nitrogen N7-12 AN7"),
        ("N<num>", "N7, (n1.5) nitrogen N7-12 AN7"),
    ],
)
def test_a_glossary_term_can_stand_for_any_number(expansion, expected):
    glossary = Glossary([Entry("N<num>", expansion), Entry("N2", "nitrogen")])
    assert glossary.substitute("N7, (n1.5) N2 N7-12 AN7") == expected


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["HYD", "c/o", "TK4412", "-", "5", "Okafor", "eng"]),
            st.sampled_from(["", "HYD", "two words", "<id>", "<id> - cut", "eng"]),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_a_corrected_text_comes_out_as_corrected(normaliser, pairs):
    tokens, targets = map(list, zip(*pairs, strict=True))
    text = " ".join(tokens)
    model = Standing([Answer("text", text, targets)]).decisions.over(normaliser.engine)
    assert token_targets(text, model.edits([text])[0]) == targets


def test_requests_that_the_page_would_not_send_change_nothing(session):
    client, key = make_app(session).test_client(), {KEY_HEADER: session.project.key}
    good = {"key": "qxv", "target": "valve"}
    for headers, body, status in [
        ({}, good, 403),
        ({KEY_HEADER: "wrong"}, good, 403),
        ({**key, "Origin": "http://localhost:1"}, good, 403),
        ({**key, "Host": "rebound.invalid"}, good, 400),
        (key, [], 400),
        (key, {**good, "target": " "}, 400),
        (key, {**good, "target": "<name>"}, 400),
        (key, {**good, "text": 10**9}, 400),
        (key, {"key": "absent"}, 400),
        (key, {"key": "#qz", "target": "4 quarters"}, 400),
    ]:
        assert client.post("/api/decide", json=body, headers=headers).status_code == status
    assert session.project.answers == {}
    assert client.post("/api/decide", json=good, headers=key).json["answers"] == 1
    assert client.post("/api/undo", headers=key).json["answers"] == 0
    for path in ["/", "/page.js", "/editor.js", "/parts.js", "/static/page.css"]:
        with client.get(path) as response:
            assert response.status_code == 200


def test_format_1_still_opens(tmp_path):
    with closing(Project(shutil.copytree(SAMPLE, tmp_path / "site"))) as project:
        standing = Standing(project.answers.values())
    assert (standing.terms, list(standing.skipped)) == ({"trk": "track", "ups": None}, ["cw"])
    assert standing.fixes == {"trk stop": [(0, 3, "truck")], "eng ine": [(0, 7, "engine")]}


def test_a_folder_that_cannot_be_used_is_refused(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "site")
    with closing(Project(folder)), pytest.raises(InputError, match="another review"):
        Project(folder)
    with pytest.raises(InputError, match="something else"):
        Project(tmp_path)
    with closing(sqlite3.connect(folder / "review.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="Upgrade"):
        Project(folder)
    (folder / "review.sqlite").write_text("not a database " * 100)
    with pytest.raises(InputError, match="Cannot read"):
        Project(folder)
