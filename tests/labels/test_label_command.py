import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from maintlex import InputError
from maintlex.labels.learning import learn_classifier

FROZEN_MODEL = Path(__file__).parent / "frozen" / "model"
PARTS = ["pump", "valve", "hose", "gearbox", "tank", "cylinder"]


@pytest.fixture
def coded(tmp_path):
    lines = [f"{part} leaking oil,LEK" for part in PARTS] + ["seal leaking oil, lek "]
    lines += [f"{part} makes a loud noise,NOI" for part in PARTS]
    lines += ["oil leak at motor,", "noisy fan,NA", ",", "12345,n/a"]
    path = tmp_path / "coded.csv"
    path.write_text("\n".join(["id,text,code", *(f"00{n},{x}" for n, x in enumerate(lines))]))
    return path


def test_keywords_add_columns_and_keep_the_rest(table_from, coded):
    rows = table_from("label", coded, "-c", "text")
    assert len(rows) == 17
    assert rows[14] == {
        "id": "0014",
        "text": "noisy fan",
        "code": "NA",
        "fault": "Noise",
        "action": "",
        "label_status": "clear",
        "label_words": "Noise: noisy",
        "component": "fan",
        "parent": "",
        "position": "",
        "symptom": "noisy",
        "iso14224": "NOI",
        "system": "fans and compressors",
        "work_kind": "corrective",
    }
    assert rows[15]["label_status"] == "none"


def test_two_columns_make_one_label_but_no_phrase(table_from, tmp_path):
    (tmp_path / "in.csv").write_text("a,b\nreplace,no\nreplace valve no,leaking\n")
    rows = table_from("label", tmp_path / "in.csv", "-c", "a", "-c", "b")
    assert (rows[1]["fault"], rows[1]["action"]) == ("Leaking", "Replace")


def test_worker_processes_give_the_same_rows(table_from, tmp_path):
    (tmp_path / "in.txt").write_text("hose leaking\nfan noisy\nreplace tyre\n" * 1500)
    rows = table_from("label", tmp_path / "in.txt", "--workers", "2")
    assert [row["fault"] for row in rows] == ["Leaking", "Noise", ""] * 1500


def test_keywords_need_no_extra():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['sklearn', 'scipy', 'torch', 'jinja2']))\n"
        "from maintlex.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "label", "-"]
    run = subprocess.run(command, input="hose leaking\n", capture_output=True, text=True)
    assert run.stdout.splitlines()[1].startswith(
        "hose leaking,Leaking,,clear,Leaking: leaking,hose"
    )
    run = subprocess.run([*command, "--learn", "x"], input="", capture_output=True, text=True)
    assert run.returncode == 2
    assert 'pip install ".[report]"' in run.stderr


def test_a_shown_taxonomy_can_be_edited_and_used(run_maintlex, table_from, coded, tmp_path):
    shown = run_maintlex("label", "--show-taxonomy", "general").stdout
    (tmp_path / "mine.toml").write_text(shown.replace('faults."Noise"', "faults.Din"), "utf-8")
    rows = table_from("label", coded, "-c", "text", "--taxonomy", tmp_path / "mine.toml")
    assert rows[14]["fault"] == "Din"


@pytest.mark.parametrize("encoder", ["tfidf", "minilm"])
def test_learn_fills_the_gaps_and_saves_a_model(table_from, coded, tmp_path, capsys, encoder):
    rows = table_from("label", coded, "-c", "text", "--learn", "code", "--encoder", encoder)
    assert "13 distinct coded texts. Cross-validated accuracy: 100.0%" in capsys.readouterr().err
    assert {(row["label_source"], row["label_confidence"]) for row in rows[:13]} == {("given", "")}
    assert [row["fault"] for row in rows[13:]] == ["LEK", "NOI", "", ""]
    assert [row["label_status"] for row in rows[13:]] == ["clear", "clear", "none", "none"]
    assert 0.5 < float(rows[13]["label_confidence"]) < 1

    again = table_from("label", coded, "-c", "text", "--model", tmp_path / "out-model")
    assert again[13:] == rows[13:]


def test_a_column_called_fault_is_filled_in_place(table_from, coded):
    coded.write_text(coded.read_text().replace("code", "fault"))
    rows = table_from("label", coded, "-c", "text", "--learn", "fault", "--encoder", "tfidf")
    assert [name for name in rows[0] if name.startswith("fault")] == ["fault"]
    assert [rows[0]["fault"], rows[14]["fault"]] == ["LEK", "NOI"]


def test_too_little_to_learn_leaves_nothing_behind(table_from, tmp_path):
    (tmp_path / "in.csv").write_text("text,code\nhose leaking,A\nfan noisy,\n")
    with pytest.raises(InputError, match="too little to learn"):
        table_from("label", tmp_path / "in.csv", "-c", "text", "--learn", "code")
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_copies_of_a_text_cannot_inflate_the_accuracy(labeller, minilm):
    # The codes are arbitrary, so only a copy in the training folds could give them away.
    texts = [f"{part} {kind} {n}" for part in PARTS for kind in ("cover", "base") for n in range(5)]
    codes = [str((row // 5 + row // 10) % 2) for row in range(len(texts))]
    assert learn_classifier(texts, codes, labeller, minilm)[1].accuracy < 0.6


def test_a_model_that_learnt_nothing_gets_a_warning(table_from, coded, capsys):
    for column, warned in (("code", False), ("id", True)):
        table_from("label", coded, "-c", "text", "--learn", column, "--encoder", "tfidf")
        assert ("Do not rely" in capsys.readouterr().err) == warned


def test_format_1_still_loads(table_from, coded):
    rows = table_from("label", coded, "-c", "text", "--model", FROZEN_MODEL)
    assert [rows[0]["fault"], rows[14]["fault"]] == ["LEK", "NOI"]


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("classifier.json", None, "not a label model"),
        ("classifier.json", json.dumps({"format": 3}), "Upgrade maintlex"),
        ("classifier.json", "[]", "damaged"),
        ("weights.npz", "junk", "damaged"),
        ("taxonomy.toml", '[faults.A]\nen = ["a"]', "does not fit its taxonomy"),
    ],
)
def test_a_bad_model_is_explained(table_from, coded, tmp_path, file, content, complaint):
    model = shutil.copytree(FROZEN_MODEL, tmp_path / "model")
    (model / file).unlink()
    if content:
        (model / file).write_text(content)
    with pytest.raises(InputError, match=complaint):
        table_from("label", coded, "-c", "text", "--model", model)


def test_learns_the_public_failure_modes(public_data, labeller, minilm):
    lines = (public_data / "failure-modes" / "train.txt").read_text().splitlines()
    texts, codes = zip(*(line.rsplit(",", 1) for line in lines), strict=True)
    assert learn_classifier(texts, codes, labeller, minilm)[1].accuracy > 0.8
