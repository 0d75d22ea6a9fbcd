import csv
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

EXAMPLE = Path(__file__).parents[3] / "examples" / "work_orders.csv"


@pytest.fixture(autouse=True)
def orders(tmp_path):
    (tmp_path / "orders.csv").write_text(
        "id,text,by\n007,REPL HYD 7,n/a\n008,,\n009,-TK1 TK1 ENG INE,HYD\n"
    )


def test_the_example_with_the_shipped_model(run_maintlex, tmp_path):
    output = tmp_path / "clean.xlsx"
    result = run_maintlex("clean", EXAMPLE, "-o", output, "--glossary", "condition-monitoring")
    assert "column 'Description'" in result.stderr
    assert "Cleaned 60 rows" in result.stderr
    rows = [[cell or "" for cell in row] for row in openpyxl.load_workbook(output).active.values]
    with EXAMPLE.open(encoding="utf-8", newline="") as file:
        assert [row[:-1] for row in rows] == list(csv.reader(file))
    assert rows[0][-1] == "Description_clean"
    assert rows[1][-1] == "<id> change out unserviceable right hand hydraulic cylinder"
    assert "BPFO on free side, work order written" in rows[8][-1]


def test_a_table_goes_to_standard_output_and_notes_to_standard_error(clean):
    result = clean("orders.csv", "-c", "TEXT", "-c", "by", "--mask", "id")
    assert result.stdout == (
        "id,text,by,text_clean,by_clean\n"
        "007,REPL HYD 7,n/a,replace hydraulic 7,n/a\n"
        "008,,,,\n"
        "009,-TK1 TK1 ENG INE,HYD,'-TK1 <id> engine,hydraulic\n"
    )
    assert result.stderr == "Cleaned 3 rows: changed 3 of 4 texts, masked 1 id.\n"


def test_each_line_gives_one_line_whatever_the_locale(clean):
    result = clean("-", stdin="REPL 45°C\n\n=HYD HYD", env={"PYTHONIOENCODING": "ascii"})
    assert (result.stdout, result.stderr) == ("replace 45°C\n\n=HYD hydraulic\n", "")


def test_a_line_is_answered_before_the_next_is_typed(small_model):
    command = [sys.executable, "-m", "maintlex", "clean", "-", "--model", small_model]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"HYD\r\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"hydraulic\n"
        assert (
            process.communicate("REPL at 45°C\n".encode("cp1252"))[0]
            == "replace at 45°C\n".encode()
        )


def test_lines_need_no_table_libraries(clean):
    result = clean("-", stdin="HYD", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "maintlex.jobs.destinations" in imported
    assert not imported & {"pyarrow", "openpyxl", "xlsxwriter", "python_calamine", "rich.progress"}


@pytest.mark.parametrize("name", ["text", "Foo"])
def test_a_table_may_be_piped_in(clean, name):
    result = clean("-", "-c", name.lower(), stdin=f"id;{name}\n1;<p>HYD</p>\n")
    assert result.stdout == f"id;{name};{name}_clean\n1;<p>HYD</p>;hydraulic\n"


def test_null_stays_null(clean, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": null}\n{"text": ""}\n{"text": 7}\n')
    rows = map(json.loads, clean("a.jsonl").stdout.splitlines())
    assert [list(row.values()) for row in rows] == [[None, None], ["", ""], [7, "<num>"]]


def test_the_change_log(clean, tmp_path):
    (tmp_path / "site.csv").write_text("term,expansion\nrepl,renew\nhyd,hyd\n")
    clean("orders.csv", "--glossary", "site.csv", "--changes", "changes.csv")
    assert (tmp_path / "changes.csv").read_text().splitlines() == [
        "row,column,start,end,original,replacement,reason,confidence",
        "2,text,0,4,REPL,renew,glossary,1.0",
        "2,text,9,10,7,<num>,mask,1.0",
        "4,text,5,8,TK1,<id>,mask,1.0",
        "4,text,9,16,ENG INE,engine,merge,1.0",
    ]


def test_norm_in_and_out(clean, tmp_path):
    (tmp_path / "a.norm").write_text("ENG\tx\nINE\ty\n\nHYD\t\nleak\t\n")
    expected = "ENG\tengine\nINE\t\n\nHYD\thydraulic\nleak\tleak\n\n"
    assert clean("a.norm").stdout == expected
    clean("a.norm", "-o", "b.norm")
    assert (tmp_path / "b.norm").read_text() == expected


def test_quickgraph_gets_no_masked_value(clean, tmp_path):
    clean("orders.csv", "-o", "out.json", "--id-column", "id")
    first, _ = json.loads((tmp_path / "out.json").read_text())
    assert first == {
        "original": "replace hydraulic <num>",
        "tokens": ["replace", "hydraulic", "<num>"],
        "external_id": "007",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.csv -o out.csv", "missing.csv does not exist"),
        ("orders.csv -c note -o out.csv", "no column 'note'. Its columns are 'id', 'text', 'by'"),
        ("bad.xlsx -o out.csv", "bad.xlsx is damaged"),
        ("bad.norm -o out.norm --changes log.csv", "bad.norm, line 2"),
        ("orders.csv -o ./orders.csv", "also an input"),
        ("orders.csv -o site.csv --glossary site.csv", "also an input"),
        ("orders.csv -o out.csv --changes out.csv", "also another output"),
        ("orders.csv -o nowhere/out.csv", "Choose a folder that exists"),
        ("orders.csv -o out.norm -c text -c by", "holds one column"),
        ("orders.csv -o out.csv --mask names", "Cannot mask 'names'"),
        ("orders.csv -o out.csv --encoding klingon", "Unknown encoding"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(arguments, message, clean, tmp_path):
    (tmp_path / "bad.xlsx").write_bytes(b"PK\x03\x04 and no more")
    (tmp_path / "bad.norm").write_text("HYD\thydraulic\nno tab\n")
    (tmp_path / "site.csv").write_text("term,expansion\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = clean(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_bad_model_is_refused_before_anything_is_written(run_maintlex, tmp_path):
    result = run_maintlex("clean", tmp_path / "orders.csv", "--model", tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "is not a model folder" in result.stderr


def test_a_second_mask_option_adds_to_the_first(clean):
    result = clean("-", "--mask", "id", "--mask", "num", stdin="TK1 7\n")
    assert result.stdout == "<id> <num>\n"


def test_the_model_is_never_replaced(clean, small_model):
    result = clean("orders.csv", "-o", small_model / "model.json")
    assert result.returncode == 2
    assert "also an input" in result.stderr
