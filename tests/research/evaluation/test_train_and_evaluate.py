import csv
import json

import pytest

from maintlex import Normaliser

TRAIN = "{ ENG } [ engine ] oil { TK1 } [ <id> ]\n{ rep } [ replace ] { på } [ on ]\n"
GOLD = "{ ENG } [ engine ] { TK2 } [ <id> ]\n{ rep } [ repair ] oil\n"


@pytest.fixture(scope="module")
def run(run_maintlex, tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    (folder / "train.brackets").write_text(TRAIN, encoding="utf-8")
    (folder / "gold.brackets").write_text(GOLD)
    (folder / "shuffled.brackets").write_text("rep oil\nENG TK2\n")
    (folder / "short.brackets").write_text("ENG TK2\n")
    (folder / "bad.norm").write_text("a\ta\nb\n")
    (folder / "terms.csv").write_text("term,expansion\nrep,repair\n")

    def run(command):
        return run_maintlex(*command.split(), cwd=folder)

    run.folder = folder
    assert run("train train.brackets -o model --engine mfr").returncode == 0
    return run


def test_evaluate_a_trained_model(run):
    done = run("evaluate gold.brackets --model model --json --errors e.csv --against leave-as-is")
    found = json.loads(done.stdout)
    assert (found["tp"], found["fp"], found["fn"], found["unseen"]["tokens"]) == (1, 0, 2, 1)
    assert found["against"]["difference"] == found["err"] == pytest.approx(100 / 3)
    with (run.folder / "e.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1:] == [
            ["1", "2", "TK2", "<id>", "TK2", "masking", "ENG TK2"],
            ["2", "1", "rep", "repair", "replace", "normalisation", "rep oil"],
        ]
    with_terms = run("evaluate gold.brackets --model model --glossary terms.csv").stdout
    assert with_terms.startswith("ERR 66.67 ")
    assert "Signature: gold:" in with_terms
    assert found["signature"] not in with_terms


def test_evaluate_scores_what_clean_writes(run):
    assert run("corpus convert gold.brackets -o gold.norm").returncode == 0
    assert run("clean gold.norm -o cleaned.norm").returncode == 0
    found = json.loads(run("evaluate gold.norm --json --against cleaned.norm").stdout)
    written = json.loads(run("evaluate gold.norm --json --predictions cleaned.norm").stdout)
    assert found["tp"] == written["tp"] > 0
    assert (found["against"]["difference"], found["against"]["p_value"]) == (0, 1)
    assert written["seen"] is None


def test_a_ranker_for_another_language_without_masks(run):
    parts = ["pump", "motor", "fläkt", "ventil", "koppling", "axel", "givare", "växel"]
    lines = [f"{{ lgr }} [ lager ] bytt på {part} {n}\n" for part in parts for n in range(1, 6)]
    (run.folder / "sv.brackets").write_text("".join(lines), encoding="utf-8")
    done = run("train sv.brackets -o swedish --language sv --seed 3")
    assert done.returncode == 0, done.stderr
    assert Normaliser.load(run.folder / "swedish").clean("lgr bytt på pump 12") == (
        "lager bytt på pump 12"
    )


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train bad.norm -o new", "bad.norm, line 2"),
        ("train missing.norm -o new", "missing.norm"),
        ("train train.brackets -o .", "already holds something else"),
        ("train train.brackets -o no/such/folder", "Cannot write"),
        ("train train.brackets -o new --steps 5", "no neural settings"),
        ("train train.brackets -o new --language klingon", "klingon"),
        ("evaluate gold.brackets --model .", "not a model folder"),
        ("evaluate gold.brackets --against nowhere.norm", "does not exist"),
        ("evaluate gold.brackets --model model --errors model/model.json", "also an input"),
        ("evaluate gold.brackets --predictions shuffled.brackets", "text 1"),
        ("evaluate gold.brackets --predictions short.brackets", "has 1 texts"),
        ("evaluate gold.brackets --predictions gold.brackets --model model", "as it stands"),
        ("evaluate gold.brackets --model model --decoding unconstrained", "for seq2seq"),
        ("evaluate gold.brackets --glossary terms.csv --errors terms.csv", "also an input"),
        ("experiments .", "corpus fetch"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(run, command, message):
    before = sorted(run.folder.iterdir())
    done = run(command)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
    assert sorted(run.folder.iterdir()) == before
